"""What a store does, whichever database is under it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import AggregateRecorder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from ledger.errors import StoreError
from ledger.events.entry import Entry
from ledger.store.mapper import FORMAT, SALVAGE, EntryMapper, stated_hash

PAGE = 500
# How long a writer waits for its turn.
LOCK_SECONDS = 60


class Store(Application[str]):
    """One campaign's stream, whose version numbers are its entry numbers."""

    # The file that holds it, if it is a file.
    path: Path | None = None
    snapshots_table: str
    index_table: str

    def __init__(self, label: str, stream: str, env: EnvType) -> None:
        # How messages name it. It never holds a password.
        self.label = label
        self.stream = stream
        with self.guarded():
            super().__init__(env)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would mix in the process's environment, which can redirect the store.
        fixed = {"IS_SNAPSHOTTING_ENABLED": "y", "CREATE_TABLE": "n", "ORIGINATOR_ID_TYPE": "text"}
        return Environment(name, {**fixed, **(env or {})})

    def construct_mapper(self) -> Mapper[str]:
        return EntryMapper(self.stream)

    def guarded(self) -> AbstractContextManager[None]:
        """Turns the database's own errors into StoreError."""
        raise NotImplementedError

    def locked(self) -> AbstractContextManager[None]:
        """Holds the campaign's writer lock, and keeps all that is written within or none."""
        raise NotImplementedError

    def renew(self) -> None:
        """Lets go of whatever the connection remembers, unless a transaction is open."""

    def check_file(self) -> None:
        """Looks for damage that hides entries, and that reading them would therefore miss."""

    def sql(self, statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        """For the caches alone. Values stand as `?`."""
        raise NotImplementedError

    def sql_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        raise NotImplementedError

    def create_caches(self) -> None:
        """Makes the caches' tables if they are missing."""
        raise NotImplementedError

    @contextmanager
    def optional(self) -> Iterator[None]:
        """For work on a cache, whose failure must not fail a command."""
        self.sql("SAVEPOINT cache")
        try:
            yield
        except BaseException as fault:
            try:
                self.sql("ROLLBACK TO cache")
                self.sql("RELEASE cache")
            except StoreError:
                # The database has given up the whole transaction, and `fault` says why.
                raise fault from None
            if not isinstance(fault, StoreError):
                raise
        else:
            self.sql("RELEASE cache")

    def replaced(self) -> StoreError:
        return StoreError(
            f"{self.label} was replaced by another program in the middle of this write.",
            "Nothing was written. `downtime log` shows what it holds now; then try again.",
        )

    def check_format(self, version: int) -> None:
        if version > FORMAT:
            raise StoreError(
                f"{self.label} has format {version}, which is newer than this version's {FORMAT}.",
                f"Upgrade Downtime to use it. If no newer version wrote it, {SALVAGE}",
            )

    @property
    def snapshot_recorder(self) -> AggregateRecorder:
        assert self.snapshots is not None
        return self.snapshots.recorder

    def head(self) -> tuple[int, str]:
        """The newest entry's number and hash."""
        newest = self._select(desc=True, limit=1)
        return (newest[0].originator_version, stated_hash(newest[0])) if newest else (0, "")

    def rows(self, after: int = 0, until: int | None = None) -> Iterator[StoredEvent]:
        while until is None or after < until:
            page = self._select(gt=after, lte=until, limit=PAGE)
            yield from page
            if len(page) < PAGE:
                return
            after = page[-1].originator_version

    def entries(self, after: int = 0, until: int | None = None) -> Iterator[Entry]:
        for row in self.rows(after, until):
            after += 1
            if row.originator_version != after:
                raise self._gap(after)
            yield self.mapper.to_domain_event(row)  # type: ignore[misc]
        if until is not None and after < until:
            raise self._gap(after + 1)

    def entry(self, number: int) -> Entry:
        [entry] = self.entries(number - 1, number)
        return entry

    def hash_of(self, number: int) -> str | None:
        return next(map(stated_hash, self.rows(number - 1, number)), None)

    def append(self, entry: Entry) -> str:
        """Returns its hash. The stream's key refuses a number that is already taken."""
        stored = self.mapper.to_stored_event(entry)  # type: ignore[arg-type]
        self.append_rows([stored])
        return stated_hash(stored)

    def append_rows(self, rows: Sequence[StoredEvent]) -> None:
        with self.guarded():
            self.recorder.insert_events(rows)

    def _select(self, **which: Any) -> Sequence[StoredEvent]:
        with self.guarded():
            rows = self.recorder.select_events(self.stream, **which)
        if not all(isinstance(row.originator_version, int) for row in rows):
            raise StoreError(f"{self.label} is damaged: an entry has lost its number.", SALVAGE)
        return rows

    def _gap(self, number: int) -> StoreError:
        return StoreError(f"Entry {number} is missing from {self.label}.", SALVAGE)
