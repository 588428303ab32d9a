"""The workbook: which sheets it has, and what goes on each."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.chart import Chart
from xlsxwriter.exceptions import FileCreateError

from ledger.text.names import listing
from projections.export import tables
from projections.export.overview import write_overview
from projections.export.tables import CHANGES, CORRECTIONS, ENTRIES, ROLLS, Value
from projections.export.trends import Course, Trends
from projections.export.worksheets import FAINT, INK, RULE, Book, Grid
from projections.history.log import log
from projections.history.replay import replay
from projections.state.projects import each_project
from projections.state.shop import shop
from projections.state.standings import factions
from projections.view import View

_CHARTS = 24
_CHART_WIDTH, _CHART_HEIGHT = 520, 300
_OVER_TIME = "Standings over time"
_COLUMN_LOOKS = {
    **{"name": "name", "entry": "entry", "change": "signed", "done": "share"},
    **dict.fromkeys(("session", "count", "target", "progress", "total", "stock"), "number"),
    **dict.fromkeys(("before", "after"), "mixed"),
}


def write_workbook(view: View, path: Path) -> None:
    # Rows wait in files of their own, which the library leaves behind if it is interrupted.
    with TemporaryDirectory() as spool:
        options = {"constant_memory": True, "tmpdir": spool, "use_zip64": True}
        workbook = Workbook(str(path), options)
        workbook.set_properties({"comments": "Written by Downtime"})
        try:
            _fill(Book(workbook), view)
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            for sheet in workbook.worksheets():
                sheet.row_data_fh.close()


def _fill(book: Book, view: View) -> None:
    write_overview(book, view)
    # Under its stats' own keys, so that `import roster` reads it back.
    crew = tables.characters(view)
    Grid(book, "Characters", crew.columns, _figures(crew.columns, 2)).add(crew.rows).finish()
    _table(book, "Holdings", tables.holdings(view))
    _projects(book, view)
    _table(book, "Contributions", tables.contributions(view))
    groups = tables.groups(view)
    header = [it.capitalize() for it in groups.columns]
    Grid(book, "Factions", header, _figures(header, 6)).add(groups.rows).finish()
    matrix = _matrix(book, view)
    trends, charted = Trends(view), _charted(view)
    names = [*dict.fromkeys(it.who for faction in charted for it in trends.courses(faction))]
    header = ["Faction", "Entry", "Session", *names]
    over_time = Grid(book, _OVER_TIME, header, _figures(header, 1) | {0: "text", 1: "entry"})
    _table(book, "Threads", tables.hooks(view))
    _table(book, "Schedules", tables.scheduled(view))
    _journals(book, view)
    # Excel keeps the name "History" for itself.
    history = _grid(book, "Change history", CHANGES.columns)
    for told in replay(view):
        history.add(CHANGES.rows(told))
        trends.note(told)

    for at, faction in enumerate(charted):
        courses, first = trends.courses(faction), over_time.last + 1
        over_time.add(_samples(view.name(faction), trends, courses, names))
        columns = [header.index(it.who, 3) for it in courses]
        chart = _chart(book, view.name(faction), trends.entries, courses, columns, first)
        _place(matrix, chart, at)
    over_time.finish()
    history.finish()
    if shop(view):
        _table(book, "Shop", tables.wares(view))


def _journals(book: Book, view: View) -> None:
    rolls = _grid(book, "Rolls", ROLLS.columns)
    corrections = _grid(book, "Corrections", [*CORRECTIONS.columns, "entries affected"])
    entries = _grid(book, "Log", ENTRIES.columns)
    affected: dict[int, list[str]] = defaultdict(list)
    for told in log(view):
        for verb, by in told.marks:
            affected[by].append(f"{told.entry} {verb}")
        rolls.add(ROLLS.rows(told))
        corrections.add([*row, listing(affected[told.entry])] for row in CORRECTIONS.rows(told))
        entries.add(ENTRIES.rows(told))
    for grid in (rolls, corrections, entries):
        grid.finish()


def _figures(columns: Sequence[str], first: int, look: str = "number") -> dict[int, str]:
    """The looks of a table that starts with a name, and ends in columns of numbers."""
    return {0: "name"} | dict.fromkeys(range(first, len(columns)), look)


def _grid(book: Book, title: str, columns: Sequence[str]) -> Grid:
    looks = {at: _COLUMN_LOOKS[it] for at, it in enumerate(columns) if it in _COLUMN_LOOKS}
    status = columns.index("status") if {"time", "status"} <= set(columns) else None
    return Grid(book, title, [it.capitalize() for it in columns], looks, status)


def _table(book: Book, title: str, table: tables.Table) -> None:
    _grid(book, title, table.columns).add(table.rows).finish()


def _projects(book: Book, view: View) -> None:
    plain = tables.tallies(view)
    grid = _grid(book, "Projects", [*plain.columns[:3], "done", *plain.columns[3:]])
    for row, tally in zip(plain.rows, each_project(view), strict=True):
        grid.add([[*row[:3], tables.share_done(tally), *row[3:]]])
    book.bars(grid.sheet, 1, grid.finish().last, 3)


def _matrix(book: Book, view: View) -> Grid:
    known = factions(view)
    names = [it.name for it in view.campaign.characters.live()]
    rows = ([who, *(it.standings.get(who) for it in known)] for who in names)
    between = ([it.name, *(it.relations.get(other.name) for other in known)] for it in known)
    header = ["Character", *(it.name for it in known)]
    grid = Grid(book, "Standings", header, _figures(header, 1, "signed"))
    grid.add(row for row in (*rows, *between) if any(it is not None for it in row[1:])).finish()
    for criteria, look in ((">", "above"), ("<", "below")) if grid.last else ():
        rule = {"type": "cell", "criteria": criteria, "value": 0, "format": book.looks[look]}
        grid.sheet.conditional_format(1, 1, grid.last, len(known), rule)
    return grid


def _charted(view: View) -> list[str]:
    known = {faction for it in view.campaign.characters.live() for faction in it.standings}
    return [it.id for it in view.campaign.factions.all() if it.id in known][:_CHARTS]


def _samples(
    faction: str, trends: Trends, courses: list[Course], names: list[str]
) -> list[list[Value]]:
    values = {it.who: it.values for it in courses}
    return [
        [faction, entry, session, *(values[who][at] if who in values else None for who in names)]
        for at, (entry, session) in enumerate(zip(trends.entries, trends.sessions, strict=True))
    ]


def _chart(
    book: Book,
    title: str,
    entries: list[int],
    courses: list[Course],
    columns: list[int],
    first: int,
) -> Chart:
    """Names are given as cells: a chart would take some text for a formula. Their contents
    are given too, for viewers that do not look them up."""
    end, last = entries[-1], first + len(entries) - 1
    chart = book.workbook.add_chart({"type": "scatter", "subtype": "straight"})
    for at, (course, column) in enumerate(zip(courses, columns, strict=True)):
        # The lines differ in width and let light through, so that equal standings all show.
        width = 2 + (len(courses) - 1 - at) * min(1.5, 4 / len(courses))
        chart.add_series(
            {
                "name": [_OVER_TIME, 0, column],
                "categories": [_OVER_TIME, first, 1, last, 1],
                "values": [_OVER_TIME, first, column, last, column],
                "name_data": [course.who],
                "categories_data": entries,
                "values_data": course.values,
                "line": {"color": course.colour, "width": width, "transparency": 30},
            }
        )
    axis = {"num_font": {"color": FAINT}, "line": {"color": RULE}, "num_format": "0"}
    label = {"name": "entry", "name_font": {"color": FAINT, "bold": False}}
    chart.set_x_axis(axis | label | {"min": 0, "max": end, "label_position": "low"})
    lines = {"major_gridlines": {"visible": True, "line": {"color": RULE}}}
    is_small = max(abs(value) for it in courses for value in it.values) < 6
    chart.set_y_axis(axis | lines | ({"major_unit": 1} if is_small else {}))
    font = {"size": 12, "color": INK}
    chart.set_title({"name": [_OVER_TIME, first, 0], "data": [title], "name_font": font})
    chart.set_legend({"position": "bottom"})
    chart.set_chartarea({"border": {"color": RULE}})
    chart.set_size({"width": _CHART_WIDTH, "height": _CHART_HEIGHT})
    return chart


def _place(matrix: Grid, chart: Chart, at: int) -> None:
    """Two abreast: under a short matrix, or beside a long one."""
    row, column = (matrix.last + 2, 0) if matrix.last < 16 else (2, len(matrix.widths) + 1)
    down, across = divmod(at, 2)
    offsets = {"x_offset": across * (_CHART_WIDTH + 12), "y_offset": down * (_CHART_HEIGHT + 12)}
    matrix.sheet.insert_chart(row, column, chart, offsets | {"object_position": 3})
