from collections.abc import Iterator
from typing import Any

import click

from commands.cli.base import FILE, Writing, command, with_params, writing_options
from commands.cli.context import Context
from commands.cli.render.narration import INDENT, entry_lines
from commands.cli.render.receipts import print_receipt
from commands.cli.render.terminal import Styled, dim, paragraph, table
from commands.cli.write.recording import settle, unsettled
from ledger.errors import BadInput
from ledger.integrity.merge import Merged, merge_copy
from ledger.ledger import Ledger
from ledger.store.revision import Revision
from ledger.text.names import counted, listing
from projections.history.telling import Teller
from projections.view import View

# How many entries are spelt out.
_LISTED = 200


@command("merge", 'merge "long-haul (conflicted copy).campaign"')
@click.argument("other", type=FILE)
@with_params(writing_options(before=False))
def merge(context: Context, /, other: str, **params: Any) -> None:
    """Join a copy that has gone its own way: append its later entries, on their recorded dice.

    OTHER is only read. It shows what would change, and asks. Without a terminal it only shows,
    unless --yes is given. --keep and --drop go by OTHER's numbers. Merging again adds nothing, and
    one `undo` takes a merge back.
    """
    writing, ledger = Writing(context, params), context.ledger
    if context.held is not None and not writing.yes and not writing.dry_run:
        raise BadInput("A script cannot be asked about a merge.", "Add --yes to the line.")
    ledger.refresh()
    if repeat := ledger.repeat(writing.stamp):
        return print_receipt(context, repeat)
    with Ledger.open(other) as copy:

        def attempt(write: bool, head: str | None = None) -> _Report:
            found = merge_copy(ledger, copy, writing.stamp, writing.keep, writing.drop, write, head)
            return _Report(View(ledger, campaign=found.campaign), View(copy), found)

        report = attempt(writing.yes and not writing.dry_run)
        asks = context.interactive and not writing.yes and not writing.dry_run
        while asks and report.pending:
            context.show(report.lines())
            if report.found.conflicts:
                if not settle(report.found.conflicts, writing.keep, writing.drop):
                    return context.show(["Nothing was written."])
                report = attempt(False)
            elif not click.confirm("Merge these?", err=True):
                return context.show(["Nothing was written."])
            elif (report := attempt(True, report.found.head)).found.written:
                return context.show(report.footer())
            else:
                context.warn("Someone else has written meanwhile. This is how it stands now.")
        refused = writing.yes and report.found.conflicts
        context.answer(
            report.data, lambda: [*report.lines(), *([] if refused else report.footer())]
        )
    if refused:
        raise unsettled(report.found.conflicts, [])
    return None


class _Report:
    def __init__(self, view: View, theirs: View, found: Merged) -> None:
        self.view, self.theirs, self.found = view, theirs, found
        self.pending = not found.written and bool(found.steps or found.conflicts or found.dropped)
        self.numbers = [it.receipt.number for it in found.steps if found.written]

    def lines(self) -> Iterator[str]:
        found = self.found
        yield from paragraph(
            f"The copies agree up to entry {found.common}. Since then this one has "
            f"{counted(found.ours, 'entry', 'entries')}, and {found.file} has {found.theirs:,}."
        )
        teller = Teller(self.view, revision=Revision(()), sessions=False)
        for number, receipt in found.steps[:_LISTED]:
            assert receipt.entry is not None
            told = teller.tell(receipt.entry, receipt.changes)
            told.summary += f" (its entry {number})"
            yield from entry_lines(told, None if found.written else "(if)")
            for remark in (it for it in found.remarks if it.entry == number):
                yield from paragraph(Styled(remark.text, fg="yellow"), INDENT)
        if len(found.steps) > _LISTED:
            yield f"and {len(found.steps) - _LISTED:,} more; --json lists them all"
        rows: list[tuple[str, ...]] = []
        rows += [(dim("dropped"), f"its #{it}", self._summary(it)) for it in found.dropped]
        for it in found.conflicts:
            rows.append((Styled("conflict", fg="red"), f"its #{it.entry}", self._summary(it.entry)))
            rows.append(("", "", it.reason + " It can only be dropped." * (not it.can_keep)))
        yield from table(rows)

    def footer(self) -> list[str]:
        if self.found.conflicts:
            said = "Nothing was written. Settle each with --keep N or --drop N, and add --yes."
        elif self.pending:
            said = "Nothing was written. Add --yes to merge."
        elif self.numbers:
            span = listing(dict.fromkeys((f"#{self.numbers[0]}", f"#{self.numbers[-1]}")), "to")
            said = f"Merged as {span}. `downtime undo` takes the merge back."
        elif self.found.note:
            said = f"Nothing is merged. Entry {self.found.note} records what was dropped."
        else:
            said = "Nothing to merge."
        return paragraph(said)

    def data(self) -> dict[str, Any]:
        found = self.found
        return {
            "common": found.common,
            "entry": self.numbers[-1] if self.numbers else found.note,
            "entries": self.numbers,
            "status": "active" if found.written else "preview" if self.pending else "unchanged",
            "merged": [
                {"from": number, "summary": self.view.say(receipt.entry.outcome.summary)}
                for number, receipt in found.steps
                if receipt.entry
            ],
            "dropped": found.dropped,
            "conflicts": [it._asdict() for it in found.conflicts],
            "remarks": [it._asdict() for it in found.remarks],
        }

    def _summary(self, number: int) -> str:
        return self.theirs.say(self.theirs.history.entry(number).outcome.summary)
