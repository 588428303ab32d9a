"""Choosing an export's form by its path. Each form's writer is imported only when asked for."""

from functools import partial
from pathlib import Path

from commands.service.copies import Exported
from commands.service.viewing import Viewpoint
from ledger.errors import BadInput
from ledger.ledger import Ledger
from ledger.store.location import locate
from ledger.text.names import listing
from projections.export.destination import destination
from projections.export.omissions import omissions
from projections.view import View


def is_archive(path: str | Path) -> bool:
    return _suffix(path) == ".jsonl"


def archive(ledger: Ledger, path: str, viewpoint: Viewpoint) -> Exported:
    from ledger.integrity.archive import write_archive
    from ledger.integrity.copied_requests import read_requests

    given = {
        "--at": viewpoint.get("at") is not None,
        "--as-recorded": viewpoint.get("as_recorded"),
        "--public": viewpoint.get("public"),
        "--as": viewpoint.get("as_player") is not None,
    }
    if options := [option for option, is_given in given.items() if is_given]:
        raise BadInput(
            f"An archive is always whole, secrets too, so it cannot take {listing(options, 'or')}.",
            "Leave that out, or export a workbook, a page or CSV files.",
        )
    requests = read_requests(ledger)
    with destination(ledger.history, Path(path)) as scratch, scratch.open("wb") as file:
        seal = write_archive(ledger.history, file, requests)
    return Exported("archive", path, [path], seal=seal)


def of_view(view: View, path: str, for_gm: bool) -> Exported:
    """With `for_gm`, it says how much the view leaves out."""
    suffix = _suffix(path)
    exported = partial(
        Exported,
        screened=view.visibility.public,
        player=view.viewer.name,
        left_out=omissions(view) if for_gm else None,
    )
    if suffix == ".xlsx":
        from projections.export.workbook import write_workbook

        with destination(view.history, Path(path)) as scratch:
            cut = write_workbook(view, scratch)
        return exported("workbook", path, [path], cut=cut)
    if suffix in (".html", ".htm"):
        from projections.export.page import write_page

        with destination(view.history, Path(path)) as scratch:
            shows_secrets = write_page(view, scratch)
        return exported("page", path, [path], shows_secrets=shows_secrets)
    from projections.export.csv_folder import write_csv_folder

    return exported("csv", path, [str(it) for it in write_csv_folder(view, Path(path))])


def _suffix(path: str | Path) -> str:
    if not str(path).strip():
        raise BadInput("The path is empty.", "Give a file or a folder, such as crew.xlsx.")
    if not isinstance(locate(path), Path):
        raise BadInput(
            "An export goes to a file or a folder, not to a server.",
            "`downtime backup URL` copies the campaign there.",
        )
    return Path(path).suffix.lower()
