"""Points in history: after an entry, or at the end of a session or a period."""

import re

from ledger.errors import BadInput
from ledger.events.entry import Place, just_after, order
from ledger.messages.parts import command, own_text
from ledger.store.history import History
from ledger.store.index import CLOSINGS, OPENINGS, SESSIONS
from ledger.store.revision import Revision
from ledger.text.names import counted


def landmarks(history: History, revision: Revision, tag: str, after: int = 0) -> list[Place]:
    """The places of the standing entries that start sessions, or open or close periods."""
    late = {entry.number: entry.place for entry in revision.corrections}
    standing = (number for number in history.tagged(tag, after) if revision.stands(number))
    return sorted((late.get(number, (number,)) for number in standing), key=order)


def find_point(history: History, typed: int | str, as_recorded: bool = False) -> Place:
    """The place just beyond the point."""
    found = re.fullmatch(
        r"(?:(session|period)\s*[: ]\s*|#)?([0-9]{1,13})", str(typed).strip().lower()
    )
    if not found:
        raise BadInput(
            f'''"{own_text(typed)}" is not a point in history.''',
            "Give an entry's number, session:3 or period:2.",
            "bad-point",
        )
    if found[1] is None:
        return just_after((history.entry(int(found[2])).number,))
    return span_of(history, found[1], int(found[2]), as_recorded)[1]


def span_of(
    history: History, unit: str, number: int, as_recorded: bool = False
) -> tuple[Place, Place]:
    """Where a session or a period starts, and the place just beyond its end."""
    revision = history.revision()
    numbered = _as_recorded if as_recorded else _as_corrected
    starts = numbered(history, revision, SESSIONS if unit == "session" else OPENINGS)
    if unit == "session":
        # Whatever came before the first `session start` is session 0.
        starts.insert(0, (0, (1,)))
    found = [at for at, (label, _) in enumerate(starts) if label == number]
    if not found:
        count = max((label for label, _ in starts), default=0)
        begin = "session start" if unit == "session" else "open"
        raise BadInput(
            f"There is no {unit} {number}: the campaign has had {counted(count, unit)}.",
            f"{command(begin)} begins one.",
            "no-such-range",
            unit=unit,
            number=number,
            count=count,
        )
    start, *later = [place for _, place in starts[found[-1] :]]
    ends = [*later[:1], just_after((history.head,))]
    if unit == "period":
        closings = (place for _, place in numbered(history, revision, CLOSINGS))
        ends += [just_after(it) for it in closings if order(it) > order(start)]
    return start, min(ends, key=order)


def _as_corrected(history: History, revision: Revision, tag: str) -> list[tuple[int, Place]]:
    return list(enumerate(landmarks(history, revision, tag), 1))


def _as_recorded(history: History, revision: Revision, tag: str) -> list[tuple[int, Place]]:
    """Each with the number that it had when written. Voided ones count; undone ones do not."""
    late = {entry.number for entry in revision.corrections}
    numbers = [it for it in history.tagged(tag) if revision.status(it) != "undone"]
    struck = [revision.marks(it)[-1].by for it in numbers if not revision.stands(it)]
    return [
        (count - sum(by < number for by in struck), (number,))
        for count, number in enumerate(numbers, 1)
        if number not in late
    ]
