"""Printing what an import did, or would do."""

from collections.abc import Callable, Iterator
from typing import Any

from commands.cli.context import Context
from commands.cli.render.narration import change_lines, entry_lines, heading
from commands.cli.render.terminal import dim, paragraph
from ledger.events import ChoiceOffered
from ledger.imports.batch import Step
from ledger.imports.problems import BadRows
from ledger.imports.running import Result
from ledger.store.revision import Revision
from ledger.text.names import counted, listing
from projections.history.changes import describe
from projections.history.telling import Teller, Telling, event_json
from projections.view import View

# How many entries are spelt out.
_LISTED = 200


def print_import(
    context: Context, result: Result, footer: bool = True, seen: Result | None = None
) -> None:
    """What a preview has shown for certain, in `seen`, is not shown again."""
    report = _Report(View(context.ledger, campaign=result.campaign), result)
    if seen:
        rows = {step.spot for step in seen.batch.steps if not step.certain}
        news = [step for step in result.batch.steps if step.spot in rows]
        return context.show([*report.entries(news), *report.footer()])
    context.answer(report.data, lambda: [*report.lines(), *(report.footer() if footer else [])])
    for warning in report.warnings:
        context.warn(warning)
    return None


def problems_json(error: BadRows) -> Callable[[], dict[str, Any]]:
    problems = [
        {**it.spot._asdict(), "reason": it.message, "hint": it.hint} for it in error.problems
    ]
    return lambda: {"entry": None, "error": error.message, "hint": error.hint, "problems": problems}


class _Report:
    def __init__(self, view: View, result: Result) -> None:
        self.view, self.result, self.batch = view, result, result.batch
        self.teller = Teller(view, revision=Revision(()), sessions=False)
        entries = (step.receipt.entry for step in self.batch.steps if result.written)
        self.written = [entry for entry in entries if entry]
        own = (f"{step.spot}: {it}" for step in self.batch.steps for it in step.receipt.warnings)
        self.warnings = [*self.batch.warnings, *(it[0].upper() + it[1:] for it in own)]

    def tell(self, step: Step) -> Telling:
        assert step.receipt.entry is not None
        return self.teller.tell(step.receipt.entry, step.receipt.changes)

    def lines(self) -> Iterator[str]:
        batch = self.batch
        for remark in batch.remarks:
            yield from paragraph(dim(remark))
        yield from self.entries(batch.steps)
        if batch.known:
            what = counted(len(batch.known), "row" if batch.known[0].row else "pilot")
            yield from paragraph(f"Already in the ledger: {what}.")
        if batch.voided:
            spots = listing(f"{spot} (entry {entry})" for spot, entry in batch.voided)
            yield from paragraph(
                f"Left out, as imported before and then voided: {spots}. Add --voided to bring "
                f"{'it' if len(batch.voided) == 1 else 'them'} back."
            )

    def entries(self, steps: list[Step]) -> Iterator[str]:
        for step in steps[:_LISTED]:
            row = f"Row {step.spot.row}: " if step.spot.row else ""
            if step.certain:
                told = self.tell(step)
                told.summary = row + told.summary
                yield from entry_lines(told, None if self.result.written else "(if)")
            else:
                yield from heading("(if)", row + _uncertain(step))
                yield from change_lines(describe(self.view, step.receipt.changes))
        if len(steps) > _LISTED:
            lister = "`downtime log --all`" if self.result.written else "--json"
            yield from paragraph(f"and {len(steps) - _LISTED:,} more; {lister} lists them all")

    def footer(self) -> list[str]:
        count = counted(len(self.batch.steps), "entry", "entries")
        if not self.batch.steps:
            return ["Nothing to import."]
        if not self.written:
            return paragraph(f"That would be {count}. Nothing was written. Add --yes to import.")
        first, last = self.written[0].number, self.written[-1].number
        span = f"#{first}" if first == last else f"#{first} to #{last}"
        text = f"Imported as {count}, {span}. `downtime undo` takes the import back."
        events = (event for entry in self.written for event in entry.outcome.events)
        if waiting := sum(isinstance(it, ChoiceOffered) for it in events):
            text += f" `downtime status` has {counted(waiting, 'choice')} waiting."
        return paragraph(text)

    def data(self) -> dict[str, Any]:
        batch, view = self.batch, self.view
        rows = [self._row(step) for step in batch.steps]
        numbers = [entry.number for entry in self.written]
        return {
            "entry": numbers[-1] if numbers else None,
            "entries": numbers,
            "status": "active" if numbers else "preview" if rows else "unchanged",
            "repeat": False,
            "events": [event for row in rows for event in row.pop("events")],
            "changes": describe(view, self.result.changes),
            "restated": sorted({it for step in batch.steps for it in step.receipt.restated}),
            "conflicts": [],
            "rows": rows,
            "known": [it._asdict() for it in batch.known],
            "voided": [{**spot._asdict(), "entry": entry} for spot, entry in batch.voided],
            "notes": batch.remarks,
            "warnings": self.warnings,
        }

    def _row(self, step: Step) -> dict[str, Any]:
        told = self.tell(step)
        return {
            **step.spot._asdict(),
            "entry": told.entry if self.result.written else None,
            "summary": told.summary if step.certain else _uncertain(step),
            "events": [event_json(self.view, it) for it in told.events if step.certain],
            "rolls": told.rolls if step.certain else [],
            "changes": told.changes,
        }


def _uncertain(step: Step) -> str:
    if step.pools:
        return f"{step.title}, which hangs on a roll: {step.pools[0]}"
    return f"{step.title}, which hangs on the rolls above"
