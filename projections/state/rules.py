"""A campaign's house rules and homebrew."""

from pydantic import Field

from ledger.campaign.settings import StatDefinition
from ledger.engine.house_rules import house_rules
from ledger.messages.parts import command
from ledger.text.names import match, slug
from projections.results import Result
from projections.view import View


class Switch(Result):
    key: str
    value: str | None
    values: list[str]
    help: str
    # What it can be set to, in words.
    takes: str


class HomebrewInUse(Result):
    name: str
    # For each action, the first line of its help.
    actions: dict[str, str]
    stats: list[str]
    tables: list[str]


class RulesInUse(Result):
    game: str
    game_title: str = Field(exclude=True)
    switches: list[Switch] = Field(serialization_alias="rules")
    homebrew: list[HomebrewInUse]
    # By stat, what `stat define` has said of it.
    stats: dict[str, dict[str, str | bool | int]]


class HomebrewText(Result):
    name: str
    toml: str


def rules(view: View) -> RulesInUse:
    book = view.rules
    switches = [
        Switch(
            key=rule.key,
            value=rule.value(view.campaign) or None,
            values=list(rule.values),
            help=rule.help,
            takes=rule.takes,
        )
        for rule in house_rules(book.game)
    ]
    homebrew = [
        HomebrewInUse(
            name=name,
            actions={key: book.help_in(name, key).split("\n")[0] for key in pack.actions},
            stats=list(pack.stats),
            tables=list(pack.tables),
        )
        for name, pack in book.homebrew.items()
    ]
    settings = view.campaign.settings
    stats = {
        key: {name: it for name, it in StatDefinition(*said)._asdict().items() if it is not None}
        for key, said in sorted(settings.defined.items())
    }
    return RulesInUse(
        game=settings.game,
        game_title=book.game.title,
        switches=switches,
        homebrew=homebrew,
        stats=stats,
    )


def homebrew_text(view: View, name: str) -> HomebrewText:
    sources = view.rules.sources
    wanted = slug(name.removesuffix(".toml"))
    found = match(wanted, ((it, it) for it in sources), "homebrew", f"{command('rules')} lists it.")
    return HomebrewText(name=found, toml=sources[found])
