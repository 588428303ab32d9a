"""The geometry of clocks and charts, as SVG paths."""

from collections.abc import Sequence
from itertools import groupby
from math import cos, sin, tau
from typing import NamedTuple

from ledger.text.amounts import Amount
from projections.export.trends import StandingCourse, Trends

RADIUS = 46
# Past this, the segments would be too thin to count.
_SEGMENTS = 24
# Past this, a track is a bar.
_MARKS = 12
# The edges of a chart's plot, within a picture of 360 by 170.
LEFT, RIGHT, TOP, BOTTOM = 40, 352, 18, 146
# The least room between two sessions' labels.
_LABEL = 56


def signed(number: Amount) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"


def _rim(turn: float) -> str:
    return f"{RADIUS * sin(tau * turn):.2f} {-RADIUS * cos(tau * turn):.2f}"


def clock_fill(progress: int, target: int) -> str:
    """From twelve o'clock, in two arcs: one arc cannot make a whole circle."""
    turn = progress / max(target, 1)
    arcs = "".join(f"A{RADIUS} {RADIUS} 0 0 1 {_rim(it)}" for it in (turn / 2, turn))
    return f"M0 0L{_rim(0)}{arcs}Z"


def clock_spokes(target: int) -> str:
    spokes = range(target) if 1 < target <= _SEGMENTS else ()
    return "".join(f"M0 0L{_rim(at / target)}" for at in spokes)


def share(part: Amount, whole: Amount) -> float:
    """Of a bar, in hundredths."""
    return round(min(max(float(part) / float(whole), 0), 1) * 100, 1) if whole > 0 else 0


def countable(value: Amount, most: Amount) -> bool:
    """Whether it can be drawn as so many marks out of so many."""
    return 0 < most <= _MARKS and most == int(most) and value in range(_MARKS + 1)


class Chart(NamedTuple):
    # Each character's colour and path.
    lines: dict[str, tuple[str, str]]
    # The labels of the two axes, each with its coordinate.
    levels: list[tuple[str, float]]
    sessions: list[tuple[str, float]]


def chart(trends: Trends, faction: str) -> Chart:
    courses = trends.courses(faction)
    values = [0, *(value for it in courses for value in it.values)]
    low, high = min(values), max(values)

    def x(sample: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * sample / len(trends.entries), 1)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low or 1), 1)

    def path(course: StandingCourse, nudge: float) -> str:
        steps = (f"H{x(at)}V{y(value) + nudge:.1f}" for at, value in _turns(course.values))
        return f"M{LEFT} {y(course.values[0]) + nudge:.1f}{''.join(steps)}H{RIGHT}"

    # Lines are nudged apart, so that equal standings all show.
    gap, middle = min(2.5, 9 / max(len(courses), 1)), (len(courses) - 1) / 2
    lines = {it.who: (it.colour, path(it, (at - middle) * gap)) for at, it in enumerate(courses)}
    levels = [it for it in (low, high) if abs(y(it) - y(0)) > 12]
    sessions: list[tuple[str, float]] = []
    for at, session in _turns(trends.sessions):
        if session and (not sessions or x(at) - sessions[-1][1] >= _LABEL):
            sessions.append((str(session) if sessions else f"session {session}", x(at)))
    return Chart(lines, [(short(it), y(it)) for it in (0, *levels)], sessions)


def _turns(values: Sequence[int]) -> list[tuple[int, int]]:
    """Where each run of equal values starts."""
    return [next(run) for _, run in groupby(enumerate(values), key=lambda it: it[1])]


def short(number: Amount) -> str:
    for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
        if not -size < number < size:
            return f"{number / size:+.3g}{letter}".replace("-", "−")
    return signed(number)
