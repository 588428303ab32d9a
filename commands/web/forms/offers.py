"""What an actor can fill in: the GM's commands, a character's actions, and waiting choices."""

from collections.abc import Mapping
from typing import NamedTuple

from commands.web.forms.control import Option
from commands.web.rendering import link
from commands.web.visits import Visit
from commands.web.wording import heading, plain, plain_help, title
from ledger.campaign import Choice, origin
from ledger.engine.decision import ACTION, Decision
from projections.state.choices import in_order
from projections.state.options import Options, Prospect
from projections.state.vocabulary import Vocabulary
from projections.view import View

_COMMONEST = ("adjust", "set", "project tick", "give", "note", "session start")
# By a command's first word. Anything else is among the actions.
_GROUPS = {
    "Actions": ("do",),
    "Time": ("session", "open", "close", "grant", "advance", "schedule"),
    "Numbers and things": (
        "adjust",
        "set",
        "give",
        "take",
        "transfer",
        "split",
        "trade",
        "condition",
    ),
    "Shop": ("buy", "sell", "shop"),
    "Projects, factions and threads": ("project", "standing", "faction", "thread", "note"),
    "Characters": ("character",),
    "Rules": ("rules", "stat"),
}
_OVER = ("done", "abandoned")
# A campaign has begun already, and the others have pages of their own.
ELSEWHERE = {"init": "/", "choose": "/choose", "reveal": "/reveal"}


class Offer(NamedTuple):
    command: str
    label: str
    about: str
    address: str
    cost: str = ""

    @property
    def words(self) -> str:
        """What a search looks in."""
        return f"{self.label} {self.command} {self.about}".lower()


class Question(NamedTuple):
    """A choice that waits."""

    who: str
    entry: int
    prompt: str
    options: list[Option]
    least: int
    most: int
    in_order: bool


def about(kind: type[Decision]) -> str:
    return plain_help((kind.__doc__ or "").strip().partition("\n\n")[0])


def commands(visit: Visit, who: str) -> tuple[list[Offer], dict[str, list[Offer]]]:
    """The commonest, and then all by group."""
    view = visit.service.view()
    offers = {
        command: Offer(
            command,
            heading(command),
            plain_help(view.rules.help_of(command).partition("\n\n")[0]),
            link("/form", command=command, who=who),
        )
        for command in view.rules.decisions
        if command not in ELSEWHERE and visit.service.may_record(command)
    }
    group_of = {word: group for group, words in _GROUPS.items() for word in words}
    groups: dict[str, list[Offer]] = {group: [] for group in _GROUPS}
    for offer in sorted(offers.values(), key=lambda it: it.command == "do other"):
        groups[group_of.get(offer.command.split()[0], "Actions")].append(offer)
    turn = "close" if view.campaign.settings.in_period else "open"
    return [offers[it] for it in (*_COMMONEST, turn, "advance") if it in offers], groups


def actions(options: Options) -> tuple[list[Offer], list[Offer]]:
    """Those that can be taken now, and the rest, each with why not."""
    found: tuple[list[Offer], list[Offer]] = ([], [])
    for it in sorted(options.actions, key=lambda it: it.action == "other"):
        command = ACTION + it.action
        address = link("/form", **{"who": options.who, **_suggested(it), "command": command})
        said = plain_help(it.help) if it.available else plain(it.reason or "")
        cost = ", ".join(each.text for each in it.cost)
        found[not it.available].append(Offer(command, heading(command), said, address, cost))
    return found


def _suggested(prospect: Prospect) -> Mapping[str, str]:
    """The fields that only one value fits. The rest are the player's to fill."""
    # `link` has a `path` of its own.
    open_ = {it.field for it in prospect.blanks} | {"path"}
    return {name: it for name, it in prospect.fields.items() if name not in open_}


def questions(visit: Visit, who: str = "", entry: int | None = None) -> list[Question]:
    """Those that the actor may answer. The party holds a faction's, and the GM answers both."""
    view = visit.service.view()
    return [
        _question(view, it)
        for it in view.campaign.choices.live()
        if who in ("", view.name(it.who)) and entry in (None, origin(it.id))
        if visit.service.may_answer(it.id)
    ]


def _question(view: View, choice: Choice) -> Question:
    options = [Option(key, title(key), view.say(meaning)) for key, meaning in choice.options]
    if choice.refers:
        named = Vocabulary(lambda: view, {}).named(choice.refers)
        options += [Option(name, name) for name, status in named if status not in _OVER]
    return Question(
        view.name(choice.who),
        origin(choice.id),
        view.say(choice.prompt),
        options,
        choice.least,
        choice.most,
        in_order(view, choice),
    )
