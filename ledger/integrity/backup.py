"""Remaking the caches, and copying a campaign whole."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from eventsourcing.persistence import StoredEvent

from ledger.campaign import Campaign
from ledger.integrity.copied_requests import Carried, write_requests
from ledger.integrity.seal import Seal
from ledger.integrity.verify import Verified, check_chain, verify
from ledger.store import new_store
from ledger.store.base import PAGE, Store
from ledger.store.history import History, Progress, apply_entry, silently
from ledger.store.location import Address
from ledger.store.snapshots import INTERVAL, spacing, worth_keeping


def rebuild(history: History) -> None:
    """Call it under the writer lock."""
    store, head, campaign = history.store, history.head, Campaign()
    store.create_caches()
    history.snapshots.clear()
    history.index.clear()
    history.words.clear()
    recent = range(max(head - 2 * spacing(head), 0) // INTERVAL * INTERVAL, head, INTERVAL)
    due = worth_keeping(sorted({*range(0, head, spacing(head)), *recent, head}))
    for entry in history.stream(doing="Rebuilding"):
        apply_entry(campaign, entry)
        history.index.note(entry)
        if entry.number in due:
            history.save_caches(entry.number, store.hash_of(entry.number) or "", campaign)


def copy_campaign(
    rows: Iterable[StoredEvent],
    location: str | Path | Address,
    seal: Seal,
    progress: Progress = silently,
    source: Path | None = None,
    requests: Callable[[], Sequence[Carried]] = tuple,
) -> Verified:
    """Makes a new campaign of these stored entries, which `seal` must cover. It comes to exist
    only once it has passed `verify`, and is no more readable than the file `source`.
    `requests` is asked once the entries have been read."""
    with new_store(location, source) as store:
        return fill(store, rows, seal, progress, requests)


def fill(
    store: Store,
    rows: Iterable[StoredEvent],
    seal: Seal,
    progress: Progress = silently,
    requests: Callable[[], Sequence[Carried]] = tuple,
) -> Verified:
    """Into a store that has no entries, within a transaction."""
    rows = iter(rows)
    while page := [replace(row, originator_id=store.stream) for row in islice(rows, PAGE)]:
        store.append_rows(page)
    write_requests(store, requests())
    history = History(store)
    history.progress = progress
    check_chain(history, seal)
    rebuild(history)
    return verify(history, seal)


def backup(
    history: History, location: str | Path | Address, requests: Sequence[Carried] = ()
) -> Verified:
    """Entries never change, so those up to the head can be copied while others write."""
    seal = Seal.of(history.head, history.head_hash)
    store = history.store
    store.check_file()
    check_chain(history)
    rows = store.rows(0, history.head)
    return copy_campaign(rows, location, seal, history.progress, store.path, lambda: requests)
