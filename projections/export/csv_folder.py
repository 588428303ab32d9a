"""A folder of CSV files."""

import csv
from contextlib import ExitStack
from pathlib import Path

from ledger.store.files import FORMULA_STARTS
from projections.export.destination import destination, replaced_together
from projections.export.tables import Table, Value, all_tables
from projections.view import View


def write_csv_folder(view: View, folder: Path) -> list[Path]:
    """Replaces its own files, all or none, and leaves any others in the folder alone."""
    paths = []
    with ExitStack() as finish:
        for table in all_tables(view):
            paths.append(folder / f"{table.name}.csv")
            _write(table, finish.enter_context(destination(view.history, paths[-1])))
        with replaced_together(paths):
            finish.close()
    return paths


def _write(table: Table, path: Path) -> None:
    # Excel needs the byte-order mark to take the file for UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_as_text, table.columns))
        writer.writerows(map(_as_text, row) for row in table.rows)


def _as_text(value: Value) -> Value:
    """An apostrophe of the text's own gets one too where a reader could take it for ours."""
    if isinstance(value, str) and value.lstrip("'").startswith(FORMULA_STARTS):
        return f"'{value}"
    return value
