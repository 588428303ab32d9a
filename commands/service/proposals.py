"""What can be asked of the ledger. Each can be previewed, and then committed."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, Self, TypeVar

from commands.service.actor import Actor
from commands.service.receipts import EntryReport, entry_report
from commands.service.reports import Report
from ledger.errors import Refused
from ledger.events import RollMade
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.receipt import Receipt, Remark
from ledger.text.names import fold
from projections.exposure import check_reveals_something

R_co = TypeVar("R_co", bound=Report, covariant=True)


class WriteTerms(NamedTuple):
    """Who asks and why, and how conflicts are settled."""

    stamp: Stamp
    keep: Collection[int] = ()
    drop: Collection[int] = ()


class Proposal(ABC, Generic[R_co]):
    """Only the service calls these methods, once it has checked who is asking."""

    @abstractmethod
    def preview(self, ledger: Ledger, terms: WriteTerms) -> R_co:
        """Takes no lock, and makes no roll."""

    @abstractmethod
    def commit(self, ledger: Ledger, terms: WriteTerms, head: str | None) -> R_co:
        """Raises Overtaken if `head` is given, and is not the newest entry's hash."""

    def after(self, report: Report) -> Self:
        """What to propose next, when that report's commit has met conflicts."""
        return self

    def made_by(self, actor: Actor) -> Self:
        """With whatever depends on who is asking."""
        return self


class OneEntry(Proposal[EntryReport]):
    @abstractmethod
    def attempt(self, ledger: Ledger, terms: WriteTerms, dry_run: bool) -> Receipt: ...

    def preview(self, ledger: Ledger, terms: WriteTerms) -> EntryReport:
        return entry_report(ledger, self.attempt(ledger, terms, dry_run=True))

    def commit(self, ledger: Ledger, terms: WriteTerms, head: str | None) -> EntryReport:
        with ledger.writing(head=head):
            receipt = self.attempt(ledger, terms, dry_run=False)
        return entry_report(ledger, receipt)


@dataclass(frozen=True)
class Record(OneEntry):
    """A decision, such as `do heal` or `reveal`. With `before`, it is a late entry."""

    command: str
    fields: Mapping[str, object] = field(default_factory=dict)
    # An entry's number, or a point such as period:2.
    before: int | str | None = None
    # Of a late entry: what an earlier try has rolled, so that settling a conflict is no new roll.
    rolls: Mapping[str, RollMade] = field(default_factory=dict)

    def attempt(self, ledger: Ledger, terms: WriteTerms, dry_run: bool) -> Receipt:
        stamp, keep, drop = terms
        if self.command == "reveal":
            check_reveals_something(ledger, self.fields.get("entry"))
        if self.before is None:
            return ledger.decide(self.command, self.fields, stamp, dry_run=dry_run)
        from commands.service.late_entries import anchor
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


@dataclass(frozen=True)
class Void(OneEntry):
    entry: int

    def attempt(self, ledger: Ledger, terms: WriteTerms, dry_run: bool) -> Receipt:
        from ledger.corrections import plan

        stamp, keep, drop = terms
        return ledger.correct(plan.Void(self.entry), stamp, keep=keep, drop=drop, dry_run=dry_run)


@dataclass(frozen=True)
class Amend(OneEntry):
    entry: int
    fields: Mapping[str, object]

    def attempt(self, ledger: Ledger, terms: WriteTerms, dry_run: bool) -> Receipt:
        from ledger.corrections import plan

        stamp, keep, drop = terms
        amend = plan.Amend(self.entry, self.fields)
        return ledger.correct(amend, stamp, keep=keep, drop=drop, dry_run=dry_run)


@dataclass(frozen=True)
class Undo(OneEntry):
    """A member cannot see what others are writing meanwhile, so must name an entry of theirs."""

    # The entry that is meant. If undo would take back another, it is refused.
    entry: int | None = None
    member: str | None = None

    def made_by(self, actor: Actor) -> Self:
        return replace(self, member=actor.name if actor.signed_in else None)

    def attempt(self, ledger: Ledger, terms: WriteTerms, dry_run: bool) -> Receipt:
        if self.entry is not None or self.member:
            planned = ledger.undo(terms.stamp, dry_run=True)
            if not planned.repeat:
                assert planned.entry is not None
                assert planned.entry.correction is not None
                self._require_meant(ledger, planned.entry.correction.targets)
        return ledger.undo(terms.stamp, dry_run=dry_run)

    def _require_meant(self, ledger: Ledger, targets: tuple[int, ...]) -> None:
        newest = ledger.history.entry(targets[-1])
        if self.entry is None and fold(newest.writer) != fold(self.member or ""):
            raise Refused(
                f"The entry to undo is {newest.number}, which {newest.writer} wrote.",
                "It is undone only if you name it. Void an older entry of your own.",
                "anothers-entry",
                entry=newest.number,
            )
        if self.entry is not None and self.entry not in targets:
            raise Refused(
                f"The entry to undo is {newest.number}, not {self.entry}.",
                "Undo takes back the newest entry that is not yet undone. Void an older one.",
                "not-newest",
                entry=newest.number,
            )


@dataclass(frozen=True)
class Redo(OneEntry):
    def attempt(self, ledger: Ledger, terms: WriteTerms, dry_run: bool) -> Receipt:
        return ledger.redo(terms.stamp, dry_run=dry_run)
