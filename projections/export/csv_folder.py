"""A folder of CSV files."""

import csv
from contextlib import ExitStack, suppress
from pathlib import Path

from ledger.errors import BadInput
from ledger.files import written_whole
from projections.export.tables import Table, Value, all_tables
from projections.view import View

# A spreadsheet reads a cell that starts with one of these as a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv_folder(view: View, folder: Path) -> list[Path]:
    """Replaces its own files once all are written, and leaves any others in the folder alone."""
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            f"Cannot make the folder {folder}: {error.strerror}.", "Choose another path."
        ) from error
    paths = []
    try:
        with ExitStack() as finish:
            for table in all_tables(view):
                paths.append(folder / f"{table.name}.csv")
                refuse_campaign_file(view, paths[-1])
                _write(table, finish.enter_context(written_whole(paths[-1])))
    except BaseException:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise
    return paths


def refuse_campaign_file(view: View, path: Path) -> None:
    own = view.history.store.path
    if own and path.exists() and path.samefile(own):
        raise BadInput(f"{path} is the campaign itself.", "Export to another path.")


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
