"""Several corrections as one proposal, and the report of what came of them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from commands.service.placing import anchor
from commands.service.proposals import Amend, Proposal, Record, Terms, Void
from commands.service.receipts import EntryReport, entry_report
from commands.service.reports import Report
from ledger.corrections import plan
from ledger.errors import BadInput, DowntimeError
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.receipt import Receipt
from projections.exposure import traces

MOST_PARTS = 200


class Part(NamedTuple):
    correction: Void | Amend | Record
    # What it sets here holds for this part alone. The rest comes from the whole's stamp.
    stamp: Stamp = Stamp()
    # What errors call it, such as "ruling.txt, line 3".
    label: str = ""


@dataclass(kw_only=True)
class TogetherReport(EntryReport):
    """As of the last part's entry, with the changes and consequences of them all."""

    @property
    def entries(self) -> list[int]:
        return [it.entry for it in self.parts if it.entry]

    @property
    def summary(self) -> str:
        return "; ".join(it.summary or "" for it in self.parts)

    def as_json(self) -> dict[str, object]:
        parts = [{"entry": it.entry, "summary": it.summary} for it in self.parts]
        return super().as_json() | {"entries": self.entries, "parts": parts}


@dataclass(frozen=True)
class Together(Proposal[EntryReport]):
    """Voids, amends and late entries. Only the conflicts of their end result count."""

    parts: Sequence[Part]

    def __post_init__(self) -> None:
        if not 1 <= len(self.parts) <= MOST_PARTS:
            raise BadInput(
                f"From 1 to {MOST_PARTS} corrections can be judged together, "
                f"and these are {len(self.parts):,}.",
                "Make those that stand alone with `downtime run`.",
            )

    def preview(self, ledger: Ledger, terms: Terms) -> EntryReport:
        if len(self.parts) == 1:
            return self._alone(ledger, terms, dry_run=True)
        receipt = self._attempt(ledger, terms, dry_run=True)
        return _unwritten(ledger, receipt)

    def commit(self, ledger: Ledger, terms: Terms, head: str | None) -> EntryReport:
        with ledger.writing(head=head):
            if len(self.parts) == 1:
                return self._alone(ledger, terms, dry_run=False)
            receipt = self._attempt(ledger, terms, dry_run=False)
            return _report(ledger, receipt) if receipt.written else _unwritten(ledger, receipt)

    def after(self, report: Report) -> "Together":
        return Together([it._replace(correction=it.correction.after(report)) for it in self.parts])

    def _alone(self, ledger: Ledger, terms: Terms, dry_run: bool) -> EntryReport:
        """One part is an ordinary correction, which may roll."""
        terms = terms._replace(stamp=self._stamps(terms.stamp)[0])
        try:
            _request(ledger, self.parts[0])
            receipt = self.parts[0].correction.attempt(ledger, terms, dry_run)
        except DowntimeError as error:
            raise self._blamed(error, 0) from None
        report = entry_report(ledger, receipt)
        return _whole(report, [report])

    def _attempt(self, ledger: Ledger, terms: Terms, dry_run: bool) -> Receipt:
        requests: list[plan.Request] = []
        try:
            for part in self.parts:
                requests.append(_request(ledger, part))
            return ledger.correct_together(
                list(zip(requests, self._stamps(terms.stamp), strict=True)),
                keep=terms.keep,
                drop=terms.drop,
                dry_run=dry_run,
            )
        except DowntimeError as error:
            at = error.data.get("part", len(requests))
            raise self._blamed(error, at if isinstance(at, int) else len(requests)) from None

    def _stamps(self, whole: Stamp) -> list[Stamp]:
        stamps = []
        for part in self.parts:
            own = part.stamp.model_dump(exclude_unset=True)
            if own.get("secret"):
                # A part that is for the GM alone is not shown to the whole's players.
                own.setdefault("seen_by", ())
            stamps.append(whole.model_copy(update=own))
            if stamps[-1].key == whole.key:
                whole = whole.model_copy(update={"key": None})
        return stamps

    def _blamed(self, error: DowntimeError, at: int) -> DowntimeError:
        if at < len(self.parts):
            label = self.parts[at].label or f"Part {at + 1}"
            error.cause = f"{label}: {error.cause}\nNothing was written."
            error.data["part"] = at
        return error


def _request(ledger: Ledger, part: Part) -> plan.Request:
    it = part.correction
    if isinstance(it, Void):
        return plan.Void(it.entry)
    if isinstance(it, Amend):
        return plan.Amend(it.entry, it.fields)
    if it.before is None:
        raise BadInput(
            f"This `{it.command}` is no correction.",
            "Say where it belongs with --before N, or record it afterwards.",
        )
    return plan.Insert(anchor(ledger, it.before, it.command, it.fields), it.command, it.fields)


def _unwritten(ledger: Ledger, receipt: Receipt) -> EntryReport:
    """Told in a rehearsal, since each part may speak of entries that the others would make."""
    head = ledger.history.head_hash
    with ledger.rehearsal(refresh=False):
        ledger.enter(lambda _: replace(receipt, conflicts=[]))
        report = _report(ledger, receipt)
    report.head = head
    return report


def _report(ledger: Ledger, receipt: Receipt) -> EntryReport:
    campaign, written = receipt.campaign, receipt.written
    parts = [entry_report(ledger, Receipt(it, campaign, written=written)) for it in receipt.earlier]
    last = entry_report(ledger, receipt)
    parts.append(last)
    for part, entry in zip(parts, receipt.entries, strict=True):
        if part.players_see is not None:
            part.players_see = traces(ledger, Receipt(entry, campaign, receipt.changes))
    return _whole(last, parts)


def _whole(last: EntryReport, parts: list[EntryReport]) -> TogetherReport:
    whole = TogetherReport(**{it.name: getattr(last, it.name) for it in fields(last)})
    whole.parts = parts
    whole.events = [event for it in parts for event in it.events]
    whole.offers = [offer for it in parts for offer in it.offers]
    whole.choices = [choice for it in parts for choice in it.choices]
    if secret := next((it for it in parts if it.players_see is not None), None):
        whole.players_see, whole.audience = secret.players_see, secret.audience
    return whole
