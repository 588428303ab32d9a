"""Finding the table in a file as people save it: its sheet, its header and its rows."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ledger import limits
from ledger.errors import BadInput, legible
from ledger.imports import cells, delimited
from ledger.imports.columns import Column, Columns, Layout
from ledger.imports.problems import Problem, Spot
from ledger.rules.game import Stat
from ledger.store.files import decode, read_bytes
from ledger.text.amounts import Amount
from ledger.text.names import fold, listing, match, slug

# How many rows down the header may be.
_DEPTH = 100
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOTALS = re.compile(r"((grand|party|crew|sub)-?)?(totals?|sums?|summe|gesamt|averages?)")
_SPLIT_NUMBER = re.compile(r"[+-]?\d{1,3},\d{3}(\.\d+)?")


@dataclass(frozen=True)
class Dialect:
    """What the user says about a file, where it cannot speak for itself."""

    sheet: str | None = None
    # Each is HEADING=COLUMN.
    renames: Sequence[str] = ()
    ignored: Sequence[str] = ()
    decimal: str | None = None


class Row(NamedTuple):
    spot: Spot
    # By column key, and without the blank ones.
    cells: dict[str, str]


@dataclass
class Grid:
    file: str
    columns: dict[str, Column]
    decimal: str | None
    semicolons: bool
    # Whether the user named the decimal mark. If not, it is only what other cells suggest.
    mark_is_given: bool = False
    rows: list[Row] = field(default_factory=list)
    # What was left out or taken for something, for the preview to say.
    remarks: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def spot(self, row: Row, key: str | None) -> Spot:
        return row.spot.at(self.columns[key].heading if key in self.columns else key)

    def whole(self, text: str) -> int:
        return cells.read_whole(cells.checked(text), self.decimal, self.semicolons)

    def amount(self, text: str, stat: Stat) -> Amount:
        if (stat.coins or stat.words) and not cells.is_numeric(cells.checked(text)):
            return stat.read(text)
        amount = cells.read_figure(
            cells.checked(text), self.decimal, self.semicolons, not stat.whole
        )
        if amount % 1 and cells.may_be_thousands(text) and not self.mark_is_given:
            raise ValueError(
                f'"{text}" could be thousands or a decimal; '
                "say so with --decimal point or --decimal comma, whichever marks decimals"
            )
        return amount

    def headings(self, keys: Iterable[str]) -> str:
        return ", ".join(self.columns[key].heading for key in keys)


def read_grid(path: Path, layout: Layout, reading: Dialect) -> Grid:
    name, data, columns = legible(str(path)), read_bytes(path), Columns(layout, reading.renames)
    separator, sheet = "", None
    if data.startswith(_OLD_OFFICE):
        raise BadInput(
            f"{name} is in the old xls format, or has a password.",
            "Save it as xlsx or CSV, without one.",
            "bad-file",
            file=name,
        )
    if data.startswith(_ZIP):
        cells_read, sheet = _read_sheet(data, name, columns, reading.sheet)
        _check_size(cells_read, name)
    else:
        text = decode(data, name)
        separator = delimited.find_separator(text, _DEPTH, columns.is_header)
        # It is measured before any of it is kept.
        _check_size(delimited.read_rows(text, separator, name), name)
        cells_read = list(delimited.read_rows(text, separator, name))
    # A workbook of one sheet is often a CSV file that has been edited, apostrophes and all.
    tidy = cells.clean if sheet else lambda it: cells.unguard(cells.clean(it))
    for row in cells_read:
        row[:] = [it and tidy(it) for it in row]
    top = columns.find_header(cells_read[:_DEPTH], name)
    header, body = cells_read[top], list(enumerate(cells_read[top + 1 :], top + 2))
    if sum(any(row) for _, row in body) > limits.FILE_ROWS:
        raise _too_long(name)
    decimal = reading.decimal or cells.decimal_mark(it for _, row in body for it in row if it)
    found = columns.read(header, reading.ignored, name)
    grid = Grid(name, found, decimal, separator == ";", bool(reading.decimal))
    if sheet:
        grid.remarks.append(f'Read from the sheet "{sheet}".')
    _fill(grid, layout, header, body, separator)
    if not grid.rows and not grid.problems:
        grid.remarks.append("There are no rows under the header.")
    return grid


def _check_size(rows: Iterable[list[str]], name: str) -> None:
    size = 0
    for number, row in enumerate(rows, 1):
        if number > limits.FILE_ROWS + _DEPTH:
            raise _too_long(name)
        if (filled := len(row) - row.count("")) > limits.FILE_COLUMNS:
            raise BadInput(
                f"{name}, row {number}: it fills {filled:,} columns, "
                f"and the limit is {limits.FILE_COLUMNS:,}.",
                "Delete the columns that are not needed.",
                "too-large",
                file=name,
                row=number,
                limit=limits.FILE_COLUMNS,
            )
        if (size := size + len(row)) > limits.FILE_CELLS:
            raise BadInput(
                f"{name} is over the limit of {limits.FILE_CELLS:,} cells.",
                "Delete the empty rows and columns, or split it into parts.",
                "too-large",
                file=name,
                limit=limits.FILE_CELLS,
            )


def _too_long(name: str) -> BadInput:
    return BadInput(
        f"{name} is over the limit of {limits.FILE_ROWS:,} rows.", "Split it into parts."
    )


def _read_sheet(
    data: bytes, name: str, columns: Columns, wanted: str | None
) -> tuple[list[list[str]], str | None]:
    """The rows, and the sheet's name if there was a choice."""
    from ledger.imports.workbooks import Workbook

    book = Workbook(data, name)
    if wanted:
        sheets = [match(wanted, ((it, it) for it in book.sheets), f"sheet in {name} called")]
    else:
        sheets = [it for it in book.visible if slug(it) in columns.layout.sheets] or book.visible
    grids = book.read(sheets)
    filled = [it for it in sheets if any(map(any, grids[it]))]
    fitting = [it for it in filled if any(map(columns.is_header, grids[it][:_DEPTH]))]
    if len(fitting) > 1:
        raise BadInput(
            f"More than one sheet of {name} could be meant: {listing(fitting)}.",
            "Say which with --sheet NAME.",
            "ambiguous",
            field="sheet",
            names=list(fitting),
        )
    if not filled:
        return [], None
    sheet = (fitting or filled)[0]
    return grids[sheet], sheet if len(book.sheets) > 1 else None


