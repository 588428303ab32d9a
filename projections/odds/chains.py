"""Exact expectations in a Markov chain."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, TypeVar

S = TypeVar("S", bound=Hashable)

# A state's own worth, and the chance of each state that may follow. The rest is the chain's end.
Row = tuple[Fraction, dict[S, Fraction]]

# About two seconds' work. Fractions grow with every step, so the unit is a sum of two short ones.
_EFFORT = 250_000
_SHORT = 1_500


class TooLong(Exception):
    """The exact answer would take too long to work out."""


class Effort:
    def __init__(self) -> None:
        self._left = _EFFORT

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise TooLong


def expectation(
    start: S, row_of: Callable[[S], Row[S]], nearness: Callable[[S], Any], effort: Effort
) -> Fraction | None:
    """The expected worth of all states passed through, or None if it has no bound.

    States are solved by elimination, those nearest the end first, which keeps the rows short.
    """
    rows: dict[S, Row[S]] = {}
    waiting = [start]
    while waiting:
        if (state := waiting.pop()) not in rows:
            rows[state] = row_of(state)
            effort.spend(1 + len(rows[state][1]))
            waiting += rows[state][1]
    order = [*sorted((it for it in rows if it != start), key=nearness, reverse=True), start]
    rank = {state: at for at, state in enumerate(order)}
    for state in order:
        worth, onward = rows[state]
        while solved := sorted(
            (it for it in onward if rank[it] < rank[state]), key=rank.__getitem__
        ):
            for known in solved:
                chance, (more, beyond) = onward.pop(known), rows[known]
                worth += chance * more
                for later, further in beyond.items():
                    onward[later] = onward.get(later, 0) + chance * further
                effort.spend((1 + len(beyond)) * (1 + more.denominator.bit_length() // _SHORT) ** 2)
        leaves = 1 - onward.pop(state, Fraction())
        if not leaves and worth:
            return None
        rows[state] = worth / (leaves or 1), {it: chance / leaves for it, chance in onward.items()}
    return rows[start][0]
