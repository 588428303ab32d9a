"""The questions that come before a correction, a reveal, an import or a merge."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

import click

from commands.cli.base import WriteParams
from commands.cli.context import Context
from commands.cli.render.receipts import TO_SAVE_IT, how_to_settle, print_receipt
from commands.cli.terminal import paragraph
from commands.service.corrections import with_offer
from commands.service.models.entries import Conflict
from commands.service.proposals import Proposal
from commands.service.receipts import EntryReport
from commands.service.reports import Report
from ledger.errors import BadInput, Refused
from ledger.text.names import counted, listing

R = TypeVar("R", bound=Report)


class _Ways(click.types.StringParamType):
    """A word, or its first letters."""

    name = "way"

    def __init__(self, ways: list[str]) -> None:
        self.ways = ways

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        typed = value.strip().lower()
        way = next((it for it in self.ways if typed and it.startswith(typed)), None)
        return way or self.fail(f"Type {listing(self.ways, 'or')}, or the first letter.")


@dataclass
class Dialogue(Generic[R]):
    context: Context
    question: str
    # Prints a report, with or without its last line, which says what was written.
    show: Callable[[Context, R, bool], None]
    # Prints what a written report adds to the preview that was agreed to.
    conclude: Callable[[Context, R, R], None]
    asks_on_stderr: bool = True
    _agreed: R | None = None
    # The conflict whose offer has been taken up.
    _taken: Conflict | None = None

    def carry_out(self, proposal: Proposal[R], writing: WriteParams) -> R | EntryReport | None:
        """Asks on a terminal. Elsewhere it only previews, unless --yes is given."""
        context, service, stamp = self.context, self.context.service, writing.stamp
        keep, drop = writing.keep, writing.drop
        if context.interactive and not writing.yes and not writing.dry_run:
            report = service.commit_if_agreed(proposal, self, stamp, keep=keep, drop=drop)
        elif writing.yes and not writing.dry_run:
            report = service.commit(proposal, stamp, keep=keep, drop=drop)
        else:
            report = service.preview(proposal, stamp, keep=keep, drop=drop)
        if (taken := self._taken) and taken.amend:
            self._taken = None
            both = with_offer(proposal, taken.entry, taken.amend)
            return self.carry_out(cast(Proposal[R], both), writing)
        if report is None:
            context.show(["Nothing was written."])
        elif report.written and self._agreed:
            if isinstance(report, EntryReport) and len(written := report.parts) > 1:
                context.show([f"Written as entries {written[0].entry} to {written[-1].entry}."])
            else:
                self.conclude(context, cast(R, report), self._agreed)
        elif report.conflicts and writing.yes:
            self._print(report, footer=False)
            raise _unsettled(report)
        else:
            self._print(report, footer=True)
        return report

    def agrees(self, preview: R | EntryReport) -> bool:
        self._print(preview, footer=False)
        self._agreed = cast(R, preview)
        return click.confirm(self.question, err=self.asks_on_stderr)

    def settle(self, preview: R | EntryReport) -> dict[int, bool] | None:
        self._print(preview, footer=False)
        kept = {}
        if isinstance(preview, EntryReport) and not all(it.can_keep for it in preview.conflicts):
            self.context.show(paragraph(TO_SAVE_IT))
        for conflict in preview.conflicts:
            ways = ["keep", "drop", "quit"] if conflict.can_keep else ["drop", "quit"]
            if conflict.offer and isinstance(preview, EntryReport):
                ways.insert(0, "share")
            way = click.prompt(
                f"Entry {conflict.entry} ({', '.join(ways)})", type=_Ways(ways), err=True
            )
            if way == "share":
                self._taken = conflict
            if way in ("share", "quit"):
                return None
            kept[conflict.entry] = way == "keep"
        return kept

    def _print(self, report: R | EntryReport, footer: bool) -> None:
        if report.moved:
            self.context.warn("Someone else has written meanwhile. This is how it stands now.")
        if isinstance(report, EntryReport):
            print_receipt(self.context, report, footer)
        else:
            self.show(self.context, report, footer)


def refuse_in_a_script(context: Context, would_ask: bool, what: str) -> None:
    if context.held is not None and would_ask:
        raise BadInput(
            f"A script cannot be asked about {what}.",
            "Add --yes to the line.",
            "cannot-ask",
            field="yes",
        )


def refuse_stray_settling(context: Context, writing: WriteParams) -> None:
    if writing.before is None and (writing.keep or writing.drop) and not context.defaults:
        raise BadInput(
            "--keep and --drop settle a correction's conflicts.",
            "Add --before N.",
            "nothing-to-settle",
            field="before",
        )


def _unsettled(report: Report) -> Refused:
    entries = [conflict.entry for conflict in report.conflicts]
    hint = how_to_settle(report.conflicts, correcting=isinstance(report, EntryReport))
    rolled = report.rolled if isinstance(report, EntryReport) else []
    if faces := [str(face) for roll in rolled for face in roll.faces]:
        hint += f" The roll has been made, so add --dice {','.join(faces)} too."
    return Refused(
        f"Nothing was written: {counted(len(entries), 'conflict')} to settle "
        f"({'entry' if len(entries) == 1 else 'entries'} {listing(entries)}).",
        hint,
        "conflicts",
        entries=entries,
    )
