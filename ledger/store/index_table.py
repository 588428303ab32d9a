"""The index as it is saved: a row for each tag of each entry, and a checksum for each tag.

A checksum is the sum of the tag's entry numbers, in a row under `~` and the tag. It shows a row
that is changed or hidden. The row under `~` alone holds how far the table has got. It sorts between
the tags and the checksums, so damage that hides a tag together with its checksum hides it too.
These rows have a stream of their own, where a version that keeps no checksums does not meet them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from zlib import crc32

from ledger.store.base import PAGE, Store
from ledger.store.database import Row

_SUM = _POSITION = "~"
# The position of a table that was last saved without checksums.
_OLD_POSITION = "#position"

Tagged = Mapping[str, Collection[int]]


class IndexTable:
    def __init__(self, store: Store) -> None:
        self._store, self._name = store, store.index_table
        self._tags, self._sums = store.stream, f"{store.stream}#sums"

    def position(self) -> int:
        """The last entry that it covers, or 0."""
        rows = self._read([_POSITION, _OLD_POSITION])
        return max(rows[_OLD_POSITION] or rows[_POSITION], default=0)

    def find(self, tags: Collection[str]) -> Tagged | None:
        """None if the table is damaged or gone."""
        found: dict[str, list[int]] = {}
        for page in _pages(tags):
            # In one statement, as a writer may change the table between two.
            rows = self._read([*page, *(_SUM + it for it in page), _POSITION, _OLD_POSITION])
            adds_up = rows[_POSITION] and all(sum(rows[it]) == sum(rows[_SUM + it]) for it in page)
            if not adds_up and not rows[_OLD_POSITION]:
                return None
            found |= {it: rows[it] for it in page}
        return found

    def add(self, tagged: Tagged, position: int) -> None:
        """Takes pairs that it does not hold yet. A checksum is added to and never taken anew,
        which would pass damage off as sound."""
        self._upgrade()
        sums = {_SUM + tag: sum(numbers) for tag, numbers in tagged.items() if numbers}
        stale = [_POSITION]
        for page in _pages(sums):
            for tag, held in self._read(page).items():
                sums[tag] += sum(held)
                stale.append(tag)
        store = self._store
        store.sql_many(
            f"DELETE FROM {self._name} WHERE stream = ? AND tag = ?",
            [(self._sums, it) for it in stale],
        )
        rows = [(self._tags, tag, number) for tag, numbers in tagged.items() for number in numbers]
        rows += [(self._sums, *it) for it in {**sums, _POSITION: position}.items()]
        store.sql_many(
            f"INSERT INTO {self._name} VALUES (?, ?, ?) ON CONFLICT DO NOTHING", sorted(rows)
        )

    def empty(self) -> None:
        self._store.sql(
            f"DELETE FROM {self._name} WHERE stream IN (?, ?)", [self._tags, self._sums]
        )

    def digest(self) -> int:
        """The sum of the hashes of its pairs of tag and entry. A wrong checksum puts it off."""
        total = imbalance = 0
        checked = True
        for tag, number in self._rows():
            if not isinstance(tag, str) or not isinstance(number, int):
                total += 1
            elif tag == _OLD_POSITION:
                checked = False
            elif tag < _SUM:
                total += pair_digest(tag, number)
                imbalance += hash(tag) * number
            elif tag != _POSITION:
                imbalance -= hash(tag.removeprefix(_SUM)) * number
        return total + imbalance if checked else total

    def _rows(self) -> Iterator[Row]:
        for stream in (self._tags, self._sums):
            last: Row = ("", 0)
            while page := self._store.sql(
                f"SELECT tag, entry FROM {self._name}"
                " WHERE stream = ? AND (tag, entry) > (?, ?) ORDER BY tag, entry LIMIT 20000",
                [stream, *last],
            ):
                yield from page
                last = page[-1]

    def _upgrade(self) -> None:
        """Gives checksums to a table that has none."""
        if not self._read([_OLD_POSITION])[_OLD_POSITION]:
            return
        store = self._store
        store.sql(
            f"DELETE FROM {self._name} WHERE stream = ? OR (stream = ? AND tag = ?)",
            [self._sums, self._tags, _OLD_POSITION],
        )
        store.sql(
            f"INSERT INTO {self._name} SELECT ?, '{_SUM}' || tag, sum(entry)"
            f" FROM {self._name} WHERE stream = ? GROUP BY tag",
            [self._sums, self._tags],
        )

    def _read(self, tags: list[str]) -> dict[str, list[int]]:
        """Empty if the table cannot be read."""
        store, rows = self._store, []
        with store.optional():
            rows = store.sql(
                f"SELECT tag, entry FROM {self._name}"
                f" WHERE stream IN (?, ?) AND tag IN ({', '.join('?' * len(tags))})",
                [self._tags, self._sums, *tags],
            )
        found: dict[str, list[int]] = defaultdict(list)
        asked = set(tags)
        if all(tag in asked and isinstance(number, int) for tag, number in rows):
            for tag, number in rows:
                found[tag].append(number)
        return found


def _pages(tags: Collection[str]) -> list[list[str]]:
    """A statement takes only so many values."""
    listed = [*tags]
    return [listed[start : start + PAGE] for start in range(0, len(listed), PAGE)]


def pair_digest(tag: str, number: int) -> int:
    """The same in every process, which the hash of a text is not."""
    return hash((crc32(tag.encode(errors="replace")), number))
