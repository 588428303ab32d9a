"""Noting which stats a piece of work reads. Who may see its result follows from those."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ledger.text.amounts import Amount

# The id of a sheet, and the key of a stat.
StatCell = tuple[str, str]

_NOTING: ContextVar[tuple[set[StatCell], ...]] = ContextVar("noting", default=())


@contextmanager
def noting() -> Iterator[set[StatCell]]:
    """The set gains each cell as it is read within, and so do those of enclosing blocks."""
    cells: set[StatCell] = set()
    token = _NOTING.set((*_NOTING.get(), cells))
    try:
        yield cells
    finally:
        _NOTING.reset(token)


def note_read(sheet: str, stat: str) -> None:
    for cells in _NOTING.get():
        cells.add((sheet, stat))


def note_again(cells: Iterable[StatCell]) -> None:
    """For a value that was worked out earlier, and is used now."""
    for cell in cells:
        note_read(*cell)


class Stats(dict[str, Amount]):
    """One sheet's. To ask whether it has a stat is to read that stat."""

    sheet = ""

    def __contains__(self, stat: object) -> bool:
        note_read(self.sheet, str(stat))
        return super().__contains__(stat)
