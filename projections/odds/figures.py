"""Chances as people read them, in a terminal or on a page."""

from decimal import Decimal
from fractions import Fraction

from projections.odds.chances import Chance, Odds

# More amounts than this are charted in ranges.
_ROWS = 20


def tenths(number: Fraction) -> str:
    whole, tenth = divmod(int(number * 10 + Fraction(1, 2)), 10)
    return f"{Decimal(whole):,}.{tenth}"


def percent(chance: Fraction) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    shown = f"{tenths(chance * 100)}%"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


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
