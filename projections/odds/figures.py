"""Chances as people read them, in a terminal or on a page."""

from fractions import Fraction

from projections.odds.chances import Chance, Odds
from projections.odds.percents import percent as percent
from projections.odds.percents import tenths as tenths

# More amounts than this are charted in ranges.
_ROWS = 20


def charted(found: Odds) -> list[tuple[str, Fraction]]:
    """A chart's rows: each one's label, and its chance."""
    return [(it.label, it.chance) for it in found.bands] or _in_ranges(found.amounts)


def _in_ranges(amounts: list[Chance]) -> list[tuple[str, Fraction]]:
    size = -(-len(amounts) // _ROWS)
    runs = [amounts[at : at + size] for at in range(0, len(amounts), size)]
    return [
        (
            " to ".join(dict.fromkeys([run[0].label, run[-1].label])),
            sum((it.chance for it in run), Fraction()),
        )
        for run in runs
    ]
