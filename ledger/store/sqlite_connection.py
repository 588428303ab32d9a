"""The one connection to a SQLite file, and what its errors mean to a GM."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from urllib.parse import quote

from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore

from ledger.errors import StoreError
from ledger.store.base import LOCK_SECONDS
from ledger.store.mapper import SALVAGE

_FAULTS = {
    "NOTADB": (
        "is not a Downtime campaign",
        f"Check the path given with -c. If it was one, {SALVAGE}",
    ),
    "CORRUPT": ("is damaged or cut short", SALVAGE),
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
        self._connection: sqlite3.Connection | None = None
        super().__init__(uri, originator_id_type="text")
        self._uri = uri

    @property
    def connection(self) -> sqlite3.Connection:
        """Made anew after `close`."""
        if self._connection is None:
            self._connection = sqlite3.connect(
                self._uri,
                uri=True,
                isolation_level=None,
                timeout=LOCK_SECONDS,
                check_same_thread=False,
            )
            self._connection.row_factory = sqlite3.Row
        return self._connection

    @property
    def in_transaction(self) -> bool:
        return self._connection is not None and self._connection.in_transaction

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        yield SQLiteCursor(self.connection.cursor())

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


def uri_of(path: PurePath) -> str:
    """Of an absolute path. SQLite takes no host in a URI, so a share's stays in the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if name.startswith('/') else '/'}{name}?mode=rw"


def fault(label: str, code: str, said: object = "") -> StoreError:
    cause, hint = _FAULTS.get(code, (f"cannot be used ({said})", SALVAGE))
    return StoreError(f"{label} {cause}.", hint)
