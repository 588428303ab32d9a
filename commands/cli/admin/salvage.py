"""Getting the good entries out of a damaged campaign or archive."""

import os
from collections.abc import Iterator
from pathlib import Path

import click

from commands.cli.base import FILE, PATH, command
from commands.cli.context import Context, author
from commands.cli.terminal import paragraph, table
from commands.service import Actor, Service
from commands.service.copies import NothingSalvaged, Rescued
from commands.service.models.copies import Leftover
from ledger.errors import BadInput
from ledger.messages import parts
from ledger.text.names import counted, listing


@command("salvage", "salvage rescued.campaign")
@click.argument("path", type=FILE, required=False)
@click.option("--to", type=PATH, metavar="PATH_OR_URL", help="Where the new campaign goes.")
def salvage(context: Context, path: str | None, to: str | None) -> None:
    """Make a new campaign of all entries before the first bad one, and show the rest.

    If PATH is a file, it is the damaged campaign or archive. If not, it is where the new campaign
    goes, as for `backup`, and the campaign in use is the damaged one. That is only ever read.
    """
    source, target = _places(context, path, to)
    try:
        found = Service.salvage(source, target, actor=Actor(author()), progress=context.progress)
    except NothingSalvaged as error:
        context.show(_rest(error.rest))
        raise
    context.answer(found, lambda: _report(found))


def _places(context: Context, path: str | None, to: str | None) -> tuple[str | Path, str | None]:
    """The damaged campaign or archive, and where the new campaign goes if that was said."""
    if not path:
        return context.locate(), to or None
    if to:
        return path, to
    if not os.path.isfile(path):
        return context.locate(), path
    named = context.location
    if named and not os.path.lexists(named):
        # As for `restore`.
        return Path(path), named
    if named and not (os.path.exists(named) and os.path.samefile(named, path)):
        raise BadInput(
            f"{path} already exists, and so does {named}.",
            "Say which is the damaged one, as in "
            f"{parts.command('salvage', {'path': 'DAMAGED'}, to='NEW')}.",
            "both-exist",
        )
    return Path(path), None


def _report(found: Rescued) -> Iterator[str]:
    yield from paragraph(
        f"{counted(found.entries, 'entry', 'entries')} salvaged to {found.path}, and verified. "
        f"{found.source} is as it was."
    )
    if found.cause:
        yield from paragraph(f"{found.cause} It and all after it are left out.")
    elif not found.end_unknown:
        yield "No entry was lost."
    yield from _rest(found.rest)
    if found.end_unknown:
        yield from paragraph("The damage may have taken later entries without a trace.")
    for said in _requests(found):
        yield from paragraph(said)
    yield from paragraph("Open the new campaign with -c, or put it in the old one's place.")


def _requests(found: Rescued) -> Iterator[str]:
    requests = found.requests
    if requests.carried:
        yield f"{counted(requests.carried, 'request')} carried over."
    if requests.reopened:
        yield f"Waiting again, as the approved entry is lost: request {listing(requests.reopened)}."
    if requests.left_out:
        yield f"Damaged, or about what is lost, and left out: request {listing(requests.left_out)}."
    if requests.end_unknown:
        yield "Requests may have been lost without a trace."


def _rest(rest: list[Leftover]) -> Iterator[str]:
    if rest:
        yield "This much can be read of the rest:"
    yield from table(((f"#{it.entry}", _line(it)) for it in rest), right=[0], indent=2)


def _line(lost: Leftover) -> str:
    parts = (
        lost.summary,
        lost.why and f'"{lost.why}"',
        lost.secret and "[secret]",
        lost.damaged and "[damaged]",
    )
    return " ".join(part for part in parts if part)
