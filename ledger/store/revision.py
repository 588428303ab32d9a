"""What a set of corrections says about each entry. It reads stored results, and no rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ledger.dice.rolling import ROLL_FIELDS
from ledger.events import RollMade
from ledger.events.entry import Entry, order
from ledger.events.outcome import Outcome


class Mark(NamedTuple):
    """What a correction did to an entry: voided, dropped, undone, amended, kept or restated."""

    verb: str
    by: int


class Revision:
    """A correction changes only older entries, so to judge entry N, give those written after N."""

    def __init__(self, corrections: Iterable[Entry]) -> None:
        self.corrections = list(corrections)
        self._struck: dict[int, Mark] = {}
        self._amends: dict[int, list[Entry]] = defaultdict(list)
        self._kept: set[int] = set()
        self._outcomes: dict[int, Outcome] = {}
        self._marks: dict[int, list[Mark]] = defaultdict(list)
        self._late: dict[int, list[Entry]] = defaultdict(list)
        self._read_undos()
        # Newest first: a correction's own fate is settled before it is asked what it says.
        for entry in reversed(self.corrections):
            self._read(entry)
        for late in self._late.values():
            late.sort(key=lambda entry: order(entry.place))

    def _read_undos(self) -> None:
        for entry in self.corrections:
            for target in entry.correction.targets if entry.correction else ():
                if entry.kind == "undo":
                    self._struck[target] = Mark("undone", entry.number)
                elif entry.kind == "redo":
                    self._struck.pop(target, None)

    def _read(self, entry: Entry) -> None:
        said, number = entry.correction, entry.number
        assert said is not None
        if entry.decides:
            self._late[entry.place[0]].append(entry)
        struck = self._struck.get(number)
        if struck and struck.verb == "undone":
            return
        # Its outcomes count even if it was voided. The void stored a newer outcome for each entry
        # that it changed back, and being read first, those win; the others are still as here.
        for target, outcome in (said.restated | said.reworded).items():
            self._outcomes.setdefault(target, outcome)
        if struck:
            return
        for target in said.restated.keys() - {*said.targets, *said.keeps}:
            self._marks[target].insert(0, Mark("restated", number))
        for target in said.keeps:
            self._kept.add(target)
            self._marks[target].insert(0, Mark("kept", number))
        for target in said.drops:
            self._struck.setdefault(target, Mark("dropped", number))
        if entry.kind == "void":
            self._struck.setdefault(said.targets[0], Mark("voided", number))
        elif entry.kind == "amend":
            self._amends[said.targets[0]].insert(0, entry)
            self._marks[said.targets[0]].insert(0, Mark("amended", number))

    def stands(self, number: int) -> bool:
        return number not in self._struck

    def is_kept(self, number: int) -> bool:
        return number in self._kept

    def marks(self, number: int) -> list[Mark]:
        struck = self._struck.get(number)
        return [*self._marks.get(number, ()), *([struck] if struck else [])]

    def status(self, number: int) -> str:
        if not (marks := self.marks(number)):
            return "active"
        verbs = {mark.verb for mark in marks}
        verbs |= {"voided"} if "dropped" in verbs else set()
        ranked = ("undone", "voided", "amended", "kept", "restated")
        return next((verb for verb in ranked if verb in verbs), "active")

    def outcome(self, entry: Entry) -> Outcome:
        return self._outcomes.get(entry.number, entry.outcome)

    def amended(self, entry: Entry) -> Entry:
        """The entry as it would have been typed, under the amends that stand."""
        for amend in self._amends.get(entry.number, ()):
            assert amend.correction is not None
            given = with_fields(entry.given, amend.correction.fields)
            entry = entry.model_copy(update={**amend.correction.stamp, "given": given})
            # JSON gives a list back.
            entry = entry.model_copy(update={"seen_by": tuple(entry.seen_by)})
        return entry

    def as_given(self, entry: Entry) -> tuple[Outcome, dict[str, RollMade]]:
        """Its outcome and its rolls by role, as first written or last amended. Restatements that
        other corrections caused are left out, so their dice never replace the table's."""
        outcome, rolls = entry.outcome, {roll.role: roll for roll in entry.outcome.rolls}
        for amend in self._amends.get(entry.number, ()):
            said = amend.correction
            if said and said.fields and entry.number in said.restated:
                outcome = said.restated[entry.number]
                new_dice = any(name in said.fields for name in ROLL_FIELDS)
                for roll in outcome.rolls:
                    old = rolls.get(roll.role)
                    if new_dice or (old and roll.faces and roll.faces == old.faces):
                        rolls[roll.role] = roll
        return outcome, rolls

    def in_place(self, stream: Iterable[Entry]) -> Iterator[Entry]:
        """A run of the stream's decisions in their corrected order, struck ones included."""
        for entry in stream:
            if entry.number in self._late:
                yield from self._late[entry.number]
            if entry.correction is None:
                yield entry


def with_fields(given: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    """None clears a field, and a mapping such as the opening stats is amended key by key."""
    merged = dict(given)
    for name, value in fields.items():
        merged[name] = with_fields(given.get(name, {}), value) if isinstance(value, dict) else value
    return {name: value for name, value in merged.items() if value is not None}
