"""A request with all its events, as it is taken from one campaign to another."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple, cast

from eventsourcing.persistence import StoredEvent

from ledger.errors import Refused, StoreError
from ledger.requests.request import Request
from ledger.requests.topics import REQUESTS
from ledger.store.mapper import SALVAGE


class Story(NamedTuple):
    request: Request
    events: list[Request.Event]

    @classmethod
    def read(cls, rows: Iterable[StoredEvent]) -> "Story":
        events: list[Request.Event] = [REQUESTS.to_domain_event(row) for row in rows]
        versions = [it.originator_version for it in events]
        begins = [at for at, it in enumerate(events) if isinstance(it, Request.Made)]
        if begins != [0] or versions != list(range(1, len(events) + 1)):
            raise StoreError("Part of a request is missing.", SALVAGE, "damaged")
        request = None
        try:
            for event in events:
                request = event.mutate(request)
        except Refused as error:
            raise StoreError("A request is settled twice.", SALVAGE, "damaged") from error
        return cls(cast(Request, request), events)

    @property
    def mark(self) -> tuple[datetime, str]:
        """The same in every copy that it has been taken to, whatever its number there."""
        return self.events[0].timestamp, self.request.asked.by


def as_rows(events: Iterable[Request.Event], stream: str, number: int) -> list[StoredEvent]:
    """All the events of a request, as those of the request with this number."""
    rows = []
    for version, event in enumerate(events, 1):
        moved = replace(event, originator_id=stream, originator_version=version)
        if isinstance(moved, Request.Made):
            moved = replace(moved, number=number)
        rows.append(REQUESTS.to_stored_event(moved))
    return rows
