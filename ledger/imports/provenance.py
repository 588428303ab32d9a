"""How a workbook says which state of which campaign it shows, and what in it can be edited."""

from typing import NamedTuple, Self

from ledger.campaign import Campaign
from ledger.events.entry import Place, just_after
from ledger.store.history import History

# A custom property of the document: sorting cannot move it, and spreadsheets keep it.
PROPERTY = "Downtime"
PLAYERS_COPY = "players"

# The columns of Characters that say how things stand, and are neither a player nor a stat.
NOT_STATS = ("name", "status", "secret")
_EDITABLE = {"Projects": ("target", "progress", "status", "owner", "note"), "Holdings": ("count",)}


def is_editable(sheet: str, heading: str) -> bool:
    if sheet in ("Characters", "Standings"):
        return heading.lower() not in NOT_STATS
    return heading.lower() in _EDITABLE.get(sheet, ())


class Provenance(NamedTuple):
    head: int
    head_hash: str
    # The place just beyond the point that was exported.
    end: Place
    as_recorded: bool = False

    def __str__(self) -> str:
        end = ".".join(map(str, self.end))
        return f"{self.head} {self.head_hash} {end} {int(self.as_recorded)}"

    @classmethod
    def read(cls, text: str) -> Self:
        head, head_hash, end, as_recorded = text.split()
        return cls(int(head), head_hash, tuple(map(int, end.split("."))), as_recorded == "1")

    def state(self, history: History) -> Campaign:
        """The campaign as exported. `history` ends where it did then."""
        if self.as_recorded or self.end == just_after((self.head,)):
            return history.recorded(self.end[0] - 1)
        return history.corrected_before(self.end)[0]
