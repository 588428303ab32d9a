from pathlib import Path

import click

from commands.cli.base import PATH, command
from commands.cli.context import Context
from commands.cli.read.options import reads
from commands.cli.terminal import paragraph
from commands.service.copies import Exported
from commands.service.results import as_json
from commands.service.viewing import Viewpoint
from ledger.text.names import counted


@command("export", "export players.html --public")
@click.argument("path", type=PATH)
@reads
def export(context: Context, viewpoint: Viewpoint, path: str) -> None:
    """Write the campaign out. The end of PATH says in what form.

    \b
      NAME.xlsx    a workbook
      NAME.html    one page for the players; add --public to leave out secrets
      NAME.jsonl   the complete archive, which `restore` reads
      any other    a folder of CSV files
    """
    from ledger.store.stretches import using_cores

    with using_cores():
        found = context.service.export(path, **viewpoint)
    context.answer(lambda: as_json(found), lambda: paragraph(_report(found)))
    if found.form == "csv" and Path(path).suffix.lower() in (".md", ".markdown"):
        context.warn(
            f"{path} is a folder of CSV files, not Markdown. "
            "`downtime recap` prints Markdown for the group's chat."
        )
    if found.shows_secrets:
        context.warn("The page shows secrets. Add --public for one to post to the players.")


def _report(found: Exported) -> str:
    whose = f", as {found.player} sees it" if found.player else ""
    if found.seal:
        return (
            f"Wrote {found.path}: the whole campaign, "
            f"{counted(found.seal.entry, 'entry', 'entries')}, with any secrets. "
            "`downtime restore` makes a campaign of it."
        )
    if found.form == "workbook":
        copy = whose or (", without secrets" if found.screened else ", with any secrets")
        return f"Wrote {found.path}: a workbook for Excel or LibreOffice{copy}."
    if found.form == "page":
        return f"Wrote {found.path}: one page{whose}, which opens in any browser and works offline."
    return f"Wrote {', '.join(Path(it).name for it in found.files)} in {found.path}{whose}."
