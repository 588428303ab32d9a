"""Entries laid over a campaign in memory. A preview thus holds no lock and writes nothing.

Others may go on writing meanwhile. A rehearsal sees nothing of the real store past the entry at
which it began, for the numbers after that are its own.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

from eventsourcing.persistence import StoredEvent

from ledger.campaign import Campaign
from ledger.store import Store
from ledger.store.history import History
from ledger.store.index import Index
from ledger.store.mapper import stated_hash
from ledger.store.snapshots import Snapshots, worth_keeping


def rehearsed(real: History) -> History:
    """A history that goes on from `real`'s head, and is kept nowhere."""
    store = _Overlay(real)
    history = History(store)
    history.snapshots, history.index = _Snapshots(store), _Index(store)
    history.progress = real.progress
    return history


class _Overlay(Store):
    def __init__(self, real: History) -> None:
        # It opens no database of its own, so the application is not set up.
        self.real, self.base, self._base_hash = real, real.head, real.head_hash
        self.path = real.store.path
        self.label, self.stream = real.store.label, real.store.stream
        self.mapper, self.index_table = real.store.mapper, real.store.index_table
        self._rows: list[StoredEvent] = []

    def head(self) -> tuple[int, str]:
        newest = stated_hash(self._rows[-1]) if self._rows else self._base_hash
        return self.base + len(self._rows), newest

    def rows(self, after: int = 0, until: int | None = None) -> Iterator[StoredEvent]:
        until = self.head()[0] if until is None else until
        yield from self.real.store.rows(after, min(until, self.base))
        yield from self._rows[max(after - self.base, 0) : max(until - self.base, 0)]

    def append_rows(self, rows: Sequence[StoredEvent]) -> None:
        self._rows += rows

    def sql(self, statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        return self.real.store.sql(statement, values)

    def optional(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return self.real.store.optional()

    def create_caches(self) -> None:
        """Its caches are in memory."""

    def close(self) -> None:
        """The real store stays open."""


class _Snapshots(Snapshots):
    def __init__(self, store: _Overlay) -> None:
        super().__init__(store)
        self._real, self._base = store.real.snapshots, store.base
        self._own: dict[int, bytes] = {}

    def numbers(self) -> list[int]:
        return sorted({*(it for it in self._real.numbers() if it <= self._base), *self._own})

    def load(self, number: int) -> Campaign | None:
        return Campaign.load(self._own[number]) if number in self._own else self._real.load(number)

    def topic_of(self, number: int) -> str | None:
        return self._real.topic_of(number)

    def take(self, number: int, entry_hash: str, campaign: Campaign) -> None:
        self._own[number] = campaign.dump()
        self._own = {it: self._own[it] for it in worth_keeping(sorted(self._own))}


class _Index(Index):
    def __init__(self, store: _Overlay) -> None:
        super().__init__(store)
        self._real, self._end = store.real.index, store.base
        self.forget()

    def find(self, tag: str, head: int, after: int = 0) -> list[int]:
        self._catch_up(head)
        own = (it for it in self._unsaved.get(tag, ()) if after < it <= head)
        return sorted({*self._real.find(tag, min(head, self._end), after), *own})

    def forget(self) -> None:
        self._restart(self._end)

    def save(self, head: int) -> None:
        """The tags stay in memory."""

    def checksum(self) -> tuple[int, int]:
        """There is no table to check."""
        return 0, 0
