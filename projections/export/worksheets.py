"""How the workbook's sheets look, and how a value goes into a cell."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import repeat

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.worksheet import Worksheet

from projections.export.tables import Value

# Excel's limit, the header included.
ROW_LIMIT = 1_048_576
INK, ACCENT, FAINT, RULE = "#1F2A37", "#1F4E5F", "#6B7280", "#DDE2E6"
_WIDEST = 60
# In letters: the indent of a cell, and slack for wide ones.
_MARGIN = 4
# The library holds each row's height in memory. Past this many, they are left to the spreadsheet.
_FITTED = 20_000

_BODY = {"valign": "top", "font_color": INK, "bottom": 1, "bottom_color": RULE}
_TEXT = _BODY | {"align": "left", "indent": 1}
_FIGURE = _BODY | {"align": "right"}
# Keeps a number under its heading, which has to leave room for the filter's button.
_PAD = "_0_0"
_HEADER = {"bold": True, "font_color": "white", "bg_color": ACCENT, "valign": "vcenter"}
_LOOKS: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 22, "font_color": ACCENT},
    "remark": {"font_color": FAINT},
    "header": _HEADER | {"align": "left", "indent": 1},
    "figures": _HEADER | {"align": "right", "indent": 2},
    "text": _TEXT | {"text_wrap": True},
    "line": _TEXT,
    "name": _TEXT | {"text_wrap": True, "bold": True},
    "link": _TEXT | {"font_color": ACCENT, "underline": 1},
    "number": _FIGURE | {"num_format": f"#,##0{_PAD}"},
    "mixed": _FIGURE | {"num_format": "#,##0", "text_wrap": True, "indent": 2},
    "entry": _FIGURE | {"num_format": f"0{_PAD}"},
    "signed": _FIGURE | {"num_format": f"+#,##0{_PAD};-#,##0{_PAD};0{_PAD}"},
    "decimal": _FIGURE | {"num_format": f"#,##0.0###{_PAD}"},
    "signed decimal": _FIGURE | {"num_format": f"+#,##0.0###{_PAD};-#,##0.0###{_PAD}"},
    "share": _FIGURE | {"num_format": f"0%{_PAD}"},
    "time": _TEXT | {"num_format": "yyyy-mm-dd hh:mm"},
    "struck": {"font_color": FAINT, "font_strikeout": True},
    "above": {"font_color": "#14663F", "bg_color": "#E2F3E8"},
    "below": {"font_color": "#A12A22", "bg_color": "#FBE5E2"},
}
_RIGHT = ("number", "mixed", "entry", "signed", "share")
_BY_TYPE = {int: "number", float: "share", datetime: "time"}


class Book:
    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self._fitted = 0
        self.looks = {name: workbook.add_format(look) for name, look in _LOOKS.items()}

    def sheet(self, title: str) -> Worksheet:
        sheet = self.workbook.add_worksheet(title)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&L&A&R&P / &N")
        return sheet

    def put(self, sheet: Worksheet, row: int, column: int, value: Value, look: str = "") -> None:
        """Never by the library's `write`, which takes some text for a formula or a link."""
        if isinstance(value, Decimal):
            look = "signed decimal" if look == "signed" else "decimal"
        style = self.looks[look or _BY_TYPE.get(type(value), "text")]
        if value is None or value == "":
            sheet.write_blank(row, column, None, style)
        elif isinstance(value, datetime):
            sheet.write_datetime(row, column, value, style)
        elif not isinstance(value, str):
            sheet.write_number(row, column, value, style)
        elif value.startswith("<r>") and value.endswith("</r>"):
            # The library would take it for its own markup, and store it unescaped.
            sheet.write_rich_string(row, column, value[0], value[1], value[2:], style)
        else:
            sheet.write_string(row, column, value, style)

    def fit(self, sheet: Worksheet, row: int, cells: Iterable[tuple[Value, int]]) -> None:
        """Makes room for text that wraps in its column's width, which LibreOffice may not do."""
        lines = max((_lines(it, width) for it, width in cells if isinstance(it, str)), default=1)
        if lines > 1 and self._fitted < _FITTED:
            self._fitted += 1
            sheet.set_row(row, 15 * min(lines, 27))

    def bars(self, sheet: Worksheet, first: int, last: int, column: int) -> None:
        ends = {"min_type": "num", "min_value": 0, "max_type": "num", "max_value": 1}
        look = {"type": "data_bar", "bar_color": "#7CC4B8", "bar_solid": True}
        if first <= last:
            sheet.conditional_format(first, column, last, column, look | ends)


class Grid:
    """A table under a frozen header with filters. It goes on to further sheets as it fills."""

    def __init__(
        self,
        book: Book,
        title: str,
        header: Sequence[str],
        looks: dict[int, str] | None = None,
        fade_by: int | None = None,
    ) -> None:
        """`looks` are by column. A row is struck through if column `fade_by` says it is void."""
        self._book, self._title, self._header = book, title, header
        self._looks, self._fade_by = looks or {}, fade_by
        # The filter's button takes the room of two letters.
        self.widths = [_width(it) + 2 for it in header]
        self._sheets = 0
        self._turn()

    def add(self, rows: Iterable[Sequence[Value]]) -> "Grid":
        for row in rows:
            if self.last + 1 == ROW_LIMIT:
                self.finish()
                self._turn()
            self.last += 1
            for column, value in enumerate(row):
                self._book.put(self.sheet, self.last, column, value, self._looks.get(column, ""))
                self.widths[column] = max(self.widths[column], _width(value))
            self._book.fit(self.sheet, self.last, zip(row, repeat(_WIDEST)))
        return self

    def finish(self) -> "Grid":
        sheet, right = self.sheet, len(self._header) - 1
        for column, width in enumerate(self.widths):
            sheet.set_column(column, column, min(width + _MARGIN, _WIDEST))
        sheet.autofilter(0, 0, self.last, right)
        if self._fade_by is not None and self.last:
            status = f"${xl_col_to_name(self._fade_by)}2"
            rule = {"type": "formula", "criteria": f'=OR({status}="voided",{status}="undone")'}
            struck = {"format": self._book.looks["struck"]}
            sheet.conditional_format(1, 0, self.last, right, rule | struck)
        return self

    def _turn(self) -> None:
        self._sheets += 1
        self.sheet = self._book.sheet(self._title + f" {self._sheets}" * (self._sheets > 1))
        # The last row written. Rows leave memory as soon as the next is begun.
        self.last = 0
        self.sheet.set_row(0, 22)
        for column, heading in enumerate(self._header):
            look = "figures" if self._looks.get(column) in _RIGHT else "header"
            self._book.put(self.sheet, 0, column, heading, look)
        self.sheet.freeze_panes(1, 1)
        self.sheet.repeat_rows(0)
        # Ids such as 14 and 14.fine are text on purpose.
        self.sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _lines(text: str, width: int) -> int:
    return sum(-(-_width(line) // (width - _MARGIN)) or 1 for line in text.split("\n"))


def _width(value: Value) -> int:
    if isinstance(value, datetime | float):
        return 16
    if isinstance(value, str):
        # Letters from the East Asian blocks on take two places.
        return len(value) + (0 if value.isascii() else sum(it >= "\u2e80" for it in value))
    return 0 if value is None else len(f"{value:+,}") + 1
