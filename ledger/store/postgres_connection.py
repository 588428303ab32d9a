"""The one connection to a PostgreSQL server. A pooler may hand each transaction to another of the
server's sessions, so nothing is left in one: no prepared statement, setting or lock."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar

import psycopg
from eventsourcing.postgres import PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row, tuple_row
from psycopg.types.composite import register_composite

from ledger.errors import StoreError
from ledger.store import postgres_faults as faults
from ledger.store.base import LOCK_SECONDS
from ledger.store.location import Address
from ledger.store.postgres_text import Spelling

T = TypeVar("T")

SCHEMA = "downtime"
CONNECT_SECONDS = 10

# Each side gives the other up after about 30 s of silence: a command does not hang on a server
# that has vanished, and a laptop that was shut in the middle of a write lets go of the lock.
_CLIENT_DEFAULTS = {
    "application_name": "downtime",
    "keepalives_idle": "15",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
}
_LIMIT_WAITING = (
    f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true)"
    " WHERE current_setting('lock_timeout') = '0'"
)
_ROW_TYPE = "stored_event_text"
_BEGIN = f"""
    -- At a stricter level, which may be the server's default, a writer that has waited for the
    -- lock would not see what was written meanwhile.
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL tcp_keepalives_idle = 15;
    SET LOCAL tcp_keepalives_interval = 5;
    SET LOCAL tcp_keepalives_count = 3;
    {_LIMIT_WAITING};
    -- Every other value waits for the disk already, and some for a standby too.
    SELECT set_config('synchronous_commit', 'on', true)
        WHERE current_setting('synchronous_commit') = 'off';
    SELECT to_regtype('{SCHEMA}.{_ROW_TYPE}')::oid
"""


class _Cursor(psycopg.Cursor[Any]):
    """Limits a lone statement's wait for a lock, at no cost of a further round trip."""

    def execute(self, *args: Any, **options: Any) -> Self:
        if self.connection.info.transaction_status != TransactionStatus.IDLE:
            return super().execute(*args, **options)
        # The statements of a pipeline share a transaction.
        with self.connection.pipeline():
            psycopg.Cursor(self.connection).execute(_LIMIT_WAITING)
            return super().execute(*args, **options)


class OneConnection(PostgresDatastore):
    """Runs the library's recorders on a single connection, inside the store's own transaction.

    The library's pool is never opened: it takes no URL parameters, and hides why it cannot
    connect. Errors stay psycopg's own, or the recorders would retry them in a dead transaction.
    """

    def __init__(self, address: Address) -> None:
        super().__init__("", "", "", "", "", schema=SCHEMA, originator_id_type="text")
        self._address = address
        self._options = _options(address)
        self._user = self._options.get("user", "")
        self.in_transaction = False
        self.connection = self._connect()

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        # A ledger that is kept open outlives a restart of the server. A transaction must not.
        if self.connection.broken and not self.in_transaction:
            self.connection = self._connect()
        yield self.connection

    def retried(self, read: Callable[[], T]) -> T:
        """Only using a connection shows that it was closed while idle. Every write is in a
        transaction, so whatever is outside one is safe to repeat."""
        try:
            return read()
        except psycopg.Error:
            if self.in_transaction or not self.connection.broken:
                raise
        return read()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, which is on the server's disk once the block has ended."""
        try:
            row_type = self.retried(self._begin)
            self.in_transaction = True
            known = self.psycopg_type_adapters.get(_ROW_TYPE)
            if not known or known.oid != row_type:
                # Restoring a dump gives the library's type a new number.
                self.psycopg_type_adapters.clear()
                self.register_type_adapters()
            yield
            if self.connection.info.transaction_status == TransactionStatus.INERROR:
                # COMMIT would roll back without a word.
                raise StoreError(f"{self._address} gave up the write part-way.", "Try again.")
            self.connection.commit()
        except BaseException:
            with suppress(psycopg.Error):
                self.connection.rollback()
            raise
        finally:
            self.in_transaction = False

    def fault(self, error: Exception) -> StoreError:
        if self.connection.closed:
            return faults.lost(self._address)
        return faults.refused(self._address, error, self._user)

    def close(self) -> None:
        if hasattr(self, "connection"):
            self.connection.close()

    def __enter__(self) -> "OneConnection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _begin(self) -> int | None:
        """Returns the server's number for the type that the library inserts rows as."""
        with self.get_connection() as connection:
            cursor = psycopg.Cursor(connection, row_factory=tuple_row).execute(_BEGIN)
            while cursor.nextset():
                pass
            [(number,)] = cursor.fetchall()
            return int(number) if number else None

    def _connect(self) -> psycopg.Connection[DictRow]:
        try:
            connection = psycopg.connect(
                autocommit=True,
                row_factory=dict_row,
                cursor_factory=_Cursor,
                # This overrules the library, which asks for its queries to be prepared.
                prepare_threshold=None,
                **self._options,
            )
        except (psycopg.Error, UnicodeError) as error:
            raise faults.unreachable(self._address, error, self._user) from None
        self.spelling = Spelling(connection.info.parameter_status("server_encoding") or "UTF8")
        for composite in self.psycopg_type_adapters.values():
            register_composite(composite, connection)
        return connection


def _options(address: Address) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(address.url)
    except (psycopg.Error, UnicodeError) as error:
        raise faults.unparsed(address, error) from None
    patience = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or CONNECT_SECONDS}
    return {**_CLIENT_DEFAULTS, **patience, **given, "client_encoding": "utf8"}
