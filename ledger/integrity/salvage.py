"""Getting the good entries out of a damaged campaign or archive, which is only read."""

import shutil
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from mmap import ACCESS_READ, mmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent

from ledger.campaign import Campaign
from ledger.errors import BadInput, StoreError
from ledger.events.entry import Entry
from ledger.integrity.archive import surviving_requests
from ledger.integrity.backup import copy_campaign
from ledger.integrity.salvaged_requests import RequestsSalvaged, Rows, fitted, in_store
from ledger.integrity.seal import Seal
from ledger.integrity.verify import Unsound, Verified
from ledger.store import Store, damaged_files, open_store
from ledger.store.files import cannot_read
from ledger.store.history import Misfit, Progress, apply_entry, silently
from ledger.store.location import Address
from ledger.store.mapper import SALVAGE, is_intact, read_entry, stated_hash
from ledger.store.sqlite import JOURNALS


class Salvaged(NamedTuple):
    # None if not even the first entry is good, and so nothing was made.
    made: Verified | None
    # What is wrong with the first entry that was left out, if one is known to have been.
    cause: str | None
    # The entries that were left out, as far as they were found.
    rest: list[StoredEvent]
    # Whether the source may have held entries of which there is no trace.
    end_unknown: bool
    requests: RequestsSalvaged


class Wreck:
    """All that can be found of a campaign's entries."""

    def __init__(self, source: Path | Address) -> None:
        self._path = source if isinstance(source, Path) else None
        # A damaged file can hold several versions of an entry.
        self._found: dict[int, list[StoredEvent]] = defaultdict(list)
        # The number of the last entry, if the source can say.
        self._end: int | None = None
        self._requests: Rows = {}
        self._all_requests = False
        if isinstance(source, Path):
            self._read_file(source)
        else:
            with open_store(source) as store:
                self._read_store(store)
        if not self._found:
            raise BadInput(
                f"No entry can be read in {source}.",
                "Give a campaign or an archive. To name the new campaign, give a path not in use.",
                "nothing-to-salvage",
            )

    def salvage(self, location: Path | Address, progress: Progress = silently) -> Salvaged:
        """Makes a new campaign of all entries before the first bad one."""
        good, cause = self._good_start()
        try:
            made = self._copy(good, location, progress)
        except (Unsound, Misfit):
            # Every entry fits the one before, and yet a correction does not add up.
            passing = bisect_left(
                range(len(good)), True, key=lambda it: self._fails(good[: it + 1])
            )
            good, cause = good[:passing], Misfit(passing + 1).cause
            made = self._copy(good, location, progress)
        later = sorted(it for it in self._found if it > len(good))
        rest = [max(self._found[it], key=is_intact) for it in later]
        _, requests = fitted(self._requests, len(good), self._all_requests)
        return Salvaged(made, cause, rest, self._end is None, requests)

    def _good_start(self) -> tuple[list[StoredEvent], str | None]:
        good: list[StoredEvent] = []
        campaign, last = Campaign(), max(*self._found, self._end or 0)
        for number in range(1, last + 1):
            try:
                row, entry = self._following(number, stated_hash(good[-1]) if good else "")
                apply_entry(campaign, entry)
            except StoreError as error:
                return good, error.cause
            good.append(row)
        return good, None

    def _following(self, number: int, previous: str) -> tuple[StoredEvent, Entry]:
        fault = StoreError(f"Entry {number} is missing.", SALVAGE, "damaged", entry=number)
        for row in self._found.get(number, ()):
            try:
                entry = read_entry(row)
            except StoreError as error:
                fault = error
                continue
            if entry.previous == previous:
                return row, entry
            cause = f"Entry {number} was written after another entry {number - 1}."
            fault = StoreError(cause, SALVAGE, "damaged", entry=number)
        raise fault

    def _copy(
        self, rows: list[StoredEvent], location: Path | Address, progress: Progress = silently
    ) -> Verified | None:
        if not rows:
            return None
        seal = Seal.of(len(rows), stated_hash(rows[-1]))
        requests, _ = fitted(self._requests, len(rows), self._all_requests)
        return copy_campaign(rows, location, seal, progress, self._path, lambda: requests)

    def _fails(self, rows: list[StoredEvent]) -> bool:
        with TemporaryDirectory() as folder:
            try:
                self._copy(rows, Path(folder, "trial"))
            except (Unsound, Misfit):
                return True
        return False

    def _read_file(self, path: Path) -> None:
        # SQLite takes back an unfinished write as it opens a file, so it is given a copy.
        with TemporaryDirectory() as folder:
            copy = Path(folder, "copy")
            try:
                shutil.copyfile(path, copy)
                for journal in JOURNALS:
                    with suppress(FileNotFoundError):
                        shutil.copyfile(f"{path.resolve()}{journal}", f"{copy}{journal}")
            except OSError as error:
                raise cannot_read(path, error) from error
            with suppress(StoreError), open_store(copy) as store:
                self._read_store(store)
            whole = self._end is not None and all(
                it in self._found for it in range(1, self._end + 1)
            )
            if whole or not copy.stat().st_size:
                return
            with copy.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
                self._take(chain(damaged_files.in_pages(data), damaged_files.in_archive(data)))
                self._end = damaged_files.sealed_count(data) or self._end
                if not self._requests and not self._all_requests:
                    self._requests, self._all_requests = surviving_requests(file)

    def _read_store(self, store: Store) -> None:
        self._requests, self._all_requests = in_store(store)
        with suppress(StoreError):
            self._take(store.rows())
            store.check_file()
            self._end = store.head()[0]

    def _take(self, rows: Iterable[StoredEvent]) -> None:
        for row in rows:
            self._found[row.originator_version].append(row)
