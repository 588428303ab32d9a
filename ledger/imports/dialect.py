"""What the user says about a file, where it cannot speak for itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.messages.parts import Message, field, own_text
from ledger.messages.quoting import quoted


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


def option(name: str, value: str) -> Message:
    """For advice: an option of the import, with a value that may have come from the file."""
    return field(name, own_text(quoted(value)))
