"""The stretch of history that a session, a period or a pair of entries stands for."""

from ledger.errors import BadInput
from ledger.events.entry import Place, just_after
from ledger.messages.parts import field
from projections.points import span_of
from projections.view import View


def range_of(
    view: View, session: int | None, period: int | None, first: int | None, last: int | None
) -> tuple[Place, Place | None]:
    """Where it starts, and the place just beyond its end, if it has one."""
    history = view.history
    if sum(it is not None for it in (session, period, last if first is None else first)) > 1:
        raise BadInput(
            "That is more than one range.",
            f"Give {field('session')}, {field('period')}, or {field('from')} and {field('to')}.",
            "several-ranges",
        )
    if session is not None:
        return span_of(history, "session", session, view.as_recorded)
    if period is not None:
        return span_of(history, "period", period, view.as_recorded)
    if first is not None and last is not None and first > last:
        raise BadInput(
            f"Entry {first} comes after entry {last}.",
            f"Swap {field('from')} and {field('to')}.",
            "range-backwards",
            entries=[first, last],
        )
    # Late entries that belong just before the first are left to the range before.
    start = (1,) if first is None else (history.entry(first).number,)
    return start, None if last is None else just_after((history.entry(last).number,))
