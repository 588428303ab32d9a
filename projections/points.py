"""Points in history: after an entry, or at the end of a session or a period."""

import re

from ledger.corrections.revision import Revision
from ledger.entry import Place, just_after, order
from ledger.errors import BadInput
from ledger.history import History
from ledger.names import counted
from ledger.store.index import CLOSINGS, OPENINGS, SESSIONS


def landmarks(history: History, revision: Revision, tag: str, after: int = 0) -> list[Place]:
    """The places of the standing entries that start sessions, or open or close periods."""
    late = {entry.number: entry.place for entry in revision.corrections}
    standing = (number for number in history.tagged(tag, after) if revision.stands(number))
    return sorted((late.get(number, (number,)) for number in standing), key=order)


def find_point(history: History, typed: int | str) -> Place:
    """The place just beyond the point."""
    found = re.fullmatch(
        r"(?:(session|period)\s*[: ]\s*|#)?([0-9]{1,13})", str(typed).strip().lower()
    )
    if not found:
        raise BadInput(
            f'"{typed}" is not a point in history.',
            "Give an entry's number, session:3 or period:2.",
        )
    if found[1] is None:
        return just_after((history.entry(int(found[2])).number,))
    return span_of(history, found[1], int(found[2]))[1]


def span_of(history: History, unit: str, number: int) -> tuple[Place, Place]:
    """Where a session or a period starts, and the place just beyond its end."""
    revision, end = history.revision(), just_after((history.head,))
    starts = landmarks(history, revision, SESSIONS if unit == "session" else OPENINGS)
    if unit == "session":
        # Whatever came before the first `session start` is session 0.
        starts.insert(0, (1,))
    at = number - (unit == "period")
    if not 0 <= at < len(starts):
        count = len(starts) - (unit == "session")
        start = "session start" if unit == "session" else "open"
        raise BadInput(
            f"There is no {unit} {number}: the campaign has had {counted(count, unit)}.",
            f"`downtime {start}` begins one.",
        )
    ends = [*starts[at + 1 : at + 2], end]
    if unit == "period":
        closings = landmarks(history, revision, CLOSINGS)
        ends += [just_after(it) for it in closings if order(it) > order(starts[at])]
    return starts[at], min(ends, key=order)
