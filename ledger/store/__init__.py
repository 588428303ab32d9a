"""Where entries are kept: a stream of events in a file or on a server."""

import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.errors import StoreError
from ledger.store.location import Address, locate

if TYPE_CHECKING:
    from ledger.store.postgres import PostgresStore

# The library resolves this variable as it is imported, and fails on a value meant for another
# program. No setting of the store comes from the environment.
_zone = os.environ.pop("TZINFO_TOPIC", None)
from ledger.store.base import Store  # noqa: E402
from ledger.store.sqlite import SqliteStore  # noqa: E402

if _zone is not None:
    os.environ["TZINFO_TOPIC"] = _zone

__all__ = ["Store", "new_store", "open_store"]


def open_store(location: str | Path | Address) -> Store:
    if isinstance(place := locate(location), Address):
        return _postgres().open(place)
    return SqliteStore.open(place)


def new_store(
    location: str | Path | Address, source: Path | None = None
) -> AbstractContextManager[Store]:
    """An empty store, which comes to exist only if the block succeeds. Never overwrites.
    A file is no more readable than `source`."""
    if isinstance(place := locate(location), Address):
        return _postgres().create(place)
    return SqliteStore.create(place, source)


def _postgres() -> "type[PostgresStore]":
    try:
        from ledger.store.postgres import PostgresStore
    except ImportError as error:
        raise StoreError(
            "A campaign on PostgreSQL needs Downtime's extra `postgres`, which is not installed.",
            "Add it to the environment that Downtime is in: "
            'pip install --upgrade "psycopg[binary]"',
            "missing-extra",
            extra="postgres",
        ) from error
    return PostgresStore
