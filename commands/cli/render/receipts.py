"""Printing what a write did, or would do."""

from typing import Any

from commands.cli.context import Context
from commands.cli.render.narration import INDENT, change_lines, choice_lines, entry_lines, heading
from commands.cli.render.terminal import Styled, bold, dim, paragraph, table
from commands.exposure import disclosure_lines, traces_line
from ledger.events import ChoiceOffered
from ledger.ledger import Ledger
from ledger.receipt import Receipt
from ledger.rules.forecast import Forecast
from ledger.store.revision import Revision
from projections.exposure import disclosure, traces
from projections.history.changes import describe
from projections.history.telling import Teller, Telling, event_json
from projections.state.choices import Waiting, waiting
from projections.view import View

# How many restated entries are spelt out.
_LISTED = 12


def print_receipt(
    context: Context, receipt: Receipt, footer: bool = True, brief: bool = False
) -> None:
    if brief:
        context.show([f"Written as entry {receipt.number}."])
        return
    report = _Report(context.ledger, receipt)
    context.answer(report.data, lambda: report.lines() + (report.footer() if footer else []))
    for warning in receipt.warnings:
        context.warn(warning)


class _Report:
    def __init__(self, ledger: Ledger, receipt: Receipt) -> None:
        view = View(ledger, campaign=receipt.campaign)
        self.disclosure, self.traces = disclosure(ledger, receipt), traces(ledger, receipt)
        self.view, self.receipt, self.entry = view, receipt, receipt.entry
        self.told: Telling | None = None
        if receipt.entry:
            teller = Teller(view, revision=Revision(()), sessions=False)
            self.told = teller.tell(receipt.entry, receipt.changes)

    def choices(self) -> list[Waiting]:
        outcomes = [self.entry.outcome] if self.entry else []
        if self.entry and self.entry.correction:
            outcomes += self.entry.correction.restated.values()
        offers = (
            it for outcome in outcomes for it in outcome.events if isinstance(it, ChoiceOffered)
        )
        choices = (self.view.campaign.choices.get(offer.id) for offer in offers)
        return [waiting(self.view, it) for it in choices if it and not it.finished]

    def data(self) -> dict[str, Any]:
        receipt, told = self.receipt, self.told
        data: dict[str, Any] = {
            "entry": receipt.number,
            "summary": told.summary if told else None,
            "events": [event_json(self.view, it) for it in told.events] if told else [],
            "changes": told.changes if told else [],
            "rolls": told.rolls if told else [],
            "notes": told.notes if told else [],
            "choices": self.choices(),
            "warnings": receipt.warnings,
            "repeat": receipt.repeat is not None,
            "status": receipt.repeat or ("active" if receipt.written else "preview"),
            "restated": receipt.restated,
            "conflicts": [it._asdict() for it in receipt.conflicts],
            "remarks": [it._asdict() for it in receipt.remarks],
            "revealed": [it.told.entry for it in self.disclosure.entries],
            "players_see": self.traces,
        }
        if forecast := receipt.forecast:
            outcomes = {band: describe(self.view, it) for band, it in forecast.changes.items()}
            data["roll"] = {"pool": forecast.check.describe(), "outcomes": outcomes}
            data["changes"] = describe(self.view, forecast.certain)
        return data

    def lines(self) -> list[str]:
        receipt, told = self.receipt, self.told
        if told is None:
            assert receipt.forecast is not None
            return self._forecast(receipt.forecast) + self._consequences()
        if receipt.repeat:
            return heading(f"#{told.entry}", told.summary)
        if told.targets and told.kind != "amend":
            told.summary += self._target(told.targets)
        lines = entry_lines(told, None if receipt.written else "(if)")
        if told.kind != "decision" and not told.changes:
            lines += paragraph(dim("No number changes."), INDENT)
        lines += self._consequences() + disclosure_lines(self.disclosure)
        if self.traces is not None:
            lines += traces_line(self.traces, told)
        return lines + [line for choice in self.choices() for line in choice_lines(choice)]

    def footer(self) -> list[str]:
        receipt = self.receipt
        if receipt.repeat:
            state = "" if receipt.repeat == "active" else f", since {receipt.repeat}"
            return paragraph(
                f"That key belongs to entry {receipt.number}{state}. Nothing was written."
            )
        if receipt.written:
            return []
        if receipt.conflicts:
            return paragraph(
                "Nothing was written. Settle each with --keep N or --drop N, and add --yes."
            )
        asked = self.entry.kind in ("void", "amend", "late") if self.entry else receipt.late
        return ["Nothing was written." + " Add --yes to make this correction." * asked]

    def _target(self, targets: tuple[int, ...]) -> str:
        return f": {self._summary(targets[0])}" if len(targets) == 1 else ""

    def _summary(self, number: int, new: bool = False) -> str:
        said, history = self.entry and self.entry.correction, self.view.history
        if new and said and number in said.restated:
            return self.view.say(said.restated[number].summary)
        return self.view.say(history.revision(number).outcome(history.entry(number)).summary)

    def _consequences(self) -> list[str]:
        receipt, said = self.receipt, self.entry and self.entry.correction
        fates = dict.fromkeys(receipt.restated, "restated")
        if said:
            fates |= dict.fromkeys(said.keeps, "kept") | dict.fromkeys(said.drops, "dropped")
            if self.told and self.told.kind == "amend":
                fates = {said.targets[0]: "now"} | fates
        fates |= {it.entry: "note" for it in receipt.remarks if it.entry not in fates}
        rows: list[tuple[str, str, str]] = []
        for number, fate in list(fates.items())[:_LISTED]:
            rows.append((dim(fate), f"#{number}", self._summary(number, new=True)))
            rows += [("", "", dim(it.text)) for it in receipt.remarks if it.entry == number]
        if len(fates) > _LISTED:
            rows.append(("", "", f"and {len(fates) - _LISTED:,} more; --json lists them all"))
        for conflict in receipt.conflicts:
            only = "" if conflict.can_keep else " It can only be dropped."
            rows.append(
                (Styled("conflict", fg="red"), f"#{conflict.entry}", self._summary(conflict.entry))
            )
            rows.append(("", "", conflict.reason + only))
        return table(rows, indent=INDENT)

    def _forecast(self, forecast: Forecast) -> list[str]:
        check, rows, certain = forecast.check, [], describe(self.view, forecast.certain)
        for band in reversed(check.bands):
            whole = describe(self.view, forecast.changes.get(band.key, []))
            shown = [it for it in whole if it not in certain]
            said = "; ".join(f"{it.subject}: {it.phrase}" for it in shown)
            # Some bands change no number, and only what the game remembers.
            notes = " ".join(map(self.view.say, forecast.notes.get(band.key, ())))
            said = said or notes or "nothing more"
            if shifted := forecast.shifts.get(band.key):
                said = f"counts as {check.label_of(shifted)}. {said}"
            rows.append((bold(band.label), said))
        return [
            *heading("(if)", f"This hangs on a roll, which no preview makes: {check.describe()}"),
            *change_lines(certain),
            *table(rows, indent=INDENT),
        ]
