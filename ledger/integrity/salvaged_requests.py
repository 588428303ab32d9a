"""The requests that can go with the good entries of a damaged campaign."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from eventsourcing.persistence import StoredEvent

from ledger.campaign import origin
from ledger.errors import StoreError
from ledger.integrity.copied_requests import Carried, rows_of
from ledger.messages.parts import mentioned
from ledger.requests.histories import Story, as_rows
from ledger.requests.queue import Queue
from ledger.requests.request import Asked, Request
from ledger.store.base import Store

# By request. One that is known to have been made, and cannot be trusted, has none.
Rows = Mapping[int, Sequence[StoredEvent]]


@dataclass(frozen=True)
class RequestsSalvaged:
    carried: int = 0
    # By their new numbers: those that wait again, as the entry that approved them is lost.
    reopened: tuple[int, ...] = ()
    # By their old numbers: those that are damaged, or concern what is lost.
    left_out: tuple[int, ...] = ()
    # Whether there may have been others, of which there is no trace.
    end_unknown: bool = False


def in_store(store: Store) -> tuple[Rows, bool]:
    """Also whether these are known to be all."""
    queue, found = None, {}
    with suppress(StoreError):
        queue = Queue.of(store)
    for number in range(1, queue.made + 1) if queue else count(1):
        rows: Sequence[StoredEvent] = ()
        with suppress(StoreError):
            rows = rows_of(store, number)
            waits = Story.read(rows).request.status == "waiting"
            # One that has lost its approval would be paid a second time.
            rows = () if queue and waits and number not in queue.waiting else rows
        if not rows and not queue:
            break
        found[number] = rows
    return found, queue is not None


def fitted(found: Rows, entries: int, whole: bool) -> tuple[list[Carried], RequestsSalvaged]:
    """For a campaign of the first `entries`, whose later numbers will come to mean others."""
    carried: list[Carried] = []
    number, reopened, left_out = 0, [], []
    for was in sorted(found):
        try:
            request, events = Story.read(found[was])
        except StoreError:
            left_out.append(was)
            continue
        if max(_entries_behind(request.asked), default=0) > entries:
            left_out.append(was)
            continue
        number += 1
        if (request.entry or 0) > entries:
            lost = (Request.Approved, *Request.AFTERWORDS)
            events = [it for it in events if not isinstance(it, lost)]
            reopened.append(number)
        carried += [Carried(number, it) for it in as_rows(events, "", number)]
    return carried, RequestsSalvaged(number, tuple(reopened), tuple(left_out), not whole)


def _entries_behind(asked: Asked) -> Iterator[int]:
    yield from (asked.about or 0, *asked.stems_from)
    yield from map(origin, mentioned(asked.summary))
    yield from (origin(str(asked.given[it])) for it in ("ware", "choice") if asked.given.get(it))
    yield from (origin(it.who) for it in asked.costs or ())
