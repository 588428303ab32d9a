"""Character sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ledger.campaign import PARTY, Character
from ledger.campaign.bank import can_spend
from ledger.campaign.players import played_by
from ledger.engine.game import Line
from ledger.text.amounts import Amount
from projections.state.notes import Note, latest_notes
from projections.state.stats import stat_text, stats_of, unlisted_stats
from projections.view import View

# Kinds that a heading leaves as they are: what is not counted, or is had one at a time.
_NO_PLURAL = (
    *("ammo", "armor", "armour", "cargo", "damage", "equipment", "evidence", "fatigue", "harm"),
    *("information", "intel", "keep", "knowledge", "lifestyle", "loot", "lore", "research"),
    *("training", "treasure"),
)


@dataclass(frozen=True)
class Thing:
    name: str
    kind: str
    count: int
    note: str
    # Whether the public cannot see it.
    secret: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    player: str | None
    retired: bool
    dead: bool
    npc: bool
    away: bool
    # None outside a period unless days are banked, and in a game that counts the other.
    actions_left: int | None
    days_left: int | None
    stats: dict[str, Amount]
    holdings: list[Thing]
    conditions: list[Thing]
    standings: dict[str, int]
    # The sheet as its game lays it out: for each heading, the items under it.
    layout: dict[str, list[str]]
    # The latest few, on a sheet that is asked for by name.
    notes: list[Note] | None = None

    def as_json(self) -> dict[str, object]:
        things = {"holdings": self.holdings, "conditions": self.conditions}
        data = vars(self) | {name: [vars(it) for it in each] for name, each in things.items()}
        notes = data.pop("notes")
        return data if notes is None else data | {"notes": [vars(it) for it in notes]}


@dataclass(frozen=True)
class Crew:
    characters: list[Sheet]
    party: Sheet | None

    def as_json(self) -> list[Sheet]:
        return self.characters


def sheet(view: View, who: str) -> Sheet:
    character = view.find("character", who)
    return replace(sheet_of(view, character), notes=latest_notes(view, character))


def sheets(view: View, player: str | None = None) -> list[Sheet]:
    crew = view.campaign.roster() if player is None else played_by(view.campaign, player)
    return [sheet_of(view, character) for character in crew]


def party_sheet(view: View) -> Sheet | None:
    """What the crew has in common, if there is anything, or its game gives it stats."""
    party = view.campaign.party
    has_any = any(party.stats.values()) or party.holdings or party.conditions or party.standings
    if view.rules.party_stats and stats_of(view, party):
        return sheet_of(view, party)
    return sheet_of(view, party) if has_any or view.rules.game.party_lines(view.campaign) else None


def budget_left(view: View, character: Character) -> int | None:
    in_play = can_spend(view.campaign) and not character.retired and character.id != PARTY
    return getattr(character, view.rules.game.budget) if in_play else None


def sheet_of(view: View, character: Character) -> Sheet:
    rules, left = view.rules, budget_left(view, character)
    stats = stats_of(view, character)

    def is_secret(secret: Sequence[int]) -> bool:
        """All that a secret character has is secret, and needs no mark."""
        return bool(secret) and view.is_secret(set(secret) - set(character.secret))

    holdings = [
        Thing(it.name, it.kind, it.quantity, view.say(it.note), is_secret(it.secret))
        for it in character.held()
    ]
    conditions = [
        Thing(it.name, it.kind, 1, view.say(it.note), is_secret(it.secret))
        for it in character.suffered()
    ]
    standings = dict(sorted((view.name(it), value) for it, value in character.standings.items()))
    lines = _stat_lines(view, character, stats)
    if character.id == PARTY:
        lines += view.derived(rules.game.party_lines)
    else:
        lines += view.derived(lambda it: rules.game.sheet_lines(it, it.character(character.id)))
    lines += [Line(_heading(it.kind), _thing(it)) for it in (*conditions, *holdings)]
    lines += [Line("Standing", f"{name} {value:+,}") for name, value in standings.items()]
    layout: dict[str, list[str]] = {}
    for heading, text in lines:
        layout.setdefault(heading, []).append(view.say(text))
    return Sheet(
        name=character.name,
        player=character.player or None,
        retired=character.retired,
        dead=character.dead,
        npc=character.npc,
        away=character.away,
        actions_left=left if rules.game.budget == "actions" else None,
        days_left=left if rules.game.budget == "days" else None,
        stats=stats | unlisted_stats(view, character),
        holdings=holdings,
        conditions=conditions,
        standings=standings,
        layout=layout,
    )


def _stat_lines(view: View, character: Character, stats: dict[str, Amount]) -> list[Line]:
    lines = []
    for key, value in stats.items():
        if key.startswith("max-") and key.removeprefix("max-") in stats:
            continue
        lines.append(Line(view.rules.stat(key).group, stat_text(view, character, key, value)))
    return lines


def _heading(kind: str) -> str:
    words = kind.replace("-", " ").capitalize()
    if kind.rpartition("-")[2] in _NO_PLURAL:
        return words
    if words.endswith("y") and words[-2:-1] not in "aeiou":
        return f"{words[:-1]}ies"
    return words if words.endswith("s") else f"{words}s"


def _thing(thing: Thing) -> str:
    count = f" ×{thing.count:,}" if thing.count > 1 else ""
    note = f" ({thing.note})" if thing.note else ""
    # A thing that is kept apart from its like has its note in its name.
    note = "" if thing.name.endswith(note) else note
    return f"{thing.name}{count}{note}" + " (secret)" * thing.secret
