"""Getting the good entries out of a damaged campaign or archive."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import click

from commands.cli.base import FILE, PATH, command
from commands.cli.context import SUFFIX, Context
from commands.cli.render.terminal import paragraph, table
from ledger.campaign import Campaign
from ledger.errors import BadInput, Refused
from ledger.integrity.salvage import Salvaged, Wreck
from ledger.ledger import Ledger
from ledger.store.location import Address, locate
from ledger.text.names import counted
from projections.leftovers import Leftover, leftovers

Place = Path | Address


@command("salvage", "salvage rescued.campaign")
@click.argument("path", type=FILE, required=False)
@click.option("--to", type=PATH, metavar="PATH_OR_URL", help="Where the new campaign goes.")
def salvage(context: Context, path: str | None, to: str | None) -> None:
    """Make a new campaign of all entries before the first bad one, and show the rest.

    If PATH is a file, it is the damaged campaign or archive. If not, it is where the new campaign
    goes, as for `backup`, and the campaign in use is the damaged one. That is only ever read.
    """
    source, target = _places(context, path, to)
    wreck = Wreck(source)
    if target is None or (isinstance(target, Path) and os.path.isdir(target)):
        target = _free_name(source, target)
    found = wreck.salvage(target, context.progress)
    if found.made is None:
        context.show(_rest(list(leftovers(found.rest, Campaign()))))
        raise Refused(
            f"{found.cause} A campaign starts with that entry, so none was made.",
            "Go back to a backup, or `init` a campaign and type in what can be read.",
        )
    with Ledger.open(target) as ledger:
        rest = list(leftovers(found.rest, ledger.campaign))
    data = {
        "entries": found.made.entries,
        "path": str(target),
        "source": str(source),
        "seal": str(found.made.seal),
        "cause": found.cause,
        "end_unknown": found.end_unknown,
        "rest": [it._asdict() for it in rest],
    }
    said = (
        f"{counted(found.made.entries, 'entry', 'entries')} salvaged to {target}, and verified. "
        f"{source} is as it was."
    )
    context.answer(lambda: data, lambda: _report(said, found, rest))


def _places(context: Context, path: str | None, to: str | None) -> tuple[Place, Place | None]:
    """The damaged campaign or archive, and where the new campaign goes if that was said."""
    if not path:
        return locate(context.locate()), locate(to) if to else None
    if to:
        return locate(path), locate(to)
    if not os.path.isfile(path):
        return locate(context.locate()), locate(path)
    named = context.location
    if named and not os.path.lexists(named):
        # As for `restore`.
        return Path(path), locate(named)
    if named and not (os.path.exists(named) and os.path.samefile(named, path)):
        raise BadInput(
            f"{path} already exists, and so does {named}.",
            "Say which is the damaged one, as in `downtime salvage DAMAGED --to NEW`.",
        )
    return Path(path), None


def _free_name(source: Place, folder: Path | None) -> Path:
    beside = source if isinstance(source, Path) else Path(source.campaign)
    endings = (f"-salvaged{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    names = ((folder or beside.parent) / f"{beside.stem[:50]}{it}" for it in endings)
    return next(name for name in names if not os.path.lexists(name))


def _report(said: str, found: Salvaged, rest: list[Leftover]) -> Iterator[str]:
    yield from paragraph(said)
    if found.cause:
        yield from paragraph(f"{found.cause} It and all after it are left out.")
    elif not found.end_unknown:
        yield "No entry was lost."
    yield from _rest(rest)
    if found.end_unknown:
        yield from paragraph("The damage may have taken later entries without a trace.")
    yield from paragraph("Open the new campaign with -c, or put it in the old one's place.")


def _rest(rest: list[Leftover]) -> Iterator[str]:
    if rest:
        yield "This much can be read of the rest:"
    yield from table(((f"#{it.entry}", _line(it)) for it in rest), right=[0], indent=2)


def _line(it: Leftover) -> str:
    parts = (
        it.summary,
        it.why and f'"{it.why}"',
        it.secret and "[secret]",
        it.damaged and "[damaged]",
    )
    return " ".join(part for part in parts if part)
