"""A campaign in one SQLite file."""

import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import InfrastructureFactory, PersistenceError
from eventsourcing.sqlite import SQLiteFactory, SQLiteRecorder
from eventsourcing.utils import Environment

from ledger.errors import BadInput, StoreError
from ledger.store.base import Store
from ledger.store.files import written_whole
from ledger.store.mapper import FORMAT
from ledger.store.sqlite_connection import OneConnection, fault, uri_of

APPLICATION_ID = int.from_bytes(b"DWNT")
# What SQLite adds to a file's name for the files that it keeps beside it.
JOURNALS = ("-journal", "-wal")
# A file up to this size has its pages checked whenever it is opened, which takes a few ms.
_SMALL = 4 * 2**20
_BEGIN_WRITE = """
    -- Deleting the journal is what commits, and only EXTRA syncs the folder after that.
    PRAGMA synchronous = EXTRA;
    PRAGMA fullfsync = ON;
    -- The file is not touched before the commit, so any change to it is another program's.
    PRAGMA cache_spill = OFF;
    -- SQLite's own lock needs no second file, and dies with its process.
    BEGIN IMMEDIATE;
"""


class SqliteStore(Store):
    path: Path
    snapshots_table = "stored_snapshots"
    index_table = "entry_index"

    def __init__(self, path: Path, label: str) -> None:
        self.path = path.absolute()
        self._file = OneConnection(uri_of(self.path))
        # Whether another tool has put the file in WAL mode.
        self._wal = False
        super().__init__(label, "campaign", {"SQLITE_DBNAME": uri_of(self.path)})

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = SQLiteFactory(env)
        factory.datastore = self._file
        return factory

    @classmethod
    def open(cls, path: Path) -> "SqliteStore":
        store = cls(path, str(path))
        try:
            store.renew()
            if store._marks()[1] <= _SMALL:
                store.check_file()
        except StoreError:
            store.close()
            raise
        return store

    @classmethod
    @contextmanager
    def create(cls, path: Path, source: Path | None = None) -> Iterator["SqliteStore"]:
        taken = BadInput(f"{path} already exists.", "Choose another name or path.")
        if os.path.lexists(path):
            raise taken
        with written_whole(path, source) as scratch:
            with cls(scratch, str(path)) as store:
                store.sql("BEGIN IMMEDIATE")
                store._create_tables()
                yield store
                store.sql("COMMIT")
            try:
                path.touch(0o600, exist_ok=False)
            except FileExistsError:
                raise taken from None
            # A journal left by an earlier file of this name would be played over the new one.
            for journal in JOURNALS:
                Path(f"{path}{journal}").unlink(missing_ok=True)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError) as error:
            code = getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]
            raise fault(self.label, code, error) from error
        except (
            IndexError,
            AssertionError,
            UnicodeDecodeError,
            MemoryError,
            OverflowError,
        ) as error:
            # What the driver and the recorders make of a damaged schema or record.
            raise fault(self.label, "CORRUPT") from error
        finally:
            # An idle connection would keep entries in the WAL, where a copy of the file lacks them.
            if self._wal and not self._file.in_transaction:
                self._file.close()

    def renew(self) -> None:
        # A connection stays with a file that was moved over. It also keeps its pages of one that
        # was copied over, if the two have seen as many writes.
        if self._file.in_transaction:
            return
        self._file.close()
        if cause := _no_file(self.path):
            hint = "Check the path, or start with `downtime init`."
            raise StoreError(f"{self.label} {cause}.", hint)
        self._check_header()

    def check_file(self) -> None:
        if self.sql("PRAGMA quick_check(stored_events)") != [("ok",)]:
            raise fault(self.label, "CORRUPT")

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.renew()
        opened = self._marks()
        with self.guarded():
            self._file.connection.executescript(_BEGIN_WRITE)
        try:
            before = self._marks()
            yield
            after = self._marks()
            if after[0] != opened[0] or (after != before and not self._wal):
                raise self.replaced()
            self.sql("COMMIT")
        finally:
            if self._file.in_transaction:
                self.sql("ROLLBACK")

    def sql(self, statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self.guarded():
            return [tuple(row) for row in self._file.connection.execute(statement, values)]

    def sql_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.guarded():
            self._file.connection.executemany(statement, rows)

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

    def _marks(self) -> tuple[int, int, int]:
        """Which file is at the path, its size, and when it was last written."""
        try:
            found = self.path.stat()
        except OSError as error:
            raise self.replaced() from error
        return found.st_ino, found.st_size, found.st_mtime_ns

    def _check_header(self) -> None:
        # In one transaction, so that no writer changes the file's size meanwhile.
        self.sql("BEGIN")
        try:
            [(owner,)], [(version,)], [(pages,)], [(page_size,)], [(journal,)] = (
                self.sql(f"PRAGMA {it}")
                for it in (
                    "application_id",
                    "user_version",
                    "page_count",
                    "page_size",
                    "journal_mode",
                )
            )
            self._wal = journal == "wal"
            if owner != APPLICATION_ID:
                raise fault(self.label, "NOTADB")
            self.check_format(version)
            # SQLite misses a cut within the last page, and reads what is gone as zeros.
            if self._marks()[1] < pages * page_size and not self._wal:
                raise fault(self.label, "CORRUPT")
            self._check_last_row()
        finally:
            if self._file.in_transaction:
                self.sql("ROLLBACK")

    def _check_last_row(self) -> None:
        """A damaged key can hide the newest entries, which would pass for never written."""
        last = self.sql(
            "SELECT originator_id, originator_version FROM stored_events"
            " ORDER BY originator_id DESC, originator_version DESC LIMIT 2"
        )
        numbers = [it for stream, it in last if stream == self.stream and isinstance(it, int)]
        in_order = len(numbers) == len(last) and numbers == sorted(set(numbers), reverse=True)
        if not in_order or self.head()[0] != max(numbers, default=0):
            raise fault(self.label, "CORRUPT")


def _no_file(path: Path) -> str | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return "does not exist"
    except OSError as error:
        return f"cannot be opened: {error.strerror}"
    if stat.S_ISDIR(mode):
        return "is a folder, not a campaign"
    return None if stat.S_ISREG(mode) else "is not a Downtime campaign"
