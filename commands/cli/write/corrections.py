from typing import Any

import click

from commands.cli.base import ENTRY, WORD, WriteParams, command, with_params, writing_options
from commands.cli.context import Context
from commands.cli.render.receipts import print_receipt
from commands.cli.terminal import safe
from commands.cli.write.dialogue import Dialogue
from commands.cli.write.recording import correct, write_at_once
from commands.service.corrections import with_offer
from commands.service.proposals import Amend, Proposal, Redo, Undo, Void
from commands.service.receipts import EntryReport
from ledger.errors import BadInput
from ledger.messages import parts
from ledger.text.names import fold, listing


class _Undoing(Dialogue[EntryReport]):
    def __init__(self, context: Context, author: str) -> None:
        super().__init__(context, "", print_receipt, self._conclude)
        self._author = fold(author)

    def agrees(self, preview: EntryReport) -> bool:
        others = [it for it in preview.authors if fold(it) != self._author]
        self.question = safe(f"{listing(others)} wrote this. Take it back?") if others else ""
        return not others or super().agrees(preview)

    def _conclude(self, context: Context, report: EntryReport, _: EntryReport) -> None:
        context.show([f"Written as entry {report.entry}."])


@command("undo", "undo")
@with_params(writing_options(before=False, settles=False))
def undo(context: Context, /, **params: Any) -> None:
    """Take back the newest entry that is not yet undone, or a whole import, merge or `correct`.

    It acts at once, and the entry stays in the log. `redo` puts it back. On a terminal it asks
    before taking back another author's entry, unless --yes is given.
    """
    writing = WriteParams(context, params)
    if context.interactive and not writing.yes and not writing.dry_run:
        _Undoing(context, writing.stamp.by).carry_out(Undo(), writing)
    else:
        write_at_once(context, Undo(), writing)


@command("redo", "redo")
@with_params(writing_options(before=False, settles=False))
def redo(context: Context, /, **params: Any) -> None:
    """Put back what `undo` took, if nothing else has been written since."""
    write_at_once(context, Redo(), WriteParams(context, params))


_share_option = click.option(
    "--share",
    type=ENTRY,
    multiple=True,
    metavar="N",
    help="Settle a conflict: the split in entry N shares the new sum.",
)


def _correct(context: Context, proposal: Proposal[EntryReport], params: dict[str, Any]) -> None:
    shares = sorted(set(params.pop("share")))
    writing = WriteParams(context, params)
    for number in shares:
        found = context.service.preview(
            proposal, writing.stamp, keep=writing.keep, drop=writing.drop
        )
        offered = {it.entry: it.amend for it in found.conflicts if it.amend}
        if number not in offered:
            raise BadInput(
                f"Entry {number} has no new sum to share.",
                f"Leave out {parts.field('share')} to see the conflicts, and what each offers.",
                "nothing-offered",
                entry=number,
            )
        proposal = with_offer(proposal, number, offered[number])
    correct(context, proposal, writing)


@command("void", 'void 14 --why "that roll was Odo\'s"')
@click.argument("entry", type=ENTRY)
@_share_option
@with_params(writing_options(before=False))
def void(context: Context, /, entry: int, **params: Any) -> None:
    """Strike out an entry of any age, and restate what follows from it.

    It shows what would change, and asks. Without a terminal it only shows, unless --yes is given.
    """
    _correct(context, Void(entry), params)


@command("amend", 'amend 4 result=failure --why "misread the dice"')
@click.argument("entry", type=ENTRY)
@click.argument("fields", type=WORD, nargs=-1, required=True, metavar="FIELD=VALUE...")
@_share_option
@with_params(writing_options(before=False))
def amend(context: Context, /, entry: int, fields: tuple[str, ...], **params: Any) -> None:
    """Change an entry of any age, and restate what follows from it.

    FIELD is an option or argument of the original command, or a stat that it set; `show` lists
    them. An empty VALUE clears it. Dice are never rolled again.

    It shows what would change, and asks. Without a terminal it only shows, unless --yes is given.
    """
    _correct(context, amendment(entry, fields), params)


def amendment(entry: int, fields: tuple[str, ...]) -> Amend:
    for field in fields:
        if "=" not in field:
            raise BadInput(
                f'"{parts.own_text(field)}" is not FIELD=VALUE.',
                f"Write it as in result=failure. "
                f"{parts.command('show', {'entry': entry})} lists the fields.",
                "not-a-pair",
            )
    return Amend(entry, dict(it.split("=", 1) for it in fields))


# So that `--result failure` gets the error above, which says how to write it.
amend.ignore_unknown_options = True
