"""What can be asked of the ledger. Each can be previewed, and then committed."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import field, replace
from typing import Generic, NamedTuple, Self, TypeVar

from commands.service.receipts import EntryReport, entry_report
from commands.service.reports import Report
from ledger.events import RollMade
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.plain import frozen
from ledger.receipt import Receipt, Remark

R_co = TypeVar("R_co", bound=Report, covariant=True)


class Terms(NamedTuple):
    """Who asks and why, and how conflicts are settled."""

    stamp: Stamp
    keep: Collection[int] = ()
    drop: Collection[int] = ()


class Proposal(ABC, Generic[R_co]):
    """Only the service calls these methods, once it has checked who is asking."""

    @abstractmethod
    def preview(self, ledger: Ledger, terms: Terms) -> R_co:
        """Takes no lock, and makes no roll."""

    @abstractmethod
    def commit(self, ledger: Ledger, terms: Terms, head: str | None) -> R_co:
        """Raises Overtaken if `head` is given, and is not the newest entry's hash."""

    def after(self, report: Report) -> Self:
        """What to propose next, when that report's commit has met conflicts."""
        return self


class OneEntry(Proposal[EntryReport]):
    @abstractmethod
    def attempt(self, ledger: Ledger, terms: Terms, dry_run: bool) -> Receipt: ...

    def preview(self, ledger: Ledger, terms: Terms) -> EntryReport:
        return entry_report(ledger, self.attempt(ledger, terms, dry_run=True))

    def commit(self, ledger: Ledger, terms: Terms, head: str | None) -> EntryReport:
        with ledger.writing(head=head):
            receipt = self.attempt(ledger, terms, dry_run=False)
        return entry_report(ledger, receipt)


@frozen
class Record(OneEntry):
    """A decision, such as `do heal` or `reveal`. With `before`, it is a late entry."""

    command: str
    fields: Mapping[str, object] = field(default_factory=dict)
    # An entry's number, or a point such as period:2.
    before: int | str | None = None
    # Of a late entry: what an earlier try has rolled, so that settling a conflict is no new roll.
    rolls: Mapping[str, RollMade] = field(default_factory=dict)

    def attempt(self, ledger: Ledger, terms: Terms, dry_run: bool) -> Receipt:
        stamp, keep, drop = terms
        if self.before is None:
            return ledger.decide(self.command, self.fields, stamp, dry_run=dry_run)
        from commands.service.placing import anchor
        from ledger.corrections import plan

        before = anchor(ledger, self.before, self.command, self.fields)
        late = plan.Insert(before, self.command, self.fields, self.rolls)
        receipt = ledger.correct(late, stamp, keep=keep, drop=drop, dry_run=dry_run)
        if before != self.before and not receipt.repeat:
            receipt.remarks.insert(0, Remark(before, "The late entry goes just before this one."))
        return receipt

    def after(self, report: Report) -> Self:
        if isinstance(report, EntryReport) and report.rolled:
            return replace(self, rolls={roll.role: roll for roll in report.rolled})
        return self


@frozen
class Void(OneEntry):
    entry: int

    def attempt(self, ledger: Ledger, terms: Terms, dry_run: bool) -> Receipt:
        from ledger.corrections import plan

        stamp, keep, drop = terms
        return ledger.correct(plan.Void(self.entry), stamp, keep=keep, drop=drop, dry_run=dry_run)


@frozen
class Amend(OneEntry):
    entry: int
    fields: Mapping[str, object]

    def attempt(self, ledger: Ledger, terms: Terms, dry_run: bool) -> Receipt:
        from ledger.corrections import plan

        stamp, keep, drop = terms
        amend = plan.Amend(self.entry, self.fields)
        return ledger.correct(amend, stamp, keep=keep, drop=drop, dry_run=dry_run)


@frozen
class Undo(OneEntry):
    def attempt(self, ledger: Ledger, terms: Terms, dry_run: bool) -> Receipt:
        return ledger.undo(terms.stamp, dry_run=dry_run)


@frozen
class Redo(OneEntry):
    def attempt(self, ledger: Ledger, terms: Terms, dry_run: bool) -> Receipt:
        return ledger.redo(terms.stamp, dry_run=dry_run)
