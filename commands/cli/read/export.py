"""Each format's writer is imported only when it is asked for."""

from pathlib import Path

import click

from commands.cli.base import PATH, command, reading_options, with_params
from commands.cli.context import Context
from commands.cli.render.terminal import paragraph
from ledger.errors import BadInput
from ledger.store.location import locate
from ledger.text.names import counted, listing
from projections.export.destination import destination
from projections.view import View


@command("export", "export players.html --public")
@click.argument("path", type=PATH)
@with_params(reading_options())
def export(context: Context, path: str, at: str | None, as_recorded: bool, public: bool) -> None:
    """Write the campaign out. The end of PATH says in what form.

    \b
      NAME.xlsx    a workbook
      NAME.html    one page for the players; add --public to leave out secrets
      NAME.jsonl   the complete archive, which `restore` reads
      any other    a folder of CSV files
    """
    if not path.strip():
        raise BadInput("The path is empty.", "Give a file or a folder, such as crew.xlsx.")
    if not isinstance(locate(path), Path):
        raise BadInput(
            "An export goes to a file or a folder, not to a server.",
            "`downtime backup URL` copies the campaign there.",
        )
    suffix = Path(path).suffix.lower()
    if suffix == ".jsonl":
        given = {"--at": at is not None, "--as-recorded": as_recorded, "--public": public}
        return _archive(context, path, [option for option, is_given in given.items() if is_given])
    view = View(context.ledger, at, as_recorded=as_recorded, public=public)
    return {".xlsx": _workbook, ".html": _page}.get(suffix, _folder)(context, view, path)


def _workbook(context: Context, view: View, path: str) -> None:
    from projections.export.workbook import write_workbook

    with destination(view.history, Path(path)) as scratch:
        write_workbook(view, scratch)
    copy = "without secrets" if view.visibility.public else "with any secrets"
    said = f"Wrote {path}: a workbook for Excel or LibreOffice, {copy}."
    context.answer(lambda: {"path": path, "files": [path]}, lambda: paragraph(said))


def _page(context: Context, view: View, path: str) -> None:
    from projections.export.page import write_page

    with destination(view.history, Path(path)) as scratch:
        has_secrets = write_page(view, scratch)
    said = f"Wrote {path}: one page, which opens in any browser and works offline."
    context.answer(lambda: {"path": path, "files": [path]}, lambda: paragraph(said))
    if has_secrets:
        context.warn("The page shows secrets. Add --public for one to post to the players.")


def _archive(context: Context, path: str, options: list[str]) -> None:
    from ledger.integrity.archive import write_archive

    if options:
        raise BadInput(
            f"An archive is always whole, secrets too, so it cannot take {listing(options, 'or')}.",
            "Leave that out, or export a workbook, a page or CSV files.",
        )
    context.ledger.refresh()
    history = context.ledger.history
    with destination(history, Path(path)) as scratch, scratch.open("wb") as file:
        seal = write_archive(history, file)
    said = (
        f"Wrote {path}: the whole campaign, {counted(seal.entry, 'entry', 'entries')}, with any "
        "secrets. `downtime restore` makes a campaign of it."
    )
    data = {"path": path, "files": [path], "entries": seal.entry, "seal": str(seal)}
    context.answer(lambda: data, lambda: paragraph(said))


def _folder(context: Context, view: View, path: str) -> None:
    from projections.export.csv_folder import write_csv_folder

    files = write_csv_folder(view, Path(path))
    said = f"Wrote {', '.join(it.name for it in files)} in {path}."
    context.answer(
        lambda: {"path": path, "files": [str(it) for it in files]}, lambda: paragraph(said)
    )
