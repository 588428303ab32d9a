"""The requests that travel with a campaign's entries, in a backup or an archive."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent

from ledger.ledger import Ledger
from ledger.requests.book import RequestBook
from ledger.requests.queue import Queue, note_entry, note_key
from ledger.store.base import Store

# After this many readings that a writer has overtaken, writers are made to wait.
_TRIES = 3


class Carried(NamedTuple):
    """One stored event of a request."""

    request: int
    row: StoredEvent


def read_requests(ledger: Ledger) -> list[Carried]:
    """Refreshes the ledger too, so that an approval and its entry are both in or both out."""
    for _ in range(_TRIES):
        ledger.refresh()
        queue = Queue.of(ledger.store)
        found = _events(ledger.store, queue)
        ledger.refresh()
        if Queue.of(ledger.store) == queue:
            return found
    with ledger.writing():
        return requests_in(ledger.store)


def requests_in(store: Store) -> list[Carried]:
    """For a store that nobody else is writing to."""
    return _events(store, Queue.of(store))


def write_requests(store: Store, carried: Sequence[Carried]) -> None:
    """Into a new store. The queue and the keys are worked out again, which reads every request."""
    if not carried:
        return
    store.append_rows([replace(row, originator_id=_stream(store, it)) for it, row in carried])
    book, made, queue = RequestBook(store), carried[-1].request, Queue()
    for request in map(book.get, range(1, made + 1)):
        queue = queue.after(request)
        note_entry(store, request)
        if request.asked.key:
            note_key(store, request.asked.by, request.asked.key, request.number)
    queue.save(store)


def _events(store: Store, queue: Queue) -> list[Carried]:
    return [
        Carried(number, row)
        for number in range(1, queue.made + 1)
        for row in rows_of(store, number)
    ]


def rows_of(store: Store, request: int) -> Sequence[StoredEvent]:
    return store.recorder.select_events(_stream(store, request))


def _stream(store: Store, request: int) -> str:
    return store.side_stream(f"request-{request}")
