"""The sheets of an xlsx or ods workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ledger import limits
from ledger.errors import BadInput
from ledger.imports.cells import NO_VALUE, column_number

# The reader sets room aside for every cell of a sheet's rectangle, filled or not.
MOST_CELLS = 10_000_000

_ODS_CONTENT = "content.xml"
_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")

# By row and column, from 1: cells that the reader would pass off as empty.
Faults = dict[tuple[int, int], str]


class Workbook:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        with self._guarded():
            self._parts = _unpack(data, name)
            self._ods_faults: dict[str, Faults] = {}
            if _ODS_CONTENT in self._parts:
                # All of its sheets are read as it is opened.
                self._ods_faults = self._survey_ods()
            self._book = CalamineWorkbook.from_filelike(_repack(self._parts))
        sheets = self._book.sheets_metadata
        self.sheets = [it.name for it in sheets]
        self.visible = [it.name for it in sheets if it.visible == SheetVisibleEnum.Visible]

    def rows(self, sheet: str) -> list[list[str]]:
        with self._guarded():
            is_ods = _ODS_CONTENT in self._parts
            faults = self._ods_faults.get(sheet, {}) if is_ods else self._survey_xlsx(sheet)
            values = self._book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
        rows = [[_text(value) for value in row] for row in values]
        for (row, column), fault in faults.items():
            rows += [[] for _ in range(row - len(rows))]
            rows[row - 1] += [""] * (column - len(rows[row - 1]))
            rows[row - 1][column - 1] = fault
        return rows

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        damage = (zipfile.BadZipFile, zlib.error, EOFError, ParseError, CalamineError, OSError)
        try:
            yield
        except (*damage, LookupError, ValueError, OverflowError, RuntimeError) as error:
            raise BadInput(
                f"{self.name} is damaged, or is not an xlsx or ods workbook.",
                "Open it in a spreadsheet, and save it again as xlsx or CSV.",
            ) from error

    def _survey_xlsx(self, sheet: str) -> Faults:
        faults: Faults = {}
        row = height = width = 0
        for element in _elements(self._parts[self._part_of(sheet)], "row"):
            row, column = int(element.get("r", row + 1)), 0
            for cell in element:
                at = _REFERENCE.fullmatch(cell.get("r", ""))
                row, column = (int(at[2]), column_number(at[1])) if at else (row, column + 1)
                held = {_tag(it): it.text for it in cell}
                if held:
                    height, width = max(height, row), max(width, column)
                if cell.get("t") == "e":
                    faults[row, column] = held.get("v") or NO_VALUE
                elif "f" in held and not held.get("v") and cell.get("t") != "str":
                    faults[row, column] = NO_VALUE
        self._check_size(sheet, height, width)
        return faults

    def _part_of(self, sheet: str) -> str:
        listed = fromstring(self._parts["xl/workbook.xml"]).findall(".//{*}sheet")
        link = {it.get("name"): _attribute(it, "id") for it in listed}[sheet]
        links = fromstring(self._parts["xl/_rels/workbook.xml.rels"])
        target = {it.get("Id"): it.get("Target", "") for it in links}[link]
        return target[1:] if target.startswith("/") else f"xl/{target}"

    def _survey_ods(self) -> dict[str, Faults]:
        found, cells = {}, 0
        for table in _elements(self._parts[_ODS_CONTENT], "table"):
            faults: Faults = {}
            row = height = width = 0
            for element in table.iterfind(".//{*}table-row"):
                row, column = row + _repeats(element, "rows"), 0
                for cell in element:
                    column += _repeats(cell, "columns")
                    if len(cell) or _attribute(cell, "value-type"):
                        height, width = row, max(width, column)
                    elif _attribute(cell, "formula"):
                        height, width, faults[row, column] = row, max(width, column), NO_VALUE
                    if "error" in cell.attrib.values():
                        faults[row, column] = "".join(cell.itertext())
            sheet = _attribute(table, "name")
            self._check_size(sheet, height, width, cells)
            found[sheet], cells = faults, cells + height * width
        return found

    def _check_size(self, sheet: str, height: int, width: int, cells: int = 0) -> None:
        hint = "Delete any stray cells far from the table, or split it into parts."
        # The header is no row of the table.
        if height > limits.FILE_ROWS + 1:
            raise BadInput(
                f'{self.name}: the sheet "{sheet}" reaches row {height:,}, '
                f"and the limit is {limits.FILE_ROWS:,} rows.",
                hint,
            )
        if cells + height * width > MOST_CELLS:
            raise BadInput(
                f'{self.name}: the sheet "{sheet}" spans {height:,} rows by {width:,} columns, '
                f"and the limit is {MOST_CELLS:,} cells.",
                hint,
            )


def _unpack(data: bytes, name: str) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(it.file_size for it in parts) > limits.FILE_BYTES:
            raise BadInput(
                f"{name} unpacks to more than the limit of {limits.FILE_BYTES >> 20} MB.",
                "Save the one sheet by itself, or as CSV.",
            )
        return {it.filename: archive.open(it).read(it.file_size) for it in parts}


def _repack(parts: dict[str, bytes]) -> io.BytesIO:
    """So that the reader gets what was measured, whatever sizes the file claims."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    packed.seek(0)
    return packed


def _elements(xml: bytes, tag: str) -> Iterator[Element]:
    for _, element in iterparse(io.BytesIO(xml)):
        if _tag(element) == tag:
            yield element
            element.clear()


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((it for key, it in element.items() if key.endswith(f"}}{name}")), "")


def _repeats(element: Element, what: str) -> int:
    return max(int(_attribute(element, f"number-{what}-repeated") or 1), 1)


def _text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits; what lies beyond is the noise of its arithmetic.
        return f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.isoformat(" ") if isinstance(value, datetime) else str(value)
