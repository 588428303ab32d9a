"""Showing that history is what it was, and keeping it safe."""

from datetime import datetime
from itertools import count
from pathlib import Path

import click

from commands.cli.base import PATH, command
from commands.cli.context import SUFFIX, Context
from commands.cli.render.terminal import Styled, paragraph
from ledger.errors import BadInput
from ledger.integrity import backup
from ledger.integrity.seal import Seal
from ledger.integrity.verify import check_chain, verify
from ledger.store.files import make_folder
from ledger.store.location import locate
from ledger.text.names import counted, slug


@command("verify", "verify --seal seal-31-…")
@click.option("--seal", metavar="SEAL", help="Also check history against a seal made earlier.")
def run_verify(context: Context, seal: str | None) -> None:
    """Check the chain, the numbering, the caches, and that both readings of history agree."""
    sealed = None if seal is None else Seal.parse(seal)
    context.ledger.refresh()
    context.ledger.store.check_file()
    found = verify(context.ledger.history, sealed)
    said = (
        f"Sound: {counted(found.entries, 'entry', 'entries')}, "
        f"{counted(found.corrections, 'correction')} among them. The chain is whole, the caches "
        "match a full replay, and both readings of history end in the same state."
    )
    lines = paragraph(Styled(said, fg="green"))
    if sealed:
        lines += paragraph(f"The seal holds: entries 1 to {sealed.entry} are as they were.")
    context.answer(lambda: {"ok": True, **found._asdict(), "seal": str(found.seal)}, lambda: lines)


@command("seal", "seal")
def run_seal(context: Context) -> None:
    """Print a token that fixes history up to now. Paste it where the whole group can see it."""
    context.ledger.refresh()
    history = context.ledger.history
    check_chain(history)
    seal = Seal.of(history.head, history.head_hash)
    context.answer(lambda: {"entry": seal.entry, "seal": str(seal)}, lambda: [str(seal)])


@command("rebuild", "rebuild")
def run_rebuild(context: Context) -> None:
    """Drop the snapshots and the index, and remake them from history."""
    ledger = context.ledger
    with ledger.store.locked():
        ledger.refresh()
        backup.rebuild(ledger.history)
    entries = ledger.history.head
    said = f"The caches are remade from {counted(entries, 'entry', 'entries')}."
    context.answer(lambda: {"entries": entries}, lambda: [said])


@command("backup", "backup")
@click.argument("path", type=PATH, required=False)
def run_backup(context: Context, path: str | None) -> None:
    """Make a whole, verified copy, even while others write. It never overwrites.

    PATH is a new file, a folder or a PostgreSQL URL. Without it, the copy goes into backups/.
    """
    ledger = context.ledger
    ledger.refresh()
    target = locate(path or "backups")
    if isinstance(target, Path) and (not path or target.is_dir() or path.endswith(("/", "\\"))):
        own = ledger.store.path
        target = _free_name(target, own.stem if own else slug(ledger.campaign.settings.name))
    found = backup.backup(ledger.history, target)
    said = f"{counted(found.entries, 'entry', 'entries')} copied to {target}, and verified."
    data = {"path": str(target), "entries": found.entries, "seal": str(found.seal)}
    context.answer(lambda: data, lambda: paragraph(said))


def _free_name(folder: Path, stem: str) -> Path:
    try:
        make_folder(folder)
    except OSError as error:
        raise BadInput(
            f"Cannot make the folder {folder}: {error.strerror}.", "Give another path."
        ) from error
    stem = f"{stem[:50]}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (folder / f"{stem}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(name for name in names if not name.exists())
