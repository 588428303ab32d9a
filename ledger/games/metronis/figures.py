"""Prices, times and other figures: what the rules say, and what the GM may give instead."""

from typing import NamedTuple

from ledger import limits
from ledger.campaign import Campaign, Character
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.games.metronis.clock import cycle_days, round_up, today
from ledger.games.metronis.house_rules import USUAL_TD
from ledger.games.metronis.memory import PRICE_SPIKE
from ledger.messages.parts import field


class Span(NamedTuple):
    """From `low` to `high`, or with no `high`, `low` or more."""

    low: int
    high: int | None = None
    in_cycles: bool = False
    # Whether `low` is the normal figure, so that falling back on it needs no note.
    usual: bool = False

    def in_days(self, campaign: Campaign) -> "Span":
        unit = cycle_days(campaign) if self.in_cycles else 1
        return Span(self.low * unit, self.high and self.high * unit, usual=self.usual)

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low:,} or more"
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,} to {self.high:,}"


def exactly(figure: int) -> Span:
    return Span(figure, figure)


def usually(figure: int) -> Span:
    return Span(figure, usual=True)


def cycles(low: int, high: int | None = None) -> Span:
    return Span(low, high, in_cycles=True)


# For what the rules leave to the GM.
ANY = Span(0)


def pick(play: Play, option: str, given: int | None, bounds: Span) -> int:
    """The figure that the GM gave, or else the lowest. One out of bounds needs an override."""
    if given is None:
        if bounds.low and bounds.low != bounds.high and not bounds.usual:
            play.note(
                f"No {field(option)} was given, so it is {bounds.low:,}: the rules say {bounds}."
            )
        return bounds.low
    play.require(
        bounds.low <= given and (bounds.high is None or given <= bounds.high),
        f"By the rules {field(option)} is {bounds} here, not {given:,}.",
        f"leave {field(option)} out" if bounds.low == bounds.high else "stay within that",
        code="figure-out-of-range",
        field=option,
        given=given,
        least=bounds.low,
        most=bounds.high,
    )
    return given


def usual_td(campaign: Campaign, bounds: Span | None) -> int | None:
    """The TD that the GM has settled ahead, as near as the book's range allows."""
    if not bounds or not (td := USUAL_TD.number(campaign)):
        return None
    return min(max(td, bounds.low), bounds.high or td)


def spike(campaign: Campaign, who: Character) -> tuple[int, int]:
    """By how many percent prices are up for this character now, and until which day."""
    if raised := PRICE_SPIKE.of(campaign.settings):
        until = raised.until.get(who.id, raised.others)
        if today(campaign, who) < until:
            return raised.percent, until
    return 0, 0


def price(play: Play, who: Character, given: int | None, bounds: Span) -> int:
    """A price spike raises the rules' prices and ranges, but not what is left to the GM."""
    percent, _ = spike(play.campaign, who)
    if not percent or not bounds.low:
        return pick(play, "cost", given, bounds)
    with play.aside(PRICE_SPIKE.memo(play.settings)):
        play.note(f"Prices are up by {percent}%.")
        low = round_up(bounds.low, 100 + percent)
        return pick(
            play, "cost", given, Span(low, bounds.high and round_up(bounds.high, 100 + percent))
        )


def earn(play: Play, who: Character, amount: int, reason: str = "", stat: str = "credits") -> None:
    """Stops at the largest number there is, because time passing must never be refused."""
    effects.change_stat(play, who, stat, min(amount, limits.NUMBER - who.stat(stat)), reason)
