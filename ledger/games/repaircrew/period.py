"""The two tiers of downtime that are periods."""

from typing import Literal, NamedTuple

from pydantic import Field

from ledger.campaign import Character
from ledger.decisions import calendar
from ledger.engine import effects
from ledger.engine.fields import Keys, Positive
from ledger.engine.game import NumberRule
from ledger.engine.play import Play
from ledger.games.repaircrew import house_rules, memory
from ledger.games.repaircrew.sheet import POOLS, maximum, no_maximum
from ledger.games.repaircrew.staff import dismiss_all
from ledger.messages.parts import command, field
from ledger.text.names import counted

DAYS_A_MONTH = 30


class Tier(NamedTuple):
    label: str
    checks: NumberRule
    least_days: int


TIERS = {
    "downtime": Tier("Downtime", house_rules.DOWNTIME_CHECKS, least_days=7),
    "extended": Tier("Extended Downtime", house_rules.EXTENDED_CHECKS, least_days=2 * DAYS_A_MONTH),
}


class OpenTier(calendar.Open):
    """Open Downtime (one Project check each) or Extended Downtime (three).

    Everyone's pools refill. A period that is still open is closed first. A Rest needs no period.
    """

    example = "--tier extended --months 3"
    parts = (("days", "weeks", "months"),)

    months: Positive | None = Field(None, description="Its length in months of 30 days.")
    tier: Literal["downtime", "extended"] | None = Field(
        None, description="A week or more, or months. If left out, the shorter."
    )
    unavailable: Keys = Field((), description="Grades and skills that nobody can hire here.")

    @property
    def terms(self) -> Tier:
        return TIERS[self.tier or "downtime"]

    def typed_days(self, play: Play) -> int:
        return super().typed_days(play) + DAYS_A_MONTH * (self.months or 0)

    def length(self, play: Play) -> int:
        return super().length(play) or self.terms.least_days

    def usual_actions(self, play: Play, days: int) -> int:
        return self.terms.checks.number(play.campaign)

    def opened(self, play: Play) -> None:
        effects.remember(play, play.settings, memory.EXTENDED, self.tier == "extended" or None)
        effects.remember(play, play.settings, memory.UNAVAILABLE, list(self.unavailable) or None)
        dismiss_all(play)

    def decide(self, play: Play) -> str:
        super().decide(play)
        settings, days = play.settings, counted(play.settings.period_days, "day")
        if self.tier is None:
            play.note(f"No {field('tier')} was given, so it is the shorter, Downtime.")
        if not self.typed_days(play):
            play.note(f"No length was given, so it is the shortest, {days}.")
        elif settings.period_days < self.terms.least_days:
            play.note(f"{self.terms.label} usually takes {self.terms.least_days} days or more.")
        checks = counted(settings.period_actions, "Project check")
        return f"Period {settings.period} opens: {self.terms.label}, {days}, {checks} each"


def require_extended(play: Play, what: str) -> None:
    play.require(
        play.settings.in_period and memory.EXTENDED.of(play.settings),
        f"{what} takes Extended Downtime.",
        f"start it with {command('open', tier='extended')}",
        code="extended-downtime-needed",
    )


def require_downtime(play: Play, what: str) -> None:
    play.require(
        play.settings.in_period,
        f"{what} takes more than a Rest, and no downtime period is open.",
        f"start one with {command('open')}",
        code="no-period",
    )


def refill(play: Play, who: Character) -> None:
    for pool in POOLS:
        if who.stat(pool) and not maximum(who, pool):
            with play.aside(who):
                play.note(f"{no_maximum(who, pool)}, so nothing refills {POOLS[pool]}.")
        missing = max(maximum(who, pool) - who.stat(pool), 0)
        effects.change_stat(play, who, pool, missing, f"refilled in period {play.settings.period}")
