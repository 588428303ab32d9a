"""Charts of numbers over time, from the rows of `why`. They are one size however many rows."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

from ledger.text.amounts import Amount
from projections.export.page.drawing import BOTTOM, LEFT, RIGHT, TOP, Chart, short
from projections.export.trends import COLOURS, SAMPLES
from projections.history.why import WhyRow

# The least room between two labels, across and down.
_ACROSS, _DOWN = 56, 12
# Kept clear after the last move, so that today's value shows as a line.
_TAIL = 16


def chart(courses: Mapping[str, Sequence[WhyRow]]) -> Chart | None:
    """A line for each, by entry. None if nothing has moved."""
    courses = dict([it for it in courses.items() if it[1]][: len(COLOURS)])
    if not courses:
        return None
    places = {name: _places(rows) for name, rows in courses.items()}
    first, last = min(it[0] for it in places.values()), max(it[-1] for it in places.values())
    values = [0, *(row.balance for rows in courses.values() for row in rows)]
    values += [rows[0].balance - rows[0].change for rows in courses.values()]
    low, high = min(values), max(values)

    def x(place: int) -> float:
        sample = (place - first) * SAMPLES // (last - first or 1)
        return round(LEFT + _TAIL + (RIGHT - LEFT - 2 * _TAIL) * sample / SAMPLES, 1)

    def y(value: Amount, nudge: float = 0) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * float((value - low) / (high - low or 1)) + nudge, 1)

    lines, starts = {}, dict[int, float]()
    for at, (name, rows) in enumerate(courses.items()):
        # Lines are nudged apart, so that equal values all show.
        nudge = (at - (len(courses) - 1) / 2) * min(2.5, 9 / len(courses))
        path = f"M{LEFT} {y(rows[0].balance - rows[0].change, nudge)}"
        for across, group in groupby(zip(places[name], rows, strict=True), lambda it: x(it[0])):
            sample = [row for _, row in group]
            balances = [row.balance for row in sample]
            # A peak within a sample still shows.
            stops = balances if len(balances) < 3 else [min(balances), max(balances), balances[-1]]
            path += f"H{across}" + "".join(f"V{y(it, nudge)}" for it in stops)
            starts[sample[-1].session] = min(across, starts.get(sample[-1].session, across))
        lines[name] = (COLOURS[at], f"{path}H{RIGHT}")
    levels = [0, *(it for it in (low, high) if abs(y(it) - y(0)) > _DOWN)]
    sessions: list[tuple[str, float]] = []
    for session, across in sorted(starts.items()):
        if session and (not sessions or across - sessions[-1][1] >= _ACROSS):
            sessions.append((str(session) if sessions else f"session {session}", across))
    return Chart(lines, [(short(it).removeprefix("+"), y(it)) for it in levels], sessions)


def _places(rows: Sequence[WhyRow]) -> list[int]:
    """A late entry has a higher number than those that it comes before, and is drawn with them."""
    return list(accumulate((it.entry for it in reversed(rows)), min))[::-1]
