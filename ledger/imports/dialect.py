"""What the user says about a file, where it cannot speak for itself."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    sheet: str | None = None
    # Each is HEADING=COLUMN.
    renames: Sequence[str] = ()
    ignored: Sequence[str] = ()
    decimal: str | None = None
    encoding: str | None = None
    # Each is HEADING=VALUE: only the rows that match are read.
    where: Sequence[str] = ()
    # Whether the headings run down the side, with a column where a row would be.
    across: bool = False
    # The headings of a roster's columns that list holdings.
    things: Sequence[str] = ()
