"""Prices, times and other figures: what the book says, and what the GM may give instead."""

from typing import NamedTuple

from ledger import limits
from ledger.campaign import Campaign, Character
from ledger.games.metronis.clock import cycle_days, round_up, today
from ledger.rules import effects
from ledger.rules.play import Play


class Span(NamedTuple):
    """From `low` to `high`, or with no `high`, `low` or more."""

    low: int
    high: int | None = None
    in_cycles: bool = False
    # Whether `low` is simply what it takes, so that using it needs no remark.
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


# For what the book leaves to the GM.
ANY = Span(0)


def pick(play: Play, option: str, given: int | None, span: Span) -> int:
    """The GM's figure, which needs an override to leave the span; or else its low end."""
    if given is None:
        if span.low and span.low != span.high and not span.usual:
            play.note(f"No --{option} was given, so it is {span.low:,}: the rules say {span}.")
        return span.low
    play.require(
        span.low <= given and (span.high is None or given <= span.high),
        f"By the rules --{option} is {span} here, not {given:,}.",
        f"leave --{option} out" if span.low == span.high else "stay within that",
    )
    return given


def spike(campaign: Campaign, who: Character) -> tuple[int, int]:
    """By how many percent prices are up for this character now, and until which day."""
    if raised := campaign.settings.recall("price-spike"):
        until = raised["until"].get(who.id, raised["others"])
        if today(campaign, who) < until:
            return raised["percent"], until
    return 0, 0


def price(play: Play, who: Character, given: int | None, span: Span) -> int:
    """A spike raises the book's prices. A price that the GM gives is what is paid."""
    percent, _ = spike(play.campaign, who)
    if not percent or not span.low:
        return pick(play, "cost", given, span)
    with play.aside(play.settings.memory["price-spike"]):
        play.note(f"Prices are up by {percent}%.")
        low = round_up(span.low, 100 + percent) if given is None else span.low
        return pick(
            play, "cost", given, Span(low, span.high and round_up(span.high, 100 + percent))
        )


def earn(play: Play, who: Character, amount: int, reason: str = "", stat: str = "credits") -> None:
    """Stops at the largest number there is, because time passing must never be refused."""
    effects.change_stat(play, who, stat, min(amount, limits.NUMBER - who.stat(stat)), reason)
