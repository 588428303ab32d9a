"""The library's recorder, written over the one connection that a store has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import Any
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from ledger.errors import StoreError
from ledger.store.mapper import SALVAGE

# How long a writer waits for its turn.
LOCK_SECONDS = 60

# As a driver returns it. SQLite lets a column hold a value of any type.
Row = tuple[Any, ...]


class Database(ABC):
    """One connection. Values stand as `?` in a statement, and every failure is a StoreError."""

    # How messages name it. It never holds a password.
    label: str
    # What goes before a table's name.
    prefix = ""

    @abstractmethod
    def sql(self, statement: str, values: Sequence[object] = ()) -> list[Row]: ...

    @abstractmethod
    def sql_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


class Recorder(AggregateRecorder):
    """It never commits, so whatever it inserts, in any stream, joins the store's transaction.
    The library's own recorders commit each insert, on a connection from their pool."""

    def __init__(self, database: Database, table: str) -> None:
        super().__init__()
        self._database = database
        self.table = database.prefix + table

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: object) -> list[int]:
        """Returns their versions, so that `EventStore.put` hands back the stored bytes."""
        self._database.sql_many(
            f"INSERT INTO {self.table} VALUES (?, ?, ?, ?)",
            [(str(e.originator_id), e.originator_version, e.topic, e.state) for e in stored_events],
        )
        return [event.originator_version for event in stored_events]

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = self._database.sql(
            f"SELECT originator_id, originator_version, topic, state FROM {self.table}"
            " WHERE originator_id = ?"
            + ("" if gt is None else " AND originator_version > ?")
            + ("" if lte is None else " AND originator_version <= ?")
            + f" ORDER BY originator_version {'DESC' if desc else 'ASC'}"
            + ("" if limit is None else " LIMIT ?"),
            [str(originator_id), *(it for it in (gt, lte, limit) if it is not None)],
        )
        if not all(isinstance(row[1], int) for row in rows):
            cause = "is damaged: an entry has lost its number"
            raise StoreError(f"{self._database.label} {cause}.", SALVAGE, "damaged")
        return [*starmap(StoredEvent, rows)]
