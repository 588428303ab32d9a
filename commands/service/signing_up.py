"""Importing a sheet of actions as requests, which wait for the GM and roll nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from commands.service.importing import RowsReport
from commands.service.proposals import Proposal, Terms
from commands.service.requesting import Requesting
from commands.service.results import as_json
from ledger.engine.decision import read_decision
from ledger.engine.resolve import Resolver
from ledger.errors import BadInput, Refused
from ledger.events.entry import Source, Stamp
from ledger.imports.batch import Batch
from ledger.imports.problems import BadRows, Spot
from ledger.imports.running import Importer
from ledger.ledger import Ledger
from ledger.text.names import rationed_suggestions
from projections.state.requests import RequestReport


@dataclass(kw_only=True)
class SignUpReport(RowsReport):
    rows: list[tuple[Spot, RequestReport]]
    # The rows that have been imported already, as requests or as entries.
    known: list[Spot]
    notes: list[str]
    warnings: list[str]

    @property
    def pending(self) -> bool:
        return bool(self.rows) and not self.written

    def as_json(self) -> dict[str, object]:
        return {
            "requests": [it.request for _, it in self.rows if self.written],
            "status": "waiting" if self.written else "preview" if self.rows else "unchanged",
            "rows": [
                {
                    **spot._asdict(),
                    "request": it.request if self.written else None,
                    "by": it.by,
                    "summary": it.summary,
                }
                for spot, it in self.rows
            ],
            "known": as_json([it._asdict() for it in self.known]),
            "notes": self.notes,
            "warnings": self.warnings,
            **self._left_out(),
        }


class _Asking(Batch):
    def __init__(self, service: Requesting, stamp: Stamp) -> None:
        super().__init__(service.ledger, stamp)
        self._service = service
        self.made: list[tuple[Spot, RequestReport]] = []

    def do(
        self,
        spot: Spot,
        command: str,
        fields: Mapping[str, object],
        mark: str,
        *,
        title: str = "",
        stamp: Mapping[str, object] | None = None,
        blame: Callable[[Exception], Spot] | None = None,
        source: Mapping[str, object] | None = None,
    ) -> None:
        """A row that names no author is its character's player's, so that they can follow it."""
        campaign, rules = self.ledger.campaign, self.ledger.rules
        origin = Source(file=Path(spot.file).name, mark=mark, period=self.period)
        try:
            resolver = Resolver(campaign, rules, exact=True)
            decision = read_decision(resolver, rules.decision(command), fields)
            who = campaign.characters.get(str(vars(decision).get(decision.actor_field)))
            author = {"by": who.player} if who and who.player else {}
            own = {**author, **(stamp or {}), "source": origin, "key": None}
            request = self._service.request(command, fields, self._stamp.model_copy(update=own))
        except (BadInput, Refused) as error:
            self.note_problem(error, blame(error) if blame else spot)
        else:
            self.made.append((spot, request))


@dataclass(frozen=True)
class SigningUp(Proposal[SignUpReport]):
    """All the rows become requests, or none. Bad rows raise BadRows, which has them all."""

    service: Requesting
    importer: Importer

    def preview(self, ledger: Ledger, terms: Terms) -> SignUpReport:
        with ledger.rehearsal():
            return self._ask(terms.stamp, written=False)

    def commit(self, ledger: Ledger, terms: Terms, head: str | None) -> SignUpReport:
        with ledger.writing(head=head):
            return self._ask(terms.stamp, written=True)

    def _ask(self, stamp: Stamp, written: bool) -> SignUpReport:
        batch = _Asking(self.service, stamp)
        with rationed_suggestions():
            self.importer(batch)
        if batch.problems:
            raise BadRows(batch.problems)
        return SignUpReport(
            head=batch.ledger.history.head_hash,
            written=written and bool(batch.made),
            rows=batch.made,
            known=[*batch.known, *(spot for spot, _ in batch.voided)],
            notes=batch.remarks,
            warnings=batch.warnings,
        )
