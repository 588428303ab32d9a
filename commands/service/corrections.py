"""Several corrections as one proposal, and the report of what came of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import computed_field

from commands.service.late_entries import anchor
from commands.service.proposals import Amend, Proposal, Record, Void, WriteTerms
from commands.service.receipts import EntryReport, entry_report
from commands.service.reports import Report
from ledger.corrections import plan
from ledger.errors import BadInput, DowntimeError
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.messages.parts import command, field
from ledger.receipt import Receipt
from projections.exposure import traces
from projections.results import Result

MOST_PARTS = 200


class Part(NamedTuple):
    correction: Void | Amend | Record
    # What it sets here holds for this part alone. The rest comes from the whole's stamp.
    stamp: Stamp = Stamp()
    # What errors call it, such as "ruling.txt, line 3".
    label: str = ""


class PartMade(Result):
    entry: int | None
    summary: str | None


class TogetherReport(EntryReport):
    """As of the last part's entry, with the changes and consequences of them all."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def entries(self) -> list[int]:
        return [part.entry for part in self.parts if part.entry]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> str:
        return "; ".join(part.summary or "" for part in self.parts)

    @computed_field(alias="parts")  # type: ignore[prop-decorator]
    @property
    def parts_made(self) -> list[PartMade]:
        return [PartMade(entry=part.entry, summary=part.summary) for part in self.parts]


@dataclass(frozen=True)
class Together(Proposal[EntryReport]):
    """Voids, amends and late entries. Only the conflicts of their end result count."""

    parts: Sequence[Part]

    def __post_init__(self) -> None:
        if not 1 <= len(self.parts) <= MOST_PARTS:
            raise BadInput(
                f"From 1 to {MOST_PARTS} corrections can be judged together, "
                f"and these are {len(self.parts):,}.",
                f"Make those that stand alone with {command('run')}.",
                "too-many-corrections",
                limit=MOST_PARTS,
            )

    def preview(self, ledger: Ledger, terms: WriteTerms) -> EntryReport:
        if len(self.parts) == 1:
            return self._alone(ledger, terms, dry_run=True)
        receipt = self._attempt(ledger, terms, dry_run=True)
        return _unwritten(ledger, receipt)

    def commit(self, ledger: Ledger, terms: WriteTerms, head: str | None) -> EntryReport:
        with ledger.writing(head=head):
            if len(self.parts) == 1:
                return self._alone(ledger, terms, dry_run=False)
            receipt = self._attempt(ledger, terms, dry_run=False)
            return _report(ledger, receipt) if receipt.written else _unwritten(ledger, receipt)

    def after(self, report: Report) -> "Together":
        return Together([it._replace(correction=it.correction.after(report)) for it in self.parts])

    def _alone(self, ledger: Ledger, terms: WriteTerms, dry_run: bool) -> EntryReport:
        """One part is an ordinary correction, which may roll."""
        terms = terms._replace(stamp=self._stamps(terms.stamp)[0])
        try:
            _request(ledger, self.parts[0])
            receipt = self.parts[0].correction.attempt(ledger, terms, dry_run)
        except DowntimeError as error:
            raise self._blamed(error, 0) from None
        report = entry_report(ledger, receipt)
        return _whole(report, [report])

    def _attempt(self, ledger: Ledger, terms: WriteTerms, dry_run: bool) -> Receipt:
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


def with_offer(proposal: Proposal[Report], entry: int, fields: Mapping[str, object]) -> Together:
    """The correction, judged together with the amend that one of its conflicts offers."""
    if isinstance(proposal, Together):
        parts = proposal.parts
    elif isinstance(proposal, Void | Amend | Record):
        parts = [Part(proposal)]
    else:
        raise BadInput(
            "Only a void, an amend or a late entry can be judged together with another.",
            f"Amend entry {entry} first.",
            "not-a-correction",
        )
    return Together([*parts, Part(Amend(entry, fields), label=f"Entry {entry}")])


def _request(ledger: Ledger, part: Part) -> plan.Request:
    correction = part.correction
    if isinstance(correction, Void):
        return plan.Void(correction.entry)
    if isinstance(correction, Amend):
        return plan.Amend(correction.entry, correction.fields)
    if correction.before is None:
        raise BadInput(
            f"{command(correction.command)} is no correction.",
            f"Say where it belongs with {field('before', 'N')}, or record it afterwards.",
            "not-a-correction",
        )
    return plan.Insert(
        anchor(ledger, correction.before, correction.command, correction.fields),
        correction.command,
        correction.fields,
    )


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
    whole = TogetherReport(**dict(last))
    whole.parts = parts
    whole.events = [event for it in parts for event in it.events]
    whole.offers = [offer for it in parts for offer in it.offers]
    whole.choices = [choice for it in parts for choice in it.choices]
    if secret := next((it for it in parts if it.players_see is not None), None):
        whole.players_see, whole.audience = secret.players_see, secret.audience
    return whole
