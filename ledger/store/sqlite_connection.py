"""The one connection to a SQLite file, and what its errors mean to a GM."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from urllib.parse import quote

from ledger.errors import StoreError
from ledger.messages.parts import either, own_text
from ledger.store.database import LOCK_SECONDS, Database, Row
from ledger.store.mapper import SALVAGE

_FAULTS = {
    "NOTADB": (
        "is not a Downtime campaign",
        f"Check the path{either(' given with -c')}. If it was one, {SALVAGE}",
    ),
    "CORRUPT": ("is damaged or cut short", SALVAGE),
    "FULL": ("cannot grow, because the disk is full", "Free some space and try again."),
    "READONLY": ("or its folder is read-only", "Allow writing, or work on a copy elsewhere."),
    "CANTOPEN": ("or its folder cannot be opened", "Check their permissions."),
    "BUSY": (f"was kept busy by another program for {LOCK_SECONDS} s", "Try again."),
    "IOERR": ("could not be read or written", "Check the disk and its free space."),
}
_CODES = {
    "NOTADB": "not-a-campaign",
    "CORRUPT": "damaged",
    "FULL": "disk-full",
    "READONLY": "read-only",
    "CANTOPEN": "cannot-open",
    "BUSY": "busy",
    "IOERR": "disk-fault",
}


class SqliteConnection(Database):
    """It leaves the file's rollback journal as it is, where the library's pool would switch to
    WAL. So a campaign at rest is one file, safe to copy, and readable in a read-only folder."""

    def __init__(self, path: PurePath, label: str) -> None:
        self.label, self._uri = label, uri_of(path)
        self._connection: sqlite3.Connection | None = None
        # Whether another tool has put the file in WAL mode.
        self.wal = False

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
        return self._connection

    @property
    def in_transaction(self) -> bool:
        return self._connection is not None and self._connection.in_transaction

    def sql(self, statement: str, values: Sequence[object] = ()) -> list[Row]:
        with self._guarded():
            return self.connection.execute(statement, values).fetchall()

    def sql_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._guarded():
            self.connection.executemany(statement, rows)

    def script(self, statements: str) -> None:
        with self._guarded():
            self.connection.executescript(statements)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]
            raise fault(self.label, code, error) from error
        except (UnicodeDecodeError, MemoryError, OverflowError) as error:
            # What the driver makes of a damaged schema or record.
            raise fault(self.label, "CORRUPT") from error
        finally:
            # An idle connection would keep entries in the WAL, where a copy of the file lacks them.
            if self.wal and not self.in_transaction:
                self.close()

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


def uri_of(path: PurePath) -> str:
    """Of an absolute path. SQLite takes no host in a URI, so a share's stays in the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if name.startswith('/') else '/'}{name}?mode=rw"


def fault(label: str, code: str, said: object = "") -> StoreError:
    cause, hint = _FAULTS.get(code, (f"cannot be used ({own_text(said)})", SALVAGE))
    return StoreError(f"{label} {cause}.", hint, _CODES.get(code, "database-fault"))
