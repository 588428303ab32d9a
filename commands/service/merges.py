"""Joining a copy that has gone its own way, and the report of what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import Field, computed_field

from commands.service.actor import Actor
from commands.service.permissions import require_gm
from commands.service.proposals import Proposal, WriteTerms
from commands.service.receipts import tell
from commands.service.reports import Remarks, Report, Unlisted
from ledger.integrity.merge import Merged, merge_copy, preview_merge
from ledger.integrity.merged_requests import RequestTaken
from ledger.ledger import Ledger
from projections.history.entries import Telling
from projections.results import Result
from projections.view import View

# How many of the merged entries are told in full.
_TOLD = 200


class Taken(NamedTuple):
    theirs: int
    summary: str


class _FromTheCopy(Result):
    theirs: int | None = Field(serialization_alias="from")


class EntryMerged(_FromTheCopy):
    summary: str


class InBoth(_FromTheCopy):
    entry: int


class RequestMerged(EntryMerged):
    request: int | None
    status: str


class MergeReport(Report):
    """Conflicts, remarks and drops go by the other copy's numbers."""

    file: Unlisted[str]
    # The last entry that the copies share, and how many each has after it.
    common: int
    ours: Unlisted[int]
    theirs: Unlisted[int]
    taken: Unlisted[list[Taken]]
    # The first of those, in full.
    told: Unlisted[list[Telling]]
    # Their numbers in this copy, once written.
    entries: list[int]
    dropped: list[int]
    # The entry that records the drops, where no merged entry does.
    note: Unlisted[int | None]
    remarks: Remarks
    # For the entries of a request or an imported row that this copy has carried out too, ours.
    repeats: Unlisted[dict[int, int]]
    requests: Unlisted[list[RequestTaken]]
    # By number: of the entries that are dropped, repeats or in conflict.
    summaries: Unlisted[dict[int, str]]

    @property
    def pending(self) -> bool:
        carries = any(it.ours for it in self.requests)
        return not self.written and bool(self.taken or self.conflicts or self.dropped or carries)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def entry(self) -> int | None:
        return self.entries[-1] if self.entries else self.note

    @computed_field  # type: ignore[prop-decorator]
    @property
    def status(self) -> str:
        return "active" if self.written else "preview" if self.pending else "unchanged"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def merged(self) -> list[EntryMerged]:
        return [EntryMerged(theirs=it.theirs, summary=it.summary) for it in self.taken]

    @computed_field(alias="repeats")  # type: ignore[prop-decorator]
    @property
    def in_both(self) -> list[InBoth]:
        return [InBoth(theirs=theirs, entry=ours) for theirs, ours in self.repeats.items()]

    @computed_field(alias="requests")  # type: ignore[prop-decorator]
    @property
    def requests_merged(self) -> list[RequestMerged]:
        return [
            RequestMerged(theirs=it.theirs, request=it.ours, status=it.status, summary=it.summary)
            for it in self.requests
        ]


@dataclass(frozen=True)
class Merging(Proposal[MergeReport]):
    copy: Ledger

    def preview(self, ledger: Ledger, terms: WriteTerms) -> MergeReport:
        return self._report(ledger, preview_merge(ledger, self.copy, *terms))

    def commit(self, ledger: Ledger, terms: WriteTerms, head: str | None) -> MergeReport:
        return self._report(ledger, merge_copy(ledger, self.copy, *terms, head))

    def _report(self, ledger: Ledger, found: Merged) -> MergeReport:
        view, theirs = View(ledger, campaign=found.campaign), View(self.copy)
        steps = [(number, it.entry, it) for number, it in found.steps if it.entry]
        left = (*found.dropped, *found.repeats, *(it.entry for it in found.conflicts))
        return MergeReport(
            head=ledger.history.head_hash,
            written=found.written,
            conflicts=found.conflicts,
            file=found.file,
            common=found.common,
            ours=found.ours,
            theirs=found.theirs,
            taken=[Taken(number, view.say(entry.outcome.summary)) for number, entry, _ in steps],
            told=[tell(view, entry, receipt) for _, entry, receipt in steps[:_TOLD]],
            entries=[entry.number for _, entry, _ in steps if found.written],
            dropped=found.dropped,
            note=found.note,
            remarks=found.remarks,
            repeats=found.repeats,
            requests=[it._replace(summary=theirs.say(it.summary)) for it in found.requests],
            summaries={it: theirs.say(theirs.history.entry(it).outcome.summary) for it in left},
        )


@contextmanager
def merging(ledger: Ledger, actor: Actor, other: str | Path) -> Iterator[Merging]:
    """Holds the other copy open. It is only read."""
    require_gm(actor, "merge")
    with Ledger.open(other) as copy:
        yield Merging(copy)
