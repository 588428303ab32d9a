"""Going back to a backup within the campaign's own file, so that everyone stays signed in."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ledger.errors import StoreError
from ledger.integrity.backup import fill
from ledger.integrity.copied_requests import read_requests
from ledger.integrity.seal import Seal
from ledger.integrity.verify import Verified
from ledger.ledger import Ledger
from ledger.store.files import written_whole
from ledger.store.sqlite import SqliteStore


def put_back(backup: Ledger, path: Path, kept: Path) -> Verified:
    """What `path` held is first on the disk as `kept`. Unless the result passes `verify`, the
    campaign stays as it was."""
    history, requests = backup.history, read_requests(backup)
    seal = Seal.of(history.head, history.head_hash)
    with SqliteStore.open(path) as store, store.locked():
        _keep(path, kept)
        store.sql("DELETE FROM stored_events")
        return fill(store, backup.store.rows(0, history.head), seal, requests=lambda: requests)


def _keep(path: Path, kept: Path) -> None:
    """Page by page, as a history that is being given up may be too damaged for `backup`."""
    try:
        with (
            written_whole(kept, path) as scratch,
            closing(sqlite3.connect(path)) as source,
            closing(sqlite3.connect(scratch)) as target,
        ):
            source.backup(target)
            target.execute("PRAGMA secure_delete = ON")
            target.execute("DROP TABLE IF EXISTS sign_ins")
    except sqlite3.Error as error:
        raise StoreError(f"Cannot write {kept}: {error}.", code="cannot-write") from error
