from functools import partial

import click

from commands.cli.base import FILE, command
from commands.cli.context import Context, author
from commands.cli.terminal import paragraph
from commands.cli.write.setup import new_location
from commands.service import Actor, Service
from ledger.text.names import counted


@command("restore", "restore long-haul.jsonl -c copy.campaign")
@click.argument("archive", type=FILE)
def restore(context: Context, archive: str) -> None:
    """Make a campaign from an archive that `export NAME.jsonl` wrote. It never overwrites.

    It goes where -c says, or else into a new file named after the campaign.
    """
    where = partial(new_location, context)
    found = Service.restore(archive, where, actor=Actor(author()), progress=context.progress)
    entries = counted(found.entries, "entry", "entries")
    said = f"{entries} restored to {found.campaign}, and verified."
    context.answer(found, lambda: [*paragraph(said), f"Its seal is {found.seal}"])
