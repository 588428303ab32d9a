"""Which entries concern what. It is a cache that may lag: newer entries are read directly."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256

from ledger.campaign import Cell
from ledger.entry import Entry
from ledger.events import PeriodClosed, PeriodOpened, Posting, SessionStarted
from ledger.outcome import VOCABULARY, Outcome
from ledger.store.base import Store

CORRECTIONS, SESSIONS, OPENINGS, CLOSINGS = "#correction", "#session", "#open", "#close"
IMPORTED = "#imported"
# How far the table has got. It is kept in the table itself, so the two cannot part.
_POSITION = "#position"
_MARKS = {SessionStarted: SESSIONS, PeriodOpened: OPENINGS, PeriodClosed: CLOSINGS}
# A set, because `isinstance` is slow on pydantic's classes and this runs for every event.
_POSTINGS = {kind for kind in VOCABULARY.values() if issubclass(kind, Posting)}


def cell_tag(cell: Cell) -> str:
    return f"{cell[0]}/{cell[1]}/{cell[2] or ''}"


def key_tag(key: str) -> str:
    return f"#key/{sha256(key.encode()).hexdigest()[:32]}"


def outcome_tags(outcome: Outcome) -> set[str]:
    tags = outcome.subjects()
    for event in outcome.events:
        kind = type(event)
        if kind in _POSTINGS:
            tags.add(cell_tag(event.cell))  # type: ignore[attr-defined]
        elif kind in _MARKS:
            tags.add(_MARKS[kind])
    return tags


def own_tags(entry: Entry) -> set[str]:
    tags = outcome_tags(entry.outcome)
    if entry.key:
        tags.add(key_tag(entry.key))
    if entry.source:
        tags.add(IMPORTED)
    if entry.correction:
        tags.add(CORRECTIONS)
        tags.update(change[0] for change in entry.correction.net)
    return tags


def lent_tags(entry: Entry) -> Iterator[tuple[str, int]]:
    """The tags that a correction puts on the entries it restates."""
    if entry.correction:
        for number, outcome in (entry.correction.restated | entry.correction.reworded).items():
            yield from ((tag, number) for tag in outcome_tags(outcome))


class Index:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: dict[str, list[int]] = defaultdict(list)
        # Memory holds the tags of the entries after `_base`, up to `_seen`.
        self._base = 0
        self._seen: int | None = None

    def position(self) -> int:
        return max(self._saved(_POSITION) or (), default=0)

    def find(self, tag: str, head: int, after: int = 0) -> list[int]:
        """Every entry that has ever borne the tag, whether it still stands or not."""
        self._catch_up(head)
        saved = self._saved(tag, after) if self._base else []
        if saved is None:
            self._restart(0)
            self._catch_up(head)
        numbers = {*(saved or ()), *self._unsaved.get(tag, ())}
        return sorted(number for number in numbers if after < number <= head)

    def note(self, entry: Entry) -> None:
        """Takes an entry that is at hand anyway, which saves reading it again."""
        if self._seen == entry.number - 1:
            for tag in own_tags(entry):
                self._unsaved[tag].append(entry.number)
            for tag, number in lent_tags(entry):
                self._unsaved[tag].append(number)
            self._seen = entry.number

    def save(self, head: int) -> None:
        """Call it under the writer lock."""
        store = self._store
        position = self.position()
        if self._seen is None or position < self._base:
            self._restart(position)
        self._catch_up(head)
        store.sql(
            f"DELETE FROM {store.index_table} WHERE stream = ? AND tag = ?",
            [store.stream, _POSITION],
        )
        tagged = sorted({**self._unsaved, _POSITION: [head]}.items())
        store.sql_many(
            f"INSERT INTO {store.index_table} VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            [(store.stream, tag, number) for tag, numbers in tagged for number in numbers],
        )
        self._restart(head)

    def drop_if_ahead(self, head: int) -> None:
        """Under the writer lock, a table that is past the head was made of another history."""
        if self.position() > head:
            with self._store.optional():
                self.clear()

    def clear(self) -> None:
        self._store.sql(
            f"DELETE FROM {self._store.index_table} WHERE stream = ?", [self._store.stream]
        )
        self._restart(0)

    def forget(self) -> None:
        """Drops what is held in memory, after a transaction has been rolled back."""
        self._unsaved.clear()
        self._seen = None

    def checksum(self) -> tuple[int, int]:
        """The table's position, and the sum of the hashes of its pairs of tag and entry."""
        store = self._store
        while position := self.position():
            total, last = -hash((_POSITION, position)), ("", 0)
            while page := store.sql(
                f"SELECT tag, entry FROM {store.index_table}"
                " WHERE stream = ? AND (tag, entry) > (?, ?) ORDER BY tag, entry LIMIT 20000",
                [store.stream, *last],
            ):
                total, last = total + sum(map(hash, page)), page[-1]
            # Otherwise a writer has added to it between two pages.
            if position == self.position():
                return position, total
        return 0, 0

    def _restart(self, position: int) -> None:
        self._unsaved.clear()
        self._seen = self._base = position

    def _catch_up(self, head: int) -> None:
        if self._seen is None:
            position = self.position()
            self._restart(position if position <= head else 0)
        for entry in self._store.entries(self._seen or 0, head):
            self.note(entry)

    def _saved(self, tag: str, after: int = 0) -> list[int] | None:
        """None if the table cannot be read."""
        store, rows = self._store, None
        with store.optional():
            rows = store.sql(
                f"SELECT entry FROM {store.index_table} WHERE stream = ? AND tag = ? AND entry > ?",
                [store.stream, tag, after],
            )
        return None if rows is None else [number for (number,) in rows]
