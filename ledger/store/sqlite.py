"""A campaign in one SQLite file."""

import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import InfrastructureFactory, PersistenceError
from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore, SQLiteFactory, SQLiteRecorder
from eventsourcing.utils import Environment

from ledger.errors import BadInput, StoreError
from ledger.files import written_whole
from ledger.store.base import LOCK_SECONDS, Store
from ledger.store.mapper import FORMAT

APPLICATION_ID = int.from_bytes(b"DWNT")

_FROM_BACKUP = "Go back to a backup or an archive."
_FAULTS = {
    "NOTADB": ("is not a Downtime campaign", "Check the path given with -c."),
    "CORRUPT": ("is damaged or cut short", _FROM_BACKUP),
    "FULL": ("cannot grow, because the disk is full", "Free some space and try again."),
    "READONLY": ("or its folder is read-only", "Allow writing, or work on a copy elsewhere."),
    "CANTOPEN": ("or its folder cannot be opened", "Check their permissions."),
    "BUSY": (f"was kept busy by another program for {LOCK_SECONDS} s", "Try again."),
    "IOERR": ("could not be read or written", "Check the disk and its free space."),
}


class OneConnection(SQLiteDatastore):
    """Runs the library's recorders on a single connection, inside the store's own transaction.

    The library's pool would switch the file to WAL. With a rollback journal a campaign at rest
    is always one file, safe to copy, and readable in a read-only folder.
    """

    def __init__(self, uri: str) -> None:
        super().__init__(uri, originator_id_type="text")
        self.connection = sqlite3.connect(
            uri, uri=True, isolation_level=None, timeout=LOCK_SECONDS, check_same_thread=False
        )
        self.connection.row_factory = sqlite3.Row

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        yield SQLiteCursor(self.connection.cursor())

    def close(self) -> None:
        if hasattr(self, "connection"):
            self.connection.close()


class SqliteStore(Store):
    path: Path
    snapshots_table = "stored_snapshots"
    index_table = "entry_index"

    def __init__(self, path: Path, label: str) -> None:
        self.path = path
        # Names are URIs here, in which ?, # and % mean something.
        self._uri = f"{path.absolute().as_uri()}?mode=rw"
        super().__init__(label, "campaign", {"SQLITE_DBNAME": self._uri})

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = SQLiteFactory(env)
        factory.datastore = datastore = OneConnection(self._uri)
        self._connection = datastore.connection
        return factory

    @classmethod
    def open(cls, path: Path) -> "SqliteStore":
        if cause := _no_file(path):
            raise StoreError(f"{path} {cause}.", "Check the path, or start with `downtime init`.")
        store = cls(path, str(path))
        try:
            store._check_header()
        except StoreError:
            store.close()
            raise
        return store

    @classmethod
    @contextmanager
    def create(cls, path: Path) -> Iterator["SqliteStore"]:
        taken = BadInput(f"{path} already exists.", "Choose another name or path.")
        if os.path.lexists(path):
            raise taken
        with written_whole(path) as scratch:
            scratch.write_bytes(b"")
            with cls(scratch, str(path)) as store, store.locked():
                store._create_tables()
                yield store
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                raise taken from None
            # A journal left by an earlier file of this name would be played over the new one.
            Path(f"{path}-journal").unlink(missing_ok=True)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError) as error:
            code = getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]
            raise self._fault(code, error) from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        # SQLite's own lock needs no second file, and dies with its process.
        self.sql("BEGIN IMMEDIATE")
        try:
            yield
            self.sql("COMMIT")
        finally:
            if self._connection.in_transaction:
                self.sql("ROLLBACK")

    def sql(self, statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self.guarded():
            return [tuple(row) for row in self._connection.execute(statement, values)]

    def sql_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.guarded():
            self._connection.executemany(statement, rows)

    def create_caches(self) -> None:
        self._create_table(self.snapshot_recorder)
        self.sql(
            f"CREATE TABLE IF NOT EXISTS {self.index_table} (stream TEXT, tag TEXT, entry INTEGER,"
            " PRIMARY KEY (stream, tag, entry)) WITHOUT ROWID"
        )

    def _create_tables(self) -> None:
        self.sql(f"PRAGMA application_id = {APPLICATION_ID}")
        self.sql(f"PRAGMA user_version = {FORMAT}")
        self._create_table(self.recorder)
        self.create_caches()

    def _create_table(self, recorder: object) -> None:
        assert isinstance(recorder, SQLiteRecorder)
        for statement in recorder.create_table_statements:
            # Without row ids, SQLite reads every snapshot whole to get at its number.
            self.sql(statement.removesuffix(" WITHOUT ROWID"))

    def _check_header(self) -> None:
        # In one transaction, so that no writer changes the file's size meanwhile.
        self.sql("BEGIN")
        [(owner,)], [(version,)], [(pages,)], [(page_size,)] = (
            self.sql(f"PRAGMA {it}")
            for it in ("application_id", "user_version", "page_count", "page_size")
        )
        size = os.path.getsize(self.path)
        self.sql("COMMIT")
        if owner != APPLICATION_ID:
            raise self._fault("NOTADB")
        self.check_format(version)
        # SQLite misses a cut within the last page, and reads what is gone as zeros.
        if size < pages * page_size:
            raise self._fault("CORRUPT")

    def _fault(self, code: str, said: object = "") -> StoreError:
        cause, hint = _FAULTS.get(code, (f"cannot be used ({said})", _FROM_BACKUP))
        return StoreError(f"{self.label} {cause}.", hint)


def _no_file(path: Path) -> str | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return "does not exist"
    except OSError as error:
        return f"cannot be opened: {error.strerror}"
    if stat.S_ISDIR(mode):
        return "is a folder, not a campaign"
    return None if stat.S_ISREG(mode) else _FAULTS["NOTADB"][0]
