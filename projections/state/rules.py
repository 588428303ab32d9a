"""A campaign's house rules and homebrew."""

from dataclasses import dataclass

from ledger.campaign.settings import StatDefinition
from ledger.engine.house_rules import house_rules
from ledger.text.names import match, slug
from projections.view import View


@dataclass(frozen=True)
class Switch:
    key: str
    value: str | None
    values: list[str]
    help: str
    # What it can be set to, in words.
    takes: str


@dataclass(frozen=True)
class Homebrew:
    name: str
    # For each action, the first line of its help.
    actions: dict[str, str]
    stats: list[str]
    tables: list[str]


@dataclass(frozen=True)
class RulesInUse:
    game: str
    game_title: str
    switches: list[Switch]
    homebrew: list[Homebrew]
    # By stat, what `stat define` has said of it.
    stats: dict[str, dict[str, str | int]]

    def as_json(self) -> dict[str, object]:
        return {
            "game": self.game,
            "rules": self.switches,
            "homebrew": self.homebrew,
            "stats": self.stats,
        }


@dataclass(frozen=True)
class HomebrewText:
    name: str
    toml: str


def rules(view: View) -> RulesInUse:
    book = view.rules
    switches = [
        Switch(it.key, it.value(view.campaign) or None, list(it.values), it.help, it.takes)
        for it in house_rules(book.game)
    ]
    homebrew = [
        Homebrew(
            name,
            {key: pack.help_of(key).split("\n")[0] for key in pack.actions},
            list(pack.stats),
            list(pack.tables),
        )
        for name, pack in book.homebrew.items()
    ]
    settings = view.campaign.settings
    stats = {
        key: {name: it for name, it in StatDefinition(*said)._asdict().items() if it is not None}
        for key, said in sorted(settings.defined.items())
    }
    return RulesInUse(settings.game, book.game.title, switches, homebrew, stats)


def homebrew_text(view: View, name: str) -> HomebrewText:
    sources = view.rules.sources
    wanted = slug(name.removesuffix(".toml"))
    found = match(wanted, ((it, it) for it in sources), "homebrew", "`downtime rules` lists it.")
    return HomebrewText(found, sources[found])
