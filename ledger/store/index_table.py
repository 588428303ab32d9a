"""The index as it is saved: a row for each tag of each entry, and a checksum for each tag.

A checksum is the sum of the tag's entry numbers, in a row under `~` and the tag. It shows a row
that is changed or hidden. The row under `~` alone holds how far the table has got. It sorts between
the tags and the checksums, so damage that hides a tag together with its checksum hides it too.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from ledger.store.base import PAGE, Store

_SUM = _POSITION = "~"
# The position of a table without checksums. A version that keeps none finds no such row in a table
# that has them, and so starts the table anew.
_OLD_POSITION = "#position"

Tagged = Mapping[str, Collection[int]]


class IndexTable:
    def __init__(self, store: Store) -> None:
        self._store, self._name = store, store.index_table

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
        store, stream = self._store, self._store.stream
        store.sql_many(
            f"DELETE FROM {self._name} WHERE stream = ? AND tag = ?", [(stream, it) for it in stale]
        )
        rows = [(stream, tag, number) for tag, numbers in tagged.items() for number in numbers]
        rows += [(stream, *it) for it in {**sums, _POSITION: position}.items()]
        store.sql_many(
            f"INSERT INTO {self._name} VALUES (?, ?, ?) ON CONFLICT DO NOTHING", sorted(rows)
        )

    def empty(self) -> None:
        self._store.sql(f"DELETE FROM {self._name} WHERE stream = ?", [self._store.stream])

    def digest(self) -> int:
        """The sum of the hashes of its pairs of tag and entry. A wrong checksum puts it off."""
        total = imbalance = 0
        checked, last = True, ("", 0)
        while page := self._store.sql(
            f"SELECT tag, entry FROM {self._name}"
            " WHERE stream = ? AND (tag, entry) > (?, ?) ORDER BY tag, entry LIMIT 20000",
            [self._store.stream, *last],
        ):
            for tag, number in page:
                if not isinstance(tag, str) or not isinstance(number, int):
                    total += 1
                elif tag == _OLD_POSITION:
                    checked = False
                elif tag < _SUM:
                    total += hash((tag, number))
                    imbalance += hash(tag) * number
                elif tag != _POSITION:
                    imbalance -= hash(tag.removeprefix(_SUM)) * number
            last = page[-1]
        return total + imbalance if checked else total

    def _upgrade(self) -> None:
        """Gives checksums to a table that has none."""
        if not self._read([_OLD_POSITION])[_OLD_POSITION]:
            return
        store = self._store
        store.sql(
            f"DELETE FROM {self._name} WHERE stream = ? AND (tag = ? OR tag >= ?)",
            [store.stream, _OLD_POSITION, _SUM],
        )
        store.sql(
            f"INSERT INTO {self._name} SELECT stream, '{_SUM}' || tag, sum(entry)"
            f" FROM {self._name} WHERE stream = ? GROUP BY stream, tag",
            [store.stream],
        )

    def _read(self, tags: list[str]) -> dict[str, list[int]]:
        """Empty if the table cannot be read."""
        store, rows = self._store, []
        with store.optional():
            rows = store.sql(
                f"SELECT tag, entry FROM {self._name}"
                f" WHERE stream = ? AND tag IN ({', '.join('?' * len(tags))})",
                [store.stream, *tags],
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
