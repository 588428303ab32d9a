"""A fraction as people read it."""

from decimal import Decimal
from fractions import Fraction


def tenths(number: Fraction) -> str:
    whole, tenth = divmod(int(number * 10 + Fraction(1, 2)), 10)
    return f"{Decimal(whole):,}.{tenth}"


def percent(chance: Fraction) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    shown = f"{tenths(chance * 100)}%"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)
