from typing import Any

import click

from commands.cli.base import FILE, WriteParams, command, with_params, writing_options
from commands.cli.context import Context
from commands.cli.render.merge_report import print_merge, print_merged
from commands.cli.render.receipts import print_receipt
from commands.cli.write.dialogue import Dialogue, refuse_in_a_script


@command("merge", 'merge "long-haul (conflicted copy).campaign"')
@click.argument("other", type=FILE)
@with_params(writing_options(before=False))
def merge(context: Context, /, other: str, **params: Any) -> None:
    """Join a copy that has gone its own way: append its later entries, on their recorded dice.

    OTHER is only read. It shows what would change, and asks. Without a terminal it only shows,
    unless --yes is given. --keep and --drop go by OTHER's numbers. Merging again adds nothing, and
    one `undo` takes its entries back. Requests are carried too, and none is paid twice.
    """
    writing = WriteParams(context, params)
    refuse_in_a_script(context, not writing.yes and not writing.dry_run, "a merge")
    # The other copy may have been deleted since the key was first used.
    if repeat := context.service.repeat(writing.stamp):
        print_receipt(context, repeat)
        return
    with context.service.merging(other) as proposal:
        Dialogue(context, "Merge these?", print_merge, print_merged).carry_out(proposal, writing)