def _fill(
    grid: Grid,
    layout: Layout,
    header: list[str],
    body: list[tuple[int, list[str]]],
    separator: str,
) -> None:
    skipped: dict[str, list[int]] = {}
    unheaded: set[int] = set()
    filled = [(number, row) for number, row in body if any(row)]
    keys = {it.at: key for key, it in grid.columns.items()}
    headings = [fold(it) for it in header if it]
    headed = {at for at, it in enumerate(header) if slug(it)}
    for number, row in filled:
        spot = Spot(grid.file, number)
        values = {
            keys[at]: it for at, it in enumerate(row) if at in keys and not cells.is_blank(it)
        }
        earlier = grid.rows if number == filled[-1][0] else []
        if reason := _why_no_row(grid, layout, headings, row, values, earlier):
            skipped.setdefault(reason, []).append(number)
        elif separator and _overflows(row, len(header), separator):
            message = f"It has {len(row)} cells, and the header has {len(header)}."
            hint = f'Put quotes round a cell that holds a "{separator}".'
            spot = spot.at(cells.column_letters(len(header) + 1))
            grid.problems.append(Problem(spot, message, hint))
        else:
            unheaded.update(at for at, it in enumerate(row) if it and at not in headed)
            if values:
                grid.rows.append(Row(spot, values))
    for reason, numbers in skipped.items():
        rows = "row" if len(numbers) == 1 else "rows"
        grid.remarks.append(f"Left out as {reason}: {rows} {listing(numbers)}.")
    if unheaded:
        letters = listing(cells.column_letters(at + 1) for at in sorted(unheaded))
        grid.remarks.append(f"Left out for want of a heading: column {letters}.")


def _overflows(row: list[str], width: int, separator: str) -> bool:
    """An unquoted 1,200 shifts the cells after it, even if the one pushed out is empty."""
    if len(row) <= width:
        return False
    pairs = map(separator.join, pairwise(row))
    return any(row[width:]) or any(map(_SPLIT_NUMBER.fullmatch, pairs))


def _why_no_row(
    grid: Grid,
    layout: Layout,
    headings: list[str],
    row: list[str],
    values: Mapping[str, str],
    earlier: list[Row],
) -> str:
    texts = [it for it in row if it]
    if 1 < len(texts) == len(headings) and all(map(str.__eq__, map(fold, texts), headings)):
        return "the header again"
    label = values.get(layout.subject, "")
    if fold(label) in layout.names:
        return ""
    if not any(map(slug, texts)):
        return "decoration"
    commented = row[0].startswith(("#", "//")) and not any(map(cells.is_numeric, texts))
    footnote = len(texts) == 1 < len(grid.columns) and ": " in texts[0]
    if footnote or (commented and (len(texts) == 1 or row[0].startswith(("# ", "//")))):
        return "a comment"
    words = [it for it in values.values() if not cells.is_numeric(it) and it[0] != "="]
    if len(words) < 2 and _TOTALS.fullmatch(slug(label or texts[0])):
        return "totals"
    could_total = "total" in slug(label).split("-") or (not label and len(words) < 2)
    return "totals" if could_total and _adds_up(grid, values, earlier) else ""


def _adds_up(grid: Grid, values: Mapping[str, str], earlier: Collection[Row]) -> bool:
    keys = [key for key, it in values.items() if cells.is_numeric(it)]
    with suppress(ValueError):
        sums = (sum(grid.whole(it.cells.get(key, "0")) for it in earlier) for key in keys)
        return len(earlier) > 1 and bool(keys) and [*sums] == [grid.whole(values[k]) for k in keys]
    return False
