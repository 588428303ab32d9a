"""Campaigns in a PostgreSQL database: a stream each, in tables that they share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

import psycopg
from eventsourcing.persistence import (
    AggregateRecorder,
    BaseInfrastructureFactory,
    InfrastructureFactory,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresFactory
from eventsourcing.utils import Environment
from psycopg.rows import tuple_row

from ledger.errors import BadInput, StoreError
from ledger.store.base import Store
from ledger.store.location import Address
from ledger.store.mapper import FORMAT
from ledger.store.postgres_connection import SCHEMA, OneConnection

_CAMPAIGNS = f"{SCHEMA}.campaigns"
_LISTED = 10


class _Recorder(PostgresAggregateRecorder):
    datastore: OneConnection

    def select_events(self, *args: Any, **bounds: Any) -> Sequence[StoredEvent]:
        select: Callable[..., Sequence[StoredEvent]] = super().select_events
        return self.datastore.retried(lambda: select(*args, **bounds))


class _Factory(PostgresFactory):
    aggregate_recorder_class = _Recorder

    def __init__(self, env: Environment, datastore: OneConnection) -> None:
        BaseInfrastructureFactory.__init__(self, env)
        self.datastore = datastore

    def application_recorder(self) -> Any:
        # The library's own locks the whole table to number events across streams. That would make
        # campaigns wait for each other, and takes the right to update or delete.
        return self.aggregate_recorder()


class PostgresStore(Store):
    name = "stored"
    snapshots_table = f"{SCHEMA}.stored_snapshots"
    index_table = f"{SCHEMA}.entry_index"

    def __init__(self, address: Address) -> None:
        self._address = address
        self._server = OneConnection(address)
        try:
            super().__init__(str(address), address.campaign, {})
        except StoreError:
            self._server.close()
            raise

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return _Factory(env, self._server)

    @classmethod
    def open(cls, address: Address) -> "PostgresStore":
        store = cls(address)
        try:
            store._check_campaign()
        except StoreError:
            store.close()
            raise
        return store

    @classmethod
    @contextmanager
    def create(cls, address: Address) -> Iterator["PostgresStore"]:
        with cls(address) as store, store.locked():
            store._check_name()
            store._create_tables()
            [(newest,)] = store.sql(f"SELECT coalesce(max(format), 0) FROM {_CAMPAIGNS}")
            store.check_format(newest)
            if not store.sql(
                f"INSERT INTO {_CAMPAIGNS} VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING name",
                [store.stream, FORMAT],
            ):
                raise BadInput(f"{address} already exists.", "Choose another name after the #.")
            yield store

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, PersistenceError) as error:
            raise self._server.fault(error) from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self.guarded(), self._server.writing():
            self._lock(f"campaign {self.stream}")
            yield

    @contextmanager
    def optional(self) -> Iterator[None]:
        if self._server.in_transaction:
            with super().optional():
                yield
            return
        try:
            yield
        except StoreError:
            # A cache that could not be reached is not an empty one.
            if self._server.connection.closed:
                raise

    def sql(self, statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        def run() -> list[tuple[Any, ...]]:
            with self._cursor() as cursor:
                spelling = self._server.spelling
                cursor.execute(statement.replace("?", "%s"), spelling.stored(values) or None)
                return spelling.read(cursor.fetchall()) if cursor.description else []

        with self.guarded():
            return self._server.retried(run)

    def sql_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.guarded(), self._cursor() as cursor:
            cursor.executemany(
                statement.replace("?", "%s"), map(self._server.spelling.stored, rows)
            )

    def create_caches(self) -> None:
        if self._must_create(self.snapshots_table):
            self._create_table(self.snapshot_recorder)
            # The library tunes its tables for rows that are never deleted.
            self.sql(
                f"ALTER TABLE {self.snapshots_table}"
                " RESET (autovacuum_vacuum_threshold, autovacuum_vacuum_scale_factor)"
            )
        if self._must_create(self.index_table):
            self.sql(
                f'CREATE TABLE {self.index_table} (stream text COLLATE "C", tag text COLLATE "C",'
                " entry bigint, PRIMARY KEY (stream, tag, entry))"
            )

    @contextmanager
    def _cursor(self) -> Iterator[psycopg.Cursor[tuple[Any, ...]]]:
        with self._server.get_connection() as connection:
            yield connection.cursor(row_factory=tuple_row)

    def _lock(self, what: str) -> None:
        """Until the transaction ends, or its process dies."""
        key = int.from_bytes(sha256(f"downtime {what}".encode()).digest()[:8], signed=True)
        self.sql("SELECT pg_advisory_xact_lock(?)", [key])

    def _has(self, table: str) -> bool:
        query = "SELECT 1 FROM pg_catalog.pg_tables WHERE schemaname = ? AND tablename = ?"
        return bool(self.sql(query, table.split(".")))

    def _must_create(self, table: str) -> bool:
        # IF NOT EXISTS would not do: it takes the right to create, and fails in a race.
        if self._has(table):
            return False
        self._lock("tables")
        return not self._has(table)

    def _create_tables(self) -> None:
        if self._must_create(_CAMPAIGNS):
            if not self.sql("SELECT 1 FROM pg_catalog.pg_namespace WHERE nspname = ?", [SCHEMA]):
                self.sql(f"CREATE SCHEMA {SCHEMA}")
            self.sql(f"CREATE TABLE {_CAMPAIGNS} (name text PRIMARY KEY, format integer NOT NULL)")
            self._create_table(self.recorder, with_types=True)
        self.create_caches()
        with self.guarded():
            self._server.register_type_adapters()

    def _create_table(self, recorder: AggregateRecorder, with_types: bool = False) -> None:
        assert isinstance(recorder, PostgresAggregateRecorder)
        for statement in (it.as_string() for it in recorder.sql_create_statements):
            if with_types or not statement.startswith("CREATE TYPE"):
                self.sql(statement)
        # The library allows a null here, and then fails to read it.
        self.sql(f"ALTER TABLE {SCHEMA}.{recorder.events_table_name} ALTER state SET NOT NULL")

    def _check_name(self) -> None:
        if not (spelling := self._server.spelling).holds(self.stream):
            raise BadInput(
                f"{self._address.database} is encoded as {spelling.name}, "
                f'which cannot spell "{self.stream}".',
                "Choose another name after the #, or a database that is encoded as UTF8.",
            )

    def _check_campaign(self) -> None:
        rows = self.sql(f"SELECT name, format FROM {_CAMPAIGNS}") if self._has(_CAMPAIGNS) else []
        formats: dict[str, int] = dict(rows)
        if self.stream not in formats:
            names = ", ".join(sorted(formats)[:_LISTED]) + ", …" * (len(formats) > _LISTED)
            raise StoreError(
                f"{self.label} does not exist. The database holds {names or 'no campaigns'}.",
                "Check the name after the #, or start with `downtime init NAME -c URL`.",
            )
        self.check_format(formats[self.stream])
