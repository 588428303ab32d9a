"""The workbook: which sheets it has, and what goes on each."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ledger.text.names import listing
from projections.export import editable, tables
from projections.export.charts import Charts
from projections.export.journals import CHANGES, CORRECTIONS, ENTRIES, ROLLS, Rows, once_through
from projections.export.overview import write_overview
from projections.export.trends import Trends
from projections.export.worksheets import SheetGrid, StyledBook
from projections.state.projects import each_project
from projections.state.shop import shop
from projections.state.standings import factions
from projections.view import View

_COLUMN_LOOKS = {
    **{"name": "name", "entry": "entry", "change": "signed", "done": "share"},
    **dict.fromkeys(("session", "period", "count", "target", "progress"), "number"),
    **dict.fromkeys(("total", "stock", "value", "due"), "number"),
    **dict.fromkeys(("before", "after"), "mixed"),
}


def write_workbook(view: View, path: Path) -> int:
    """Returns how many texts were too long for a cell."""
    # Rows wait in files of their own, which the library leaves behind if it is interrupted.
    with TemporaryDirectory() as spool:
        options = {"constant_memory": True, "tmpdir": spool, "use_zip64": True}
        workbook = Workbook(str(path), options)
        workbook.set_properties({"comments": "Written by Downtime"})
        editable.sign(workbook, view)
        try:
            _fill(book := StyledBook(workbook), view)
            workbook.close()
            return book.cut
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            for sheet in workbook.worksheets():
                sheet.row_data_fh.close()


def _fill(book: StyledBook, view: View) -> None:
    write_overview(book, view)
    # Under its stats' own keys, so that `import roster` reads it back.
    crew = tables.characters(view)
    looks = _figures(crew.columns, 2)
    for at, heading in enumerate(crew.columns):
        if heading in ("status", "secret"):
            del looks[at]
    edited = editable.editable_columns(view, "Characters", [*crew.columns])
    SheetGrid(book, "Characters", crew.columns, looks, edited).add(
        crew.rows
    ).finish().print_across()
    _table(book, view, "Holdings", tables.holdings(view))
    _projects(book, view)
    _table(book, view, "Contributions", tables.contributions(view))
    groups = tables.groups(view)
    header = [it.capitalize() for it in groups.columns]
    SheetGrid(book, "Factions", header, _figures(header, 6)).add(groups.rows).finish()
    matrix, charts = _matrix(book, view), Charts(book, view)
    _table(book, view, "Threads", tables.hooks(view))
    _table(book, view, "Schedules", tables.scheduled(view))
    _journals(book, view, charts.trends)
    charts.draw(matrix)
    if shop(view):
        _table(book, view, "Shop", tables.wares(view))
    if tables.stats_of_party(view):
        _table(book, view, "Party", tables.party(view))


def _journals(book: StyledBook, view: View, trends: Trends) -> None:
    rolls = _grid(book, view, "Rolls", ROLLS)
    corrections = _grid(book, view, "Corrections", CORRECTIONS)
    entries = _grid(book, view, "Log", ENTRIES)
    # Excel keeps the name "History" for itself.
    changes = _grid(book, view, "Change history", CHANGES)
    affected: dict[int, list[str]] = defaultdict(list)
    rows = Rows(view, None)
    for told, logged, replayed in once_through(view):
        rows.turn_to(told)
        if replayed:
            changes.add(rows.changes())
            trends.note(told, rows.period)
        if logged:
            for verb, by in told.marks:
                affected[by].append(f"{told.entry} {verb}")
            entries.append(rows.entry())
            if told.rolls:
                rolls.add(rows.rolls())
            if told.kind != "decision":
                corrections.append(rows.correction(listing(affected.pop(told.entry, ()))))
    for grid in (rolls, corrections, entries, changes):
        grid.finish()


def _figures(columns: Sequence[str], first: int, look: str = "number") -> dict[int, str]:
    """The looks of a table that starts with a name, and ends in columns of numbers."""
    return {0: "name"} | dict.fromkeys(range(first, len(columns)), look)


def _grid(book: StyledBook, view: View, title: str, columns: Sequence[str]) -> SheetGrid:
    looks = {at: _COLUMN_LOOKS[it] for at, it in enumerate(columns) if it in _COLUMN_LOOKS}
    looks |= {at: "number" for at, it in enumerate(columns) if it.startswith("price in ")}
    header = [it.capitalize() for it in columns]
    return SheetGrid(book, title, header, looks, editable.editable_columns(view, title, header))


def _table(book: StyledBook, view: View, title: str, table: tables.Table) -> None:
    _grid(book, view, title, table.columns).add(table.rows).finish()


def _projects(book: StyledBook, view: View) -> None:
    plain = tables.tallies(view)
    grid = _grid(book, view, "Projects", [*plain.columns[:3], "done", *plain.columns[3:]])
    for row, tally in zip(plain.rows, each_project(view), strict=True):
        grid.add([[*row[:3], tables.share_done(tally), *row[3:]]])
    book.bars(grid.sheet, 1, grid.finish(ruled=False).last, 3)


def _matrix(book: StyledBook, view: View) -> SheetGrid:
    known = factions(view)
    names = [it.name for it in view.campaign.characters.live()]
    people, _ = tables.secret_names(view)
    rows: list[tuple[str, list[int | None], bool]] = [
        *((who, [it.standings.get(who) for it in known], who in people) for who in names),
        *((it.name, [it.relations.get(other.name) for other in known], it.secret) for it in known),
    ]
    rows = [row for row in rows if any(it is not None for it in row[1])]
    header = ["Character", *(it.name for it in known)]
    looks = _figures(header, 1, "signed")
    header += ["Secret"] * any(secret for _, _, secret in rows)
    edited = editable.editable_columns(view, "Standings", header)
    hidden = [at for at, it in enumerate(known, 1) if it.secret]
    grid = SheetGrid(book, "Standings", header, looks, edited, hidden)
    grid.add([who, *values, *["yes"] * secret] for who, values, secret in rows)
    # LibreOffice applies only one rule to a cell, and here that is its colour.
    grid.finish(ruled=False)
    for criteria, look in ((">", "above"), ("<", "below")) if grid.last else ():
        rule = {"type": "cell", "criteria": criteria, "value": 0, "format": book.style(look)}
        grid.sheet.conditional_format(1, 1, grid.last, len(known), rule)
    return grid
