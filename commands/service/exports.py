"""Choosing an export's form by its path. Each form's writer is imported only when asked for."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Unpack

from pydantic import PlainSerializer

from commands.service.actor import Actor
from commands.service.permissions import require_gm
from commands.service.reports import Sparse, Unlisted
from commands.service.views import Viewpoint, view_for
from ledger.errors import BadInput
from ledger.integrity.seal import Seal
from ledger.ledger import Ledger
from ledger.messages.parts import command, field
from ledger.store.location import locate
from ledger.text.names import listing
from projections.export.destination import destination
from projections.export.omissions import Omissions, omissions
from projections.view import View


class Exported(Sparse):
    form: Unlisted[Literal["workbook", "page", "archive", "csv"]]
    path: str
    files: list[str]
    # Whether it is the public's or a player's view, and if a player's, whose.
    screened: Unlisted[bool] = False
    player: Unlisted[str | None] = None
    # Of a page: whether it shows secrets that are the GM's to keep.
    shows_secrets: Unlisted[bool] = False
    # Of an archive.
    entries: int | None = None
    seal: Annotated[Seal, PlainSerializer(str, return_type=str)] | None = None
    # Only a GM is told.
    left_out: Annotated[Omissions, PlainSerializer(sum, return_type=int)] | None = None
    # Of a workbook: how many texts were too long for a cell.
    cut: Unlisted[int] = 0


def export(
    ledger: Ledger,
    actor: Actor,
    path: str | Path,
    *,
    gm: bool = False,
    **viewpoint: Unpack[Viewpoint],
) -> Exported:
    """The end of the path says in what form. An archive is whole. Any other holds no secret,
    unless it is the GM's copy, by `gm`, or one player's."""
    if _suffix(path) == ".jsonl":
        require_gm(actor, "export the archive, which holds every secret")
        return _archive(ledger, str(path), viewpoint)
    as_player = viewpoint.get("as_player") is not None
    if gm:
        require_gm(actor, "export the secrets")
        if as_player or viewpoint.get("public"):
            other = field("as" if as_player else "public")
            raise BadInput(
                f"{field('gm')} holds every secret, and {other} does not.",
                "Give one of them.",
                "two-views",
            )
    elif not as_player:
        viewpoint["public"] = True
    return _of_view(view_for(ledger, actor, **viewpoint), str(path), actor.gm)


def _archive(ledger: Ledger, path: str, viewpoint: Viewpoint) -> Exported:
    from ledger.integrity.archive import write_archive
    from ledger.integrity.copied_requests import read_requests

    given = {
        "at": viewpoint.get("at") is not None,
        "as_recorded": viewpoint.get("as_recorded"),
        "public": viewpoint.get("public"),
        "as": viewpoint.get("as_player") is not None,
    }
    if options := [field(option) for option, is_given in given.items() if is_given]:
        raise BadInput(
            f"An archive is always whole, secrets too, so it cannot take {listing(options, 'or')}.",
            "Leave that out, or export a workbook, a page or CSV files.",
            "archive-is-whole",
        )
    requests = read_requests(ledger)
    with destination(ledger.history, Path(path)) as scratch, scratch.open("wb") as file:
        seal = write_archive(ledger.history, file, requests)
    return Exported(form="archive", path=path, files=[path], entries=seal.entry, seal=seal)


def _of_view(view: View, path: str, for_gm: bool) -> Exported:
    """With `for_gm`, it says how much the view leaves out."""
    suffix = _suffix(path)
    exported = partial(
        Exported,
        path=path,
        screened=view.screened,
        player=view.viewer.name,
        left_out=omissions(view) if for_gm else None,
    )
    if suffix == ".xlsx":
        from projections.export.workbook import write_workbook

        with destination(view.history, Path(path)) as scratch:
            cut = write_workbook(view, scratch)
        return exported(form="workbook", files=[path], cut=cut)
    if suffix in (".html", ".htm"):
        from projections.export.page import write_page

        with destination(view.history, Path(path)) as scratch:
            shows_secrets = write_page(view, scratch)
        return exported(form="page", files=[path], shows_secrets=shows_secrets)
    from projections.export.csv_folder import write_csv_folder

    return exported(form="csv", files=[str(it) for it in write_csv_folder(view, Path(path))])


def _suffix(path: str | Path) -> str:
    if not str(path).strip():
        raise BadInput(
            "The path is empty.", "Give a file or a folder, such as crew.xlsx.", "empty-path"
        )
    if not isinstance(locate(path), Path):
        raise BadInput(
            "An export goes to a file or a folder, not to a server.",
            f"{command('backup', {'location': 'URL'})} copies the campaign there.",
            "not-a-file",
        )
    return Path(path).suffix.lower()
