"""The workbook's first sheet: how things stand, and where to find the rest."""

from collections.abc import Sequence

from ledger.text.names import listing
from projections.export.caption import caption
from projections.export.tables import Value, share_done
from projections.export.worksheets import Book
from projections.state.sheets import Sheet, party_sheet, sheets
from projections.state.shop import shop
from projections.state.status import status
from projections.view import View

CONTENTS = {
    "Characters": "A row for each, and a column for each stat",
    "Holdings": "Belongings and conditions",
    "Projects": "Every project and clock, finished ones too",
    "Contributions": "Who put how much into each project",
    "Factions": "Groups and people that the crew deals with",
    "Standings": "Characters by factions, with a chart for each faction",
    "Standings over time": "The numbers behind those charts",
    "Threads": "Complications, debts and hooks",
    "Schedules": "What falls due as time passes",
    "Rolls": "Every roll, and who made it",
    "Corrections": "What was voided, amended, undone or entered late",
    "Log": "One entry a row. Times are in UTC",
    "Change history": "One change a row, ready for a pivot table",
}
_WIDTHS = (44, 16, 18, 68)
# More than this is left to the sheet that has them all.
_LISTED = 15


def write_overview(book: Book, view: View) -> None:
    now, page = status(view), _Page(book)
    book.put(page.sheet, 0, 0, now.name, "title")
    book.put(page.sheet, 1, 0, caption(view), "remark")
    copy = "The players' copy: no secrets." if view.visibility.public else "The GM's copy."
    if player := view.viewer.name:
        copy = f"{player}'s copy: only the secrets that {player} may see."
    book.put(page.sheet, 2, 0, copy, "remark")

    budget = view.rules.game.budget
    crew = [
        (
            it.name + " (NPC)" * it.npc + " (away)" * it.away,
            it.player,
            getattr(it, f"{budget}_left"),
            _at_a_glance(it),
        )
        for it in filter(None, [*sheets(view), party_sheet(view)])
        if not it.retired
    ]
    page.block(["Character", "Player", f"{budget.capitalize()} left", "Sheet"], crew)
    tallies = [
        (
            it.name,
            f"{'?' if it.progress is None else f'{it.progress:,}'} of {it.target:,}",
            share_done(it),
            listing(f"{who} {share:,}" for who, share in it.contributions.items()),
        )
        for it in now.projects
    ]
    rows = page.block(["Open project", "Progress", "Done", "Put in by"], tallies)
    book.bars(page.sheet, rows.start, rows.stop - 1, 2)
    hooks = [(it.text, it.who, it.entry, "secret" if it.secret else it.kind) for it in now.threads]
    page.block(["Open thread", "Hangs over", "From entry", "Kind"], hooks)

    contents = CONTENTS | ({"Shop": "What is on sale, and at what price"} if shop(view) else {})
    page.header(["In this workbook", "", "", ""])
    for title, about in contents.items():
        page.row += 1
        page.sheet.write_url(page.row, 0, f"internal:'{title}'!A1", book.looks["link"], title)
        book.put(page.sheet, page.row, 1, about, "line")
        for column in (2, 3):
            book.put(page.sheet, page.row, column, None)


def _at_a_glance(sheet: Sheet) -> str:
    return "\n".join(f"{heading}: {' · '.join(items)}" for heading, items in sheet.layout.items())


class _Page:
    def __init__(self, book: Book) -> None:
        self.book, self.sheet, self.row = book, book.sheet("Overview"), 2
        self.sheet.set_row(0, 34)
        self.sheet.set_portrait()
        for column, width in enumerate(_WIDTHS):
            self.sheet.set_column(column, column, width)

    def header(self, headings: Sequence[str]) -> None:
        self.row += 2
        self.sheet.set_row(self.row, 22)
        for column, heading in enumerate(headings):
            self.book.put(
                self.sheet, self.row, column, heading, "figures" if column == 2 else "header"
            )

    def block(self, headings: Sequence[str], rows: Sequence[Sequence[Value]]) -> range:
        """Returns the rows that it filled. An empty block is left out."""
        if not rows:
            return range(0)
        self.header(headings)
        filled = range(self.row + 1, self.row + 1 + min(len(rows), _LISTED))
        for self.row, row in zip(filled, rows, strict=False):
            for column, value in enumerate(row):
                self.book.put(self.sheet, self.row, column, value, "" if column else "name")
            self.book.fit(self.sheet, self.row, zip(row, _WIDTHS, strict=True))
        if len(rows) > _LISTED:
            self.row += 1
            self.book.put(self.sheet, self.row, 0, f"and {len(rows) - _LISTED:,} more", "remark")
        return filled
