"""Previewing, settling and committing: the one way in which anything is written."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from commands.service.base import UseCases
from commands.service.proposals import Amend, Proposal, Record, Redo, Terms, Undo, Void
from commands.service.receipts import EntryReport, entry_report
from commands.service.reports import Report
from ledger.campaign import origin
from ledger.engine.resolve import validated
from ledger.events.entry import Stamp
from ledger.ledger import Ledger, Overtaken, Stamped
from ledger.text.names import fold

if TYPE_CHECKING:
    from commands.service.importing import Importing, Source
    from commands.service.merging import Merging

R = TypeVar("R", bound=Report)
R_contra = TypeVar("R_contra", bound=Report, contravariant=True)


class Questioner(Protocol[R_contra]):
    """A front end that can put a question, and wait for the answer."""

    def settle(self, preview: R_contra) -> Mapping[int, bool] | None:
        """For each entry in conflict, whether to keep it. None gives up."""

    def agrees(self, preview: R_contra) -> bool: ...


class Writing(UseCases):
    """A key that has been used gives the report of its first entry, whatever is proposed."""

    def preview(
        self,
        proposal: Proposal[R],
        stamp: Stamped = None,
        *,
        keep: Collection[int] = (),
        drop: Collection[int] = (),
    ) -> R | EntryReport:
        """What a commit would do. It takes no lock, and makes no roll."""
        with self.ledger.one_thread:
            terms = Terms(self._stamp(stamp), keep, drop)
            proposal = proposal.made_by(self.actor)
            return self.repeat(terms.stamp) or proposal.preview(self.ledger, terms)

    def commit(
        self,
        proposal: Proposal[R],
        stamp: Stamped = None,
        *,
        keep: Collection[int] = (),
        drop: Collection[int] = (),
        head: str | None = None,
    ) -> R | EntryReport:
        """Writes, unless there are conflicts. Given a preview's `head`, it only previews again
        if someone has written since."""
        with self.ledger.one_thread:
            terms = Terms(self._stamp(stamp), keep, drop)
            proposal = proposal.made_by(self.actor)
            try:
                return self.repeat(terms.stamp) or proposal.commit(self.ledger, terms, head)
            except Overtaken:
                report = self.preview(proposal, stamp, keep=keep, drop=drop)
                report.moved = not (isinstance(report, EntryReport) and report.repeat)
                return report

    def commit_if_agreed(
        self,
        proposal: Proposal[R],
        asker: Questioner[R | EntryReport],
        stamp: Stamped = None,
        *,
        keep: Collection[int] = (),
        drop: Collection[int] = (),
    ) -> R | EntryReport | None:
        """Previews until the conflicts are settled and what was last shown is agreed to and
        written. None if the asker gives up. No lock is held while a question is open."""
        keep, drop = list(keep), list(drop)
        report = self.preview(proposal, stamp, keep=keep, drop=drop)
        while report.pending:
            proposal = proposal.after(report)
            if not report.conflicts:
                if not asker.agrees(report):
                    return None
                report = self.commit(proposal, stamp, keep=keep, drop=drop, head=report.head)
            elif (ways := asker.settle(report)) is None:
                return None
            else:
                keep = [it for it in keep if it not in ways] + [it for it in ways if ways[it]]
                drop += [it for it in ways if not ways[it]]
                report = self.preview(proposal, stamp, keep=keep, drop=drop)
        return report

    def record(
        self, command: str, fields: Mapping[str, object] | None = None, stamp: Stamped = None
    ) -> EntryReport:
        return self.commit(Record(command, fields or {}), stamp)

    def add_homebrew(self, file: str, text: str, stamp: Stamped = None) -> EntryReport:
        """`file` is only what to call it: nothing is read."""
        from ledger.rulebook.setup import AddRules, Homebrew

        return self.record(AddRules.command, {"file": Homebrew(file, text)}, stamp)

    def void(self, entry: int, stamp: Stamped = None) -> EntryReport:
        return self.commit(Void(entry), stamp)

    def amend(self, entry: int, fields: Mapping[str, object], stamp: Stamped = None) -> EntryReport:
        return self.commit(Amend(entry, fields), stamp)

    def undo(self, stamp: Stamped = None) -> EntryReport:
        return self.commit(Undo(), stamp)

    def redo(self, stamp: Stamped = None) -> EntryReport:
        return self.commit(Redo(), stamp)

    def importing(self, source: "Source", before: int | str | None = None) -> "Importing":
        """Reads the file once, so that what is committed is what was previewed."""
        from commands.service.importing import Importing
        from commands.service.placing import anchor

        self._require_gm("import")
        return Importing.of(
            self.ledger, source, None if before is None else anchor(self.ledger, before)
        )

    @contextmanager
    def merging(self, other: str | Path) -> Iterator["Merging"]:
        """Holds the other copy open. It is only read."""
        from commands.service.merging import Merging

        self._require_gm("merge")
        with Ledger.open(other) as copy:
            yield Merging(copy)

    def repeat(self, stamp: Stamped) -> EntryReport | None:
        """The report of the first entry with this stamp's key, if there is one."""
        stamp = self._stamp(stamp)
        if stamp.key is None:
            return None
        self.ledger.refresh()
        receipt = self.ledger.repeat(stamp)
        return entry_report(self.ledger, receipt) if receipt else None

    def answering(self, offer: str) -> dict[str, object] | None:
        """The fields that point a `choose` at one of a report's offers, while that one waits."""
        self._require_gm("answer a choice")
        campaign = self.ledger.campaign
        choice = campaign.choices.get(offer)
        if choice is None or choice.finished:
            return None
        return {"who": campaign.character(choice.who).name, "entry": origin(choice.id)}

    @property
    def rehearsing(self) -> bool:
        """Whether commits are only being tried out, so that no roll can be made."""
        return self.ledger.roller is None

    def _stamp(self, given: Stamped) -> Stamp:
        """A GM's report holds secrets, so the actor is checked before any key or name is looked
        up. A player's way in is `Playing`."""
        self._require_gm("write to the ledger")
        if not isinstance(given, Stamp):
            given = validated(Stamp, {"by": self.actor.name, **(given or {})})
        elif "by" not in given.model_fields_set:
            return self._stamp(given.model_dump(exclude_unset=True))
        if self.actor.signed_in:
            as_another = fold(given.by) != fold(self.actor.name)
            return given.model_copy(update={"written_by": self.actor.name if as_another else None})
        return given
