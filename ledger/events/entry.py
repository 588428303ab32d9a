"""An entry: one decision, as it was given, with all that came of it. One stored event."""

from math import inf
from typing import Any

from ledger.campaign import Campaign, Change
from ledger.campaign.entity import RECORDS
from ledger.events.base import Record
from ledger.events.outcome import Outcome
from ledger.text.cleaning import Name, Text

# The commands that only speak of other entries.
INSTRUCTIONS = ("void", "amend", "undo", "redo")

# Where an entry belongs in the corrected reading: (7,) is entry 7's own place, and (7, 31) is
# that of entry 31, put in before it.
Place = tuple[int, ...]


def order(place: Place) -> tuple[float, ...]:
    """Sorts a late entry ahead of the one that it was put before."""
    return (*place, inf)


def just_after(place: Place) -> Place:
    """A place between this one and whatever comes next."""
    return (*place[:-1], place[-1] + 1, 0)


class Source(Record):
    """Where an imported entry came from, so that importing again can tell what is new."""

    file: str
    # A digest of what the file said, which does not depend on where or how it said it.
    mark: str
    period: int = 0


class Origin(Record):
    """Where a merged entry came from, so that merging again can tell what is new."""

    file: str
    entry: int
    # The start of the hash that it had in the copy where it was first written.
    mark: str
    # Who merged it.
    by: str
    # The marks of the entries that the same merge dropped.
    dropped: tuple[str, ...] = ()


class Stamp(Record):
    """What any entry may say about itself, whatever it decides."""

    by: Name = "unknown"
    why: Text | None = None
    override: Text | None = None
    secret: bool = False
    key: Name | None = None
    source: Source | None = None


class Correction(Record):
    targets: tuple[int, ...] = ()
    # The earliest place that it bears on.
    reach: Place
    # An amend's new values, for the decision and for its stamp. None clears a field.
    fields: dict[str, Any] = {}
    stamp: dict[str, Any] = {}
    keeps: tuple[int, ...] = ()
    drops: tuple[int, ...] = ()
    restated: dict[int, Outcome] = {}
    # Entries whose events stand, but whose explanation is now another.
    reworded: dict[int, Outcome] = {}
    net: tuple[tuple[str, str, str | None, Any, Any], ...] = ()

    @property
    def changes(self) -> list[Change]:
        return [
            Change(subject, field, key, *(_thaw(field, value) for value in values))
            for subject, field, key, *values in self.net
        ]


def _thaw(field: str, value: Any) -> Any:
    return RECORDS[field](*value) if value is not None and field in RECORDS else value


class Entry(Stamp):
    # Plain text: what has been stored must stay readable whatever input is later allowed.
    by: str = "unknown"
    why: str | None = None
    override: str | None = None
    key: str | None = None
    number: int
    # The hash of the entry before.
    previous: str = ""
    time: str
    # The first entry of the import that this is part of.
    batch: int | None = None
    command: str
    given: dict[str, Any] = {}
    outcome: Outcome
    correction: Correction | None = None
    origin: Origin | None = None

    @property
    def kind(self) -> str:
        if self.correction is None:
            return "decision"
        return self.command if self.command in INSTRUCTIONS else "late"

    @property
    def decides(self) -> bool:
        return self.command not in INSTRUCTIONS

    @property
    def place(self) -> Place:
        return self.correction.reach if self.correction else (self.number,)

    def apply(self, campaign: Campaign) -> None:
        """The aggregate's fold, over the stream as it was recorded."""
        if self.correction:
            campaign.apply(self.correction.changes)
        else:
            self.outcome.apply(campaign, self.number)
