"""The one connection to a PostgreSQL server. A pooler may hand each transaction to another of the
server's sessions, so nothing is left in one: no prepared statement, setting or lock."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

import ledger.store.postgres_faults as faults
from ledger.errors import StoreError
from ledger.store.database import LOCK_SECONDS, Database, Row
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
        WHERE current_setting('synchronous_commit') = 'off'
"""


@contextmanager
def _pipeline(connection: psycopg.Connection[Row]) -> Iterator[None]:
    """Raises the first failure alone. The statements behind it fail too, and psycopg prints a
    warning of those if the first is already on its way out."""
    failures = []
    try:
        with connection.pipeline():
            try:
                yield
            except psycopg.Error as error:
                failures.append(error)
    except psycopg.Error as error:
        failures.append(error)
    if failures:
        raise failures[0]


class _Cursor(psycopg.Cursor[Row]):
    """Limits a lone statement's wait for a lock, at no cost of a further round trip."""

    def execute(self, *args: Any, **options: Any) -> Self:
        if self.connection.info.transaction_status != TransactionStatus.IDLE:
            return super().execute(*args, **options)
        # The statements of a pipeline share a transaction.
        with _pipeline(self.connection):
            psycopg.Cursor(self.connection).execute(_LIMIT_WAITING)
            return super().execute(*args, **options)


class PostgresConnection(Database):
    prefix = f"{SCHEMA}."

    def __init__(self, address: Address) -> None:
        self.label = str(address)
        self._address = address
        self._options = _options(address)
        self._user = self._options.get("user", "")
        self.in_transaction = False
        self.connection = self._connect()

    def sql(self, statement: str, values: Sequence[object] = ()) -> list[Row]:
        def run() -> list[Row]:
            cursor = self._live().cursor()
            cursor.execute(statement.replace("?", "%s"), self.spelling.stored(values) or None)
            return self.spelling.read(cursor.fetchall()) if cursor.description else []

        with self._guarded():
            return self._retried(run)

    def sql_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        with self._guarded(), _pipeline(connection := self._live()):
            cursor = connection.cursor()
            cursor.executemany(statement.replace("?", "%s"), map(self.spelling.stored, rows))

    def _live(self) -> psycopg.Connection[Row]:
        # A ledger that is kept open outlives a restart of the server. A transaction must not.
        if self.connection.broken and not self.in_transaction:
            self.connection = self._connect()
        return self.connection

    def _retried(self, read: Callable[[], T]) -> T:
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
            with self._guarded():
                self._retried(lambda: psycopg.Cursor(self._live()).execute(_BEGIN))
                self.in_transaction = True
                yield
                if self.connection.info.transaction_status == TransactionStatus.INERROR:
                    # COMMIT would roll back without a word.
                    raise StoreError(
                        f"{self._address} gave up the write part-way.",
                        "Try again.",
                        "database-fault",
                    )
                self.connection.commit()
        except BaseException:
            with suppress(psycopg.Error):
                self.connection.rollback()
            raise
        finally:
            self.in_transaction = False

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            if self.connection.closed:
                raise faults.lost(self._address) from error
            raise faults.refused(self._address, error, self._user) from error

    def _connect(self) -> psycopg.Connection[Row]:
        try:
            connection = psycopg.connect(
                autocommit=True,
                cursor_factory=_Cursor,
                # A prepared statement would stay behind in one of a pooler's sessions.
                prepare_threshold=None,
                **self._options,
            )
        except (psycopg.Error, UnicodeError) as error:
            raise faults.unreachable(self._address, error, self._user) from None
        self.spelling = Spelling(connection.info.parameter_status("server_encoding") or "UTF8")
        return connection


def _options(address: Address) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(address.url)
    except (psycopg.Error, UnicodeError) as error:
        raise faults.unparsed(address, error) from None
    patience = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or CONNECT_SECONDS}
    return {**_CLIENT_DEFAULTS, **patience, **given, "client_encoding": "utf8"}
