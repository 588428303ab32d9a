"""The one connection to a PostgreSQL server, and what its errors mean to a GM."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing.postgres import PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.types.composite import register_composite

from ledger.errors import StoreError
from ledger.location import Address, unreadable_url
from ledger.store.base import LOCK_SECONDS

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
_SESSION_DEFAULTS = (
    "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
    f" SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', false)"
    " WHERE current_setting('lock_timeout') = '0'"
)

_ASK = "Ask whoever runs the server."
# By SQLSTATE.
_FAULTS = {
    "55P03": ("was kept busy by another writer for too long", "Nothing was written. Try again."),
    "53100": ("cannot grow, because the server's disk is full", "Free some space and try again."),
    "25006": ("is read-only", "Connect to a server and as a role that can write."),
    "42501": ("is closed to this role ({said})", "Ask the database's owner for the grants."),
    "23505": ("was written to by another program meanwhile", "Nothing was written. Try again."),
}


class OneConnection(PostgresDatastore):
    """Runs the library's recorders on a single connection, inside the store's own transaction.

    The library's pool is never opened: it takes no URL parameters, and hides why it cannot
    connect. Errors stay psycopg's own, or the recorders would retry them in a dead transaction.
    """

    def __init__(self, address: Address) -> None:
        super().__init__("", "", "", "", "", schema=SCHEMA, originator_id_type="text")
        self._address = address
        self._options = _options(address)
        self.in_transaction = False
        self.connection = self._connect()

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        # A ledger that is kept open outlives a restart of the server. A transaction must not.
        if self.connection.broken and not self.in_transaction:
            self.connection = self._connect()
        yield self.connection

    def fault(self, error: Exception) -> StoreError:
        if self.connection.closed:
            return StoreError(
                f"The connection to {self._address.database} was lost.",
                "An entry is written whole or not at all: once the server is back, `downtime log` "
                "shows which. With --key it is always safe to try again.",
            )
        state = getattr(error, "sqlstate", None) or ""
        cause, hint = _FAULTS.get(state, ("cannot be used ({said})", _ASK))
        return StoreError(f"{self._address} {cause.format(said=self._said(error))}.", hint)

    def close(self) -> None:
        if hasattr(self, "connection"):
            self.connection.close()

    def __enter__(self) -> "OneConnection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self) -> psycopg.Connection[DictRow]:
        try:
            connection = psycopg.connect(autocommit=True, row_factory=dict_row, **self._options)
            connection.execute(_SESSION_DEFAULTS)
        except (psycopg.Error, UnicodeError) as error:
            raise StoreError(
                f"Cannot connect to {self._address.database}: {self._said(error)}.",
                "Check that the server is running, and the URL's user, password, host and port.",
            ) from None
        for composite in self.psycopg_type_adapters.values():
            register_composite(composite, connection)
        return connection

    def _said(self, error: Exception) -> str:
        """The heart of the driver's message, which never names the user."""
        first = str(error).partition("\n")[0]
        said = re.sub(r".*(?:failed|FATAL|connection is bad): +", "", first).rstrip(".")
        if user := self._options.get("user"):
            # The server shortens a long name.
            said = re.sub(rf'(user|role) "{re.escape(user[:8])}.*?"(?=[ ,]|$)', r"this \1", said)
        return said


def _options(address: Address) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(address.url)
    except (psycopg.Error, UnicodeError):
        # What libpq says here quotes the URL.
        raise unreadable_url() from None
    patience = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or CONNECT_SECONDS}
    return {**_CLIENT_DEFAULTS, **patience, **given, "client_encoding": "utf8"}
