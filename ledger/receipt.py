"""What a request to write gives back, whether or not anything was written."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.campaign import Campaign, Change
from ledger.dice.checks import Check
from ledger.events.entry import Entry


class Conflict(NamedTuple):
    entry: int
    reason: str
    # If not, it can only be dropped.
    can_keep: bool


class Remark(NamedTuple):
    entry: int
    text: str


class Forecast(NamedTuple):
    """What hangs on a roll that has not been made."""

    check: Check
    # For each band, all that the decision would change, up to any further roll.
    changes: dict[str, list[Change]]
    # The bands that would count as another.
    shifts: dict[str, str]
    # What the rule has to say of each band.
    notes: dict[str, tuple[str, ...]]
    # What the decision changes before it comes to the roll.
    certain: list[Change]


@dataclass
class Receipt:
    # None when it hangs on a roll; `forecast` then says how.
    entry: Entry | None
    # Where the names of things can be looked up.
    campaign: Campaign
    changes: list[Change] = field(default_factory=list)
    written: bool = False
    # Set when the key had been used: `entry` is then the first one, and this is its status.
    repeat: str | None = None
    warnings: list[str] = field(default_factory=list)
    forecast: Forecast | None = None
    # Whether the forecast is of a late entry.
    late: bool = False
    restated: list[int] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    @property
    def number(self) -> int | None:
        """The entry's number, if it is in the ledger."""
        return self.entry.number if self.entry and (self.written or self.repeat) else None
