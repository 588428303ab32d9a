"""Importing a file: what can be imported, and the report of what came of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from commands.service.proposals import Proposal, Terms
from commands.service.receipts import tell
from commands.service.reports import Report
from commands.service.results import as_json
from commands.service.scripts import HangsOnARoll
from commands.service.workbook_edits import WorkbookFile
from ledger.campaign.change import merge
from ledger.errors import BadInput
from ledger.events import ChoiceOffered
from ledger.imports.batch import Placement, Step, Unrolled
from ledger.imports.clashes import Clash, Prefer
from ledger.imports.grid import Dialect
from ledger.imports.problems import BadRows, Problem, Spot
from ledger.imports.running import Import, Importer, Result
from ledger.ledger import Ledger
from ledger.receipt import Receipt
from projections.exposure import traces
from projections.history.changes import Shown, describe
from projections.history.entries import Telling, event_json
from projections.view import View


@dataclass(frozen=True)
class RosterFile:
    path: Path
    reading: Dialect | None = None
    # Columns to keep as text whatever they hold.
    notes: Sequence[str] = ()
    # Whether what the GM has voided of an earlier import comes back.
    voided: bool = False

    def read(self, ledger: Ledger) -> Importer:
        from ledger.imports.roster import Roster

        return Roster(ledger, self.path, self.reading, notes=self.notes, voided=self.voided)


@dataclass(frozen=True)
class ActionsFile:
    path: Path
    reading: Dialect | None = None
    repeats: Literal["skip", "new"] | None = None
    voided: bool = False

    def read(self, ledger: Ledger) -> Importer:
        from ledger.imports.actions import Actions

        return Actions(ledger, self.path, self.reading, repeats=self.repeats, voided=self.voided)


@dataclass(frozen=True)
class PilotFiles:
    paths: Sequence[Path]
    voided: bool = False

    def read(self, ledger: Ledger) -> Importer:
        from ledger.imports.compcon import CompCon

        return CompCon(ledger, self.paths, voided=self.voided)


@dataclass(frozen=True)
class LogFile:
    path: Path
    reading: Dialect | None = None
    # Whose log it is, or the only character to take from it.
    who: str | None = None
    voided: bool = False

    def read(self, ledger: Ledger) -> Importer:
        from ledger.imports.log import Log

        return Log(ledger, self.path, self.reading or Dialect(), self.who, self.voided)


Source = LogFile | RosterFile | ActionsFile | PilotFiles | WorkbookFile


@dataclass
class Row:
    spot: Spot
    # If it is not certain, only `changes` can be relied on.
    told: Telling
    certain: bool
    summary: str


@dataclass(kw_only=True)
class RowsReport(Report):
    # Where only the good rows are taken: what is wrong with the rest, and the file that has them.
    problems: list[Problem] = field(default_factory=list)
    to_mend: Path | None = None

    def _left_out(self) -> dict[str, object]:
        if not self.problems:
            return {}
        problems = BadRows(self.problems).data["problems"]
        return {"problems": problems, "to_mend": self.to_mend and str(self.to_mend)}


@dataclass(kw_only=True)
class ImportReport(RowsReport):
    """A file can have many thousand rows, so they are told on demand: before the next write."""

    # How many entries it makes, and their numbers once written.
    count: int
    entries: list[int]
    # The rows that need no entry: those already in, and those that the GM has voided.
    known: list[Spot]
    voided: list[tuple[Spot, int]]
    notes: list[str]
    warnings: list[str]
    # The cells that have changed on both sides. Nothing can be written until one is preferred.
    clashes: list[Clash]
    choices_waiting: int
    # The rows that hang on a roll.
    uncertain: set[Spot]
    # What players see of the secret entries. None if there are none.
    players_see: list[Shown] | None
    # The players for whom they are meant too.
    seen_by: tuple[str, ...]
    _view: View = field(repr=False)
    _result: Result = field(repr=False)

    @property
    def pending(self) -> bool:
        return bool(self.count) and not self.written and not self.clashes

    def rows(self, only: set[Spot] | None = None) -> Iterator[Row]:
        for step in self._result.batch.steps:
            if step.receipt.entry and (only is None or step.spot in only):
                told = tell(self._view, step.receipt.entry, step.receipt)
                yield Row(step.spot, told, step.certain, _summary(step, told))

    def as_json(self) -> dict[str, object]:
        view, steps, rows = self._view, self._result.batch.steps, list(self.rows())
        return {
            "entry": self.entries[-1] if self.entries else None,
            "entries": self.entries,
            "status": "active"
            if self.entries
            else "preview"
            if rows or self.clashes
            else "unchanged",
            "repeat": False,
            "events": [
                event_json(view, it) for row in rows if row.certain for it in row.told.events
            ],
            "changes": as_json(describe(view, self._result.changes)),
            "restated": sorted({it for step in steps for it in step.receipt.restated}),
            "conflicts": [it.as_json() for it in self.clashes],
            "rows": [
                {
                    **row.spot._asdict(),
                    "entry": row.told.entry if self.written else None,
                    "summary": row.summary,
                    "rolls": as_json(row.told.rolls) if row.certain else [],
                    "changes": as_json(row.told.changes),
                }
                for row in rows
            ],
            "known": [it._asdict() for it in self.known],
            "voided": [{**spot._asdict(), "entry": entry} for spot, entry in self.voided],
            "notes": self.notes,
            "warnings": self.warnings,
            "players_see": as_json(self.players_see),
            "seen_by": list(self.seen_by),
            **self._left_out(),
        }


@dataclass(frozen=True)
class Importing(Proposal[ImportReport]):
    """It is written whole or not at all. Bad rows raise BadRows, which has them all."""

    importer: Importer
    before: int | None = None
    prefer: Prefer | None = field(default=None, kw_only=True)

    @classmethod
    def of(cls, ledger: Ledger, source: Source, before: int | None) -> Self:
        importer = source.read(ledger)
        if before is not None and not isinstance(source, ActionsFile):
            raise BadInput("Only actions can be imported before an entry.", "Leave out --before.")
        return cls(importer, before)

    def preview(self, ledger: Ledger, terms: Terms) -> ImportReport:
        return _report(ledger, self._job(ledger, terms).preview())

    def commit(self, ledger: Ledger, terms: Terms, head: str | None) -> ImportReport:
        try:
            return _report(ledger, self._job(ledger, terms).apply(head))
        except Unrolled:
            raise HangsOnARoll from None

    def _job(self, ledger: Ledger, terms: Terms) -> Import:
        late = None if self.before is None else Placement(self.before, terms.keep, terms.drop)
        return Import(ledger, self.importer, terms.stamp, late, prefer=self.prefer)


def _report(ledger: Ledger, result: Result) -> ImportReport:
    batch = result.batch
    written = [it.receipt.entry for it in batch.steps if result.written and it.receipt.entry]
    own = (f"{step.spot}: {it}" for step in batch.steps for it in step.receipt.warnings)
    events = (event for entry in written for event in entry.outcome.events)
    first = batch.steps[0].receipt.entry if batch.steps else None
    return ImportReport(
        head=ledger.history.head_hash,
        written=result.written,
        count=len(batch.steps),
        entries=[entry.number for entry in written],
        known=batch.known,
        voided=batch.voided,
        notes=batch.remarks,
        warnings=[*batch.warnings, *(it[0].upper() + it[1:] for it in own)],
        clashes=batch.clashes,
        choices_waiting=sum(isinstance(it, ChoiceOffered) for it in events),
        uncertain={step.spot for step in batch.steps if not step.certain},
        players_see=_players_see(ledger, result),
        seen_by=first.seen_by if first else (),
        _view=View(ledger, campaign=result.campaign),
        _result=result,
    )


def _players_see(ledger: Ledger, result: Result) -> list[Shown] | None:
    """The secret entries are screened together, as if they were one."""
    receipts = (step.receipt for step in result.batch.steps)
    secret = [it for it in receipts if it.entry and it.entry.secret]
    if not secret:
        return None
    changes = merge(change for it in secret for change in it.changes)
    return traces(ledger, Receipt(secret[0].entry, result.campaign, changes))


def _summary(step: Step, told: Telling) -> str:
    if step.certain:
        return told.summary
    if step.pools:
        return f"{step.title}, which hangs on a roll: {step.pools[0]}"
    return f"{step.title}, which hangs on the rolls above"
