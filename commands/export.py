from pathlib import Path

import click

from commands.base import WORD, command, reads
from commands.desk import Desk
from commands.terminal import paragraph
from projections.export.csv_folder import write_csv_folder
from projections.view import View


@command("export", "export spreadsheets")
@click.argument("path", type=WORD)
@reads
def export(desk: Desk, view: View, path: str) -> None:
    """Write a folder of CSV files."""
    files = write_csv_folder(view, Path(path))
    said = f"Wrote {', '.join(it.name for it in files)} in {path}."
    desk.answer(lambda: {"path": path, "files": [str(it) for it in files]}, lambda: paragraph(said))
