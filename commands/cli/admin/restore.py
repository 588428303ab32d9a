import os
from pathlib import Path

import click

from commands.cli.base import FILE, command
from commands.cli.context import Context
from commands.cli.render.terminal import paragraph
from commands.cli.write.setup import new_location
from ledger.errors import BadInput
from ledger.integrity.archive import Archive
from ledger.ledger import Ledger
from ledger.text.names import counted


@command("restore", "restore long-haul.jsonl -c copy.campaign")
@click.argument("archive", type=FILE)
def restore(context: Context, archive: str) -> None:
    """Make a campaign from an archive that `export NAME.jsonl` wrote. It never overwrites.

    It goes where -c says, or else into a new file named after the campaign.
    """
    with Archive.open(Path(archive)) as source:
        location = new_location(context, source.name)
        if os.path.lexists(location):
            raise BadInput(f"{location} already exists.", "Name a new file with -c PATH.")
        found = source.restore(location, context.progress)
    # A server's address may hold a password, and the store's label never does.
    with Ledger.open(location) as ledger:
        label = ledger.store.label
    said = f"{counted(found.entries, 'entry', 'entries')} restored to {label}, and verified."
    data = {"campaign": label, "entries": found.entries, "seal": str(found.seal)}
    context.answer(lambda: data, lambda: [*paragraph(said), f"Its seal is {found.seal}"])
