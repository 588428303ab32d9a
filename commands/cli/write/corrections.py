from typing import Any

import click

from commands.cli.base import ENTRY, WORD, Writing, command, with_params, writing_options
from commands.cli.context import Context
from commands.cli.write.recording import correct, write_at_once
from commands.service.proposals import Amend, Redo, Undo, Void
from ledger.errors import BadInput


@command("undo", "undo")
@with_params(writing_options(before=False, settles=False))
def undo(context: Context, /, **params: Any) -> None:
    """Take back the newest entry that is not yet undone, or a whole import.

    It acts at once, and the entry stays in the log. `redo` puts it back.
    """
    write_at_once(context, Undo(), Writing(context, params))


@command("redo", "redo")
@with_params(writing_options(before=False, settles=False))
def redo(context: Context, /, **params: Any) -> None:
    """Put back what `undo` took, if nothing else has been written since."""
    write_at_once(context, Redo(), Writing(context, params))


@command("void", 'void 14 --why "that roll was Odo\'s"')
@click.argument("entry", type=ENTRY)
@with_params(writing_options(before=False))
def void(context: Context, /, entry: int, **params: Any) -> None:
    """Strike out an entry of any age, and restate what follows from it.

    It shows what would change, and asks. Without a terminal it only shows, unless --yes is given.
    """
    correct(context, Void(entry), Writing(context, params))


@command("amend", 'amend 4 result=failure --why "misread the dice"')
@click.argument("entry", type=ENTRY)
@click.argument("fields", type=WORD, nargs=-1, required=True, metavar="FIELD=VALUE...")
@with_params(writing_options(before=False))
def amend(context: Context, /, entry: int, fields: tuple[str, ...], **params: Any) -> None:
    """Change an entry of any age, and restate what follows from it.

    FIELD is an option or argument of the original command, or a stat that it set; `show` lists
    them. An empty VALUE clears it. Dice are never rolled again.

    It shows what would change, and asks. Without a terminal it only shows, unless --yes is given.
    """
    for field in fields:
        if "=" not in field:
            raise BadInput(
                f'"{field}" is not FIELD=VALUE.',
                f"Write it as in result=failure. `downtime show {entry}` lists the fields.",
            )
    correct(
        context, Amend(entry, dict(it.split("=", 1) for it in fields)), Writing(context, params)
    )


# So that `--result failure` gets the error above, which says how to write it.
amend.ignore_unknown_options = True
