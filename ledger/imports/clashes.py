"""Cells that have changed both in a file and in the ledger."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ledger.errors import Refused
from ledger.imports.problems import Spot
from ledger.messages.parts import field
from ledger.text.names import counted

Prefer = Literal["file", "ledger"]
HOW_TO_SETTLE = (
    f"Add {field('prefer', 'file')} or {field('prefer', 'ledger')}, or make the file agree."
)


class Clash(NamedTuple):
    spot: Spot
    label: str
    file: str
    ledger: str
    # None if the ledger has had the file's value, and has moved on from it.
    was: str | None

    def __str__(self) -> str:
        both = f"{self.label}: {self.file} in the file, {self.ledger} in the ledger"
        if self.was is None:
            return f"{both}, which had {self.file} earlier."
        return f"{both}; it was {self.was or 'empty'}."

    @property
    def data(self) -> dict[str, object]:
        values = {"in_file": self.file, "in_ledger": self.ledger, "was": self.was}
        return {**self.spot._asdict(), "what": self.label, **values}


class Clashes(Refused):
    def __init__(self, clashes: Sequence[Clash]) -> None:
        first = f"Nothing was imported: {counted(len(clashes), 'conflict')} to settle."
        lines = [first, *(f"{it.spot}: {it}" for it in clashes)]
        conflicts = [it.data for it in clashes]
        super().__init__("\n".join(lines), HOW_TO_SETTLE, "conflicts", conflicts=conflicts)
