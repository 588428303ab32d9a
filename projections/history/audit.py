"""What a suspicious table wants to know."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from ledger.events.entry import Entry
from ledger.store.revision import Revision
from projections.history.entries import Roll, Teller, Telling
from projections.view import View

# The commands that move a number on someone's word alone.
MANUAL = (
    "set",
    "adjust",
    "grant",
    "standing",
    "project tick",
    "give",
    "take",
    "transfer",
    "split",
    "trade",
    "sell",
)


@dataclass(frozen=True)
class Reroll:
    """A roll that was taken back, and the one that took its place."""

    who: str | None
    command: str
    entry: int
    result: str
    # How it was taken back: voided, dropped, undone or amended.
    how: str
    correction: int
    again: int | None = None
    new_result: str | None = None


@dataclass
class Spread:
    """The faces of one kind of die that one player got from one source."""

    player: str
    source: str
    sides: int
    counts: list[int]

    @property
    def mean(self) -> float:
        return sum(face * n for face, n in enumerate(self.counts, 1)) / sum(self.counts)


@dataclass
class Roller:
    player: str
    ledger: int = 0
    # Rolled at the table, and reported as faces, as a total, or as the outcome alone.
    dice: int = 0
    total: int = 0
    result: int = 0


@dataclass
class Audit:
    overrides: list[Telling] = field(default_factory=list)
    adjustments: list[Telling] = field(default_factory=list)
    corrections: list[Telling] = field(default_factory=list)
    # Those that a signed-in GM wrote under another's name.
    ghostwritten: list[Telling] = field(default_factory=list)
    rerolls: list[Reroll] = field(default_factory=list)
    players: list[Roller] = field(default_factory=list)
    faces: list[Spread] = field(default_factory=list)


def audit(view: View) -> Audit:
    auditor = _Auditor(view)
    for entry in view.history.stream(until=view.last if view.as_recorded else None):
        if view.includes(entry):
            auditor.take(entry)
    return auditor.finish()


class _Auditor:
    def __init__(self, view: View) -> None:
        self.found = Audit()
        self.teller = Teller(view)
        # Dice count as they first fell, whatever became of them.
        self.first_teller = Teller(view, revision=Revision(()))
        self.sources: dict[str, Counter[str]] = defaultdict(Counter)
        self.faces: dict[tuple[str, str, int], Counter[int]] = defaultdict(Counter)
        self.taken_back: dict[tuple[str | None, str], list[Reroll]] = defaultdict(list)

    def take(self, entry: Entry) -> None:
        told = self.teller.tell(entry)
        if told.override or told.lifted:
            self.found.overrides.append(told)
        if told.command in MANUAL:
            self.found.adjustments.append(told)
        if told.kind != "decision":
            self.found.corrections.append(told)
        if told.written_by:
            self.found.ghostwritten.append(told)
        first = self.first_teller.tell(entry) if told.marks and told.command else told
        for roll in first.rolls:
            player = roll.player or roll.who or told.by
            self.sources[player][roll.source] += 1
            for sides, face in zip(roll.sides, roll.faces, strict=True):
                self.faces[player, "ledger" if roll.source == "ledger" else "table", sides][
                    face
                ] += 1
        if first.rolls:
            self._trace(told, first.rolls[0], entry.command)

    def _trace(self, told: Telling, roll: Roll, command: str) -> None:
        result, key = _result(roll), (roll.who, command)
        pending = self.taken_back[key]
        # The second roll may come before the void of the first, as well as after it.
        if pending:
            earlier = pending.pop(0)
            self.found.rerolls.append(replace(earlier, again=told.entry, new_result=result))
        if not told.stands:
            how, by = told.marks[-1]
            pending.append(Reroll(*key, told.entry, result, how, by))
        elif told.rolls and _result(told.rolls[0]) != result:
            for how, by in [mark for mark in told.marks if mark.verb == "amended"][-1:]:
                self.found.rerolls.append(
                    Reroll(*key, told.entry, result, how, by, by, _result(told.rolls[0]))
                )

    def finish(self) -> Audit:
        found = self.found
        found.rerolls += [it for pending in self.taken_back.values() for it in pending]
        found.rerolls.sort(key=lambda it: it.entry)
        found.players = [
            Roller(player, **counts) for player, counts in sorted(self.sources.items())
        ]
        found.faces = [
            Spread(player, source, sides, [counts[face] for face in range(1, sides + 1)])
            for (player, source, sides), counts in sorted(self.faces.items())
        ]
        return found


def _result(roll: Roll) -> str:
    if roll.total is None or not roll.label:
        return roll.label or str(roll.total)
    return f"{roll.label} ({roll.total})"
