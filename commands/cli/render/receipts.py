"""Printing what a write did, or would do."""

from commands.cli.context import Context
from commands.cli.render.exposure import (
    audience_line,
    disclosure_lines,
    still_public_line,
    traces_line,
)
from commands.cli.render.narration import (
    INDENT,
    change_lines,
    choice_lines,
    drawn,
    entry_lines,
    heading,
)
from commands.cli.terminal import Styled, bold, dim, paragraph, table
from commands.service.follow_ups import passes_time
from commands.service.models.entries import Conflict, Telling
from commands.service.receipts import EntryReport, Unrolled
from ledger.text.names import listing

# Passing time can move every sheet. Its receipt has this many rows of changes, and of notes.
_SUMMARY = 24

TO_SAVE_IT = (
    "To save an entry that can only be dropped, put this correction and one that makes up for it "
    "in a file: `downtime correct FILE` judges them as one."
)


def how_to_settle(conflicts: list[Conflict], then: str = "", correcting: bool = True) -> str:
    if offered := next((it for it in conflicts if it.offer), None):
        ways = "--keep N or --drop N" if all(it.can_keep for it in conflicts) else "--drop N"
        return (
            f"To share the new sum, give `amend` or `void` --share {offered.entry}{then}. "
            f"Or settle each with {ways}."
        )
    lost = [it.entry for it in conflicts if not it.can_keep]
    if not lost:
        return f"Settle each with --keep N or --drop N{then}."
    only = f"{'Entry' if len(lost) == 1 else 'Entries'} {listing(lost)} can only be dropped"
    rest = " Settle the others with --keep N or --drop N." * (len(lost) < len(conflicts))
    drops = ",".join(map(str, lost))
    return f"{only}: give --drop {drops}{then}.{rest}" + f" {TO_SAVE_IT}" * correcting


def print_receipt(context: Context, report: EntryReport, footer: bool = True) -> None:
    context.answer(report, lambda: _lines(report) + (_footer(report) if footer else []))
    for warning in report.warnings:
        context.warn(warning)


def _lines(report: EntryReport) -> list[str]:
    told = report.told
    if told is None:
        assert report.forecast is not None
        return _forecast(report.forecast) + _consequences(report)
    if report.needless:
        return paragraph(f"{told.summary}.")
    if report.repeat:
        return heading(f"#{told.entry}", told.summary)
    if several := len(report.parts) > 1:
        lines = []
        for part in report.parts:
            assert part.told is not None
            lines += _entry(part.told.model_copy(update={"changes": []}), part) + _who_sees(
                part.told, part
            )
        lines += [dim("Together:"), *change_lines(told.changes)]
    else:
        lines = _entry(told, report)
    if told.kind != "decision" and not told.changes:
        lines += paragraph(dim("No number changes."), INDENT)
    lines += _consequences(report) + disclosure_lines(report.disclosure)
    lines += still_public_line(report.still_public)
    lines += [] if several else _who_sees(told, report)
    return lines + [line for choice in report.choices for line in choice_lines(choice)]


def _entry(told: Telling, report: EntryReport) -> list[str]:
    if len(told.targets) == 1 and told.kind != "amend":
        told = told.model_copy(
            update={"summary": f"{told.summary}: {report.summaries[told.targets[0]]}"}
        )
    return entry_lines(
        told, None if report.written else "(if)", _SUMMARY if passes_time(report) else None
    )


def _who_sees(told: Telling, report: EntryReport) -> list[str]:
    if report.players_see is None:
        return []
    return traces_line(report.players_see, told) + audience_line(report.audience)


def _footer(report: EntryReport) -> list[str]:
    if report.repeat:
        state = "" if report.repeat == "active" else f", since {report.repeat}"
        return paragraph(f"That key belongs to entry {report.entry}{state}. Nothing was written.")
    if report.written:
        return []
    if report.needless:
        return ["Nothing was written."]
    if report.conflicts:
        how = how_to_settle(report.conflicts, ", and add --yes")
        return paragraph(f"Nothing was written. {how}")
    return ["Nothing was written." + " Add --yes to make this correction." * report.corrects]


def _consequences(report: EntryReport) -> list[str]:
    rows: list[tuple[str, str, str]] = []
    for number, summary in report.new_summaries.items():
        rows.append((dim(report.fates[number]), f"#{number}", summary))
        rows += [("", "", dim(it.text)) for it in report.remarks if it.entry == number]
    if more := len(report.fates) - len(report.new_summaries):
        rows.append(("", "", f"and {more:,} more; --json lists them all"))
    for number, reason, can_keep, offer, _ in report.conflicts:
        rows.append((Styled("conflict", fg="red"), f"#{number}", report.summaries[number]))
        rows.append(("", "", reason + ("" if can_keep or offer else " It can only be dropped.")))
        rows += [("", "", f"{offer}?")] if offer else []
    return table(rows, indent=INDENT)


def _forecast(forecast: Unrolled) -> list[str]:
    rows = []
    for prospect in forecast.prospects.values():
        for total, changes in (prospect.by_total or {"": prospect.changes}).items():
            shown = [it for it in changes if it not in forecast.certain]
            said = "; ".join(f"{it.subject}: {drawn(it)}" for it in shown)
            # Some results change no number, and only what the game remembers.
            said = said or " ".join(prospect.notes) or "nothing more"
            if prospect.beyond:
                said = f"{said} ({prospect.beyond})"
            if prospect.counts_as:
                said = f"counts as {prospect.counts_as}. {said}"
            rows.append((bold(prospect.label + (f", on {total}" if total else "")), said))
    return [
        *heading("(if)", f"This hangs on a roll, which no preview makes: {forecast.pool}"),
        *change_lines(forecast.certain),
        *table(rows, indent=INDENT),
    ]
