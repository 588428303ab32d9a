"""The results of checking, copying and exporting."""

from dataclasses import dataclass
from typing import Literal

from ledger.errors import Refused
from ledger.integrity.salvaged_requests import RequestsSalvaged
from ledger.integrity.seal import Seal
from projections.export.omissions import Omissions
from projections.lost_entries import Leftover


@dataclass(frozen=True)
class Sound:
    entries: int
    corrections: int
    snapshots: int
    seal: str
    # The earlier seal that was checked too.
    sealed: Seal | None

    def as_json(self) -> dict[str, object]:
        return {"ok": True} | {name: it for name, it in vars(self).items() if name != "sealed"}


@dataclass(frozen=True)
class Sealed:
    entry: int
    seal: str


@dataclass(frozen=True)
class Rebuilt:
    entries: int


@dataclass(frozen=True)
class BackedUp:
    path: str
    entries: int
    seal: str


@dataclass(frozen=True)
class Restored:
    campaign: str
    entries: int
    seal: str


@dataclass(frozen=True)
class Rescued:
    entries: int
    path: str
    source: str
    seal: str
    # What is wrong with the first entry that was left out, if one is known to have been.
    cause: str | None
    # Whether the source may have held entries of which there is no trace.
    end_unknown: bool
    rest: list[Leftover]
    requests: RequestsSalvaged


class NothingSalvaged(Refused):
    code = "damaged"

    def __init__(self, cause: str | None, rest: list[Leftover]) -> None:
        super().__init__(
            f"{cause} A campaign starts with that entry, so none was made.",
            "Go back to a backup, or `init` a campaign and type in what can be read.",
            entries=[it.entry for it in rest],
        )
        self.rest = rest


@dataclass(frozen=True)
class Exported:
    form: Literal["workbook", "page", "archive", "csv"]
    path: str
    files: list[str]
    # Whether it is the public's or a player's view, and if a player's, whose.
    screened: bool = False
    player: str | None = None
    # Of a page: whether it shows secrets that are the GM's to keep.
    shows_secrets: bool = False
    # Of an archive.
    seal: Seal | None = None
    # Only a GM is told.
    left_out: Omissions | None = None
    # Of a workbook: how many texts were too long for a cell.
    cut: int = 0

    def as_json(self) -> dict[str, object]:
        sealed = {"entries": self.seal.entry, "seal": str(self.seal)} if self.seal else {}
        omitted = {} if self.left_out is None else {"left_out": sum(self.left_out)}
        return {"path": self.path, "files": self.files, **sealed, **omitted}
