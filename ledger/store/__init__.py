"""Where entries are kept: an `eventsourcing` application over a file or a server."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

# The library resolves this variable as it is imported, and fails on a value meant for another
# program. No setting of the store comes from the environment.
_zone = os.environ.pop("TZINFO_TOPIC", None)
from ledger.store.base import Store  # noqa: E402

if _zone is not None:
    os.environ["TZINFO_TOPIC"] = _zone

__all__ = ["Store", "new_store", "open_store"]


def open_store(location: str | Path) -> Store:
    from ledger.store.sqlite import SqliteStore

    return SqliteStore.open(Path(location))


def new_store(location: str | Path) -> AbstractContextManager[Store]:
    """An empty store, which comes to exist only if the block succeeds. Never overwrites."""
    from ledger.store.sqlite import SqliteStore

    return SqliteStore.create(Path(location))
