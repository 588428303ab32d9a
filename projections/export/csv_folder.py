"""A folder of CSV files."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ledger.store.files import FORMULA_STARTS
from projections.export.destination import destination, replaced_together
from projections.export.journals import CHANGES, ENTRIES, Rows, once_through
from projections.export.tables import Table, Value, further_tables, usual_tables
from projections.view import View

Write = Callable[[Sequence[Value]], None]
_SUSPECT = frozenset((*FORMULA_STARTS, "'"))


def write_csv_folder(view: View, folder: Path) -> list[Path]:
    """Replaces its own files, all or none, and leaves any others in the folder alone."""
    paths = []
    with ExitStack() as finish:

        def scratch(name: str) -> Path:
            paths.append(folder / f"{name}.csv")
            return finish.enter_context(destination(view.history, paths[-1]))

        for table in usual_tables(view):
            _write(table, scratch(table.name))
        _write_journals(view, scratch("history"), scratch("changes"))
        for table in further_tables(view):
            _write(table, scratch(table.name))
        with replaced_together(paths):
            finish.close()
    return paths


def _write(table: Table, path: Path) -> None:
    with _writing(path, table.columns) as write:
        for row in table.rows:
            write(row)


def _write_journals(view: View, history: Path, changes: Path) -> None:
    rows = Rows(view, "no", time_as_text=True)
    with _writing(history, ENTRIES) as write_entry, _writing(changes, CHANGES) as write_change:
        for told, logged, replayed in once_through(view):
            rows.turn_to(told)
            if logged:
                write_entry(rows.entry())
            if replayed:
                for row in rows.changes():
                    write_change(row)


@contextmanager
def _writing(path: Path, columns: Sequence[str]) -> Iterator[Write]:
    with path.open("w", encoding="utf-8", newline="") as file:
        # Excel needs the byte-order mark to take the file for UTF-8. The codec that would add
        # it is written in Python, and costs a call for each row.
        file.write("\ufeff")
        writerow = csv.writer(file).writerow

        def write(row: Sequence[Value]) -> None:
            writerow([_as_text(it) if type(it) is str and it[:1] in _SUSPECT else it for it in row])

        write(columns)
        yield write


def _as_text(text: str) -> str:
    """An apostrophe of the text's own gets one too where a reader could take it for ours."""
    return f"'{text}" if text.lstrip("'").startswith(FORMULA_STARTS) else text
