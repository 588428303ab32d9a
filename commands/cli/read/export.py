from pathlib import Path

import click

from commands.cli.base import PATH, command
from commands.cli.context import Context
from commands.cli.read.viewpoints import reads
from commands.cli.terminal import paragraph
from commands.service.exports import Exported
from commands.service.local_use import using_cores
from commands.service.views import Viewpoint
from ledger.text.names import counted, listing

# Endings that ask for one file, of a kind that is not written.
_OTHER_FORMATS = (".csv", ".tsv", ".xls", ".xlsm", ".ods", ".json", ".pdf", ".txt", ".docx", ".zip")


@command("export", "export players.html")
@click.argument("path", type=PATH)
@click.option("--gm", is_flag=True, help="The GM's copy, with every secret.")
@reads
def export(context: Context, viewpoint: Viewpoint, path: str, gm: bool) -> None:
    """Write the campaign out. The end of PATH says in what form.

    \b
      NAME.xlsx    a workbook
      NAME.html    one page for the players
      NAME.jsonl   the complete archive, which `restore` reads
      any other    a folder of CSV files

    All but the archive leave the secrets out, unless --gm or --as is given.
    """
    with using_cores():
        found = context.service.export(path, gm=gm, **viewpoint)
    context.answer(found, lambda: paragraph(_report(found) + _omissions(found)))
    if found.form == "csv" and Path(path).suffix.lower() in (".md", ".markdown"):
        context.warn(
            f"{path} is a folder of CSV files, not Markdown. "
            "`downtime recap` prints Markdown for the group's chat."
        )
    elif found.form == "csv" and Path(path).suffix.lower() in _OTHER_FORMATS:
        context.warn(f"{path} is a folder of CSV files. One file ends in .xlsx, .html or .jsonl.")
    if found.shows_secrets:
        context.warn("The page shows secrets. Leave out --gm for one to post to the players.")
    if found.cut:
        context.warn(
            f"{counted(found.cut, 'text is', 'texts are')} too long for a cell, and cut where it "
            "says so. The page and the CSV files hold any length."
        )


def _omissions(found: Exported) -> str:
    if not found.left_out or not any(found.left_out):
        return ""
    entries, clocks, stats = found.left_out
    parts = [
        entries and counted(entries, "secret entry", "secret entries"),
        clocks and f"the progress of {counted(clocks, 'project')}",
        stats and counted(stats, "private stat"),
    ]
    return f" It leaves out {listing(filter(None, parts))}; --gm makes a copy with everything."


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
    copy = whose if found.screened else ", with any secrets"
    return f"Wrote {', '.join(Path(it).name for it in found.files)} in {found.path}{copy}."
