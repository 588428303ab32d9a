"""A change to one cell of a campaign. Previews, net changes and diffs are all lists of these."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ledger.campaign.entity import Entity

# The field that says whether the subject is there at all.
EXISTS = "exists"

# Subject, field, and the key within the field if the field is a mapping.
Cell = tuple[str, str, str | None]


class Change(NamedTuple):
    subject: str
    field: str
    key: str | None
    before: Any
    after: Any


def reverse(changes: list[Change]) -> list[Change]:
    return [it._replace(before=it.after, after=it.before) for it in reversed(changes)]


def merge(changes: Iterable[Change]) -> list[Change]:
    """One change a cell, from its first value to its last, in an order that can be applied."""
    cells: dict[Cell, Change] = {}
    for change in changes:
        if (first := cells.setdefault(cell := change[:3], change)) is not change:
            cells[cell] = Change(*cell, first.before, change.after)
    moved: list[Change] = []
    gone: list[Change] = []
    for change in cells.values():
        if change.before != change.after:
            (moved if change.field != EXISTS or change.after else gone).append(change)
    return moved + gone


def between(old: Entity | None, new: Entity | None) -> Iterator[Change]:
    known = old or new
    if known is None or old == new:
        return
    subject, blank = known.id, type(known)(known.id)
    if old is None:
        yield Change(subject, EXISTS, None, False, True)
    for field, before in vars(old or blank).items():
        after = getattr(new or blank, field)
        if before == after:
            continue
        if isinstance(before, dict):
            for key in sorted(before.keys() | after.keys()):
                if before.get(key) != after.get(key):
                    yield Change(subject, field, key, before.get(key), after.get(key))
        else:
            yield Change(subject, field, None, before, after)
    if new is None:
        yield Change(subject, EXISTS, None, True, False)
