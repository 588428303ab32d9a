"""Showing that history is what it was, and keeping it safe."""

import click

from commands.cli.base import PATH, command
from commands.cli.context import Context
from commands.cli.terminal import Styled, paragraph
from commands.service.local_use import using_cores
from ledger.text.names import counted


@command("verify", "verify --seal seal-31-…")
@click.option("--seal", metavar="SEAL", help="Also check history against a seal made earlier.")
def run_verify(context: Context, seal: str | None) -> None:
    """Check the chain, the numbering, the caches, and that both readings of history agree."""
    with using_cores():
        found = context.service.verify(seal)
    said = (
        f"Sound: {counted(found.entries, 'entry', 'entries')}, "
        f"{counted(found.corrections, 'correction')} among them. The chain is whole, the caches "
        "match a full replay, and both readings of history end in the same state."
    )
    lines = paragraph(Styled(said, fg="green"))
    if found.sealed:
        lines += paragraph(f"The seal holds: entries 1 to {found.sealed.entry} are as they were.")
    context.answer(found, lambda: lines)


@command("seal", "seal")
def run_seal(context: Context) -> None:
    """Print a token that fixes history up to now. Paste it where the whole group can see it."""
    found = context.service.seal()
    context.answer(found, lambda: [found.seal])


@command("rebuild", "rebuild")
def run_rebuild(context: Context) -> None:
    """Drop the snapshots and the index, and remake them from history."""
    found = context.service.rebuild()
    said = f"The caches are remade from {counted(found.entries, 'entry', 'entries')}."
    context.answer(found, lambda: [said])


@command("backup", "backup")
@click.argument("path", type=PATH, required=False)
def run_backup(context: Context, path: str | None) -> None:
    """Make a whole, verified copy, even while others write. It never overwrites.

    PATH is a new file, a folder or a PostgreSQL URL. Without it, the copy goes into backups/.
    """
    found = context.service.backup(path)
    said = f"{counted(found.entries, 'entry', 'entries')} copied to {found.path}, and verified."
    context.answer(found, lambda: paragraph(said))
