"""Days and cycles. A day's number is the count of days that have passed at its end."""

from ledger.campaign import Campaign, Character
from ledger.engine.calendar import catch_up
from ledger.engine.play import Play
from ledger.games.metronis import GAME
from ledger.games.metronis.house_rules import CYCLE_DAYS

PHASE, WEEK, MONTH, YEAR = 1, 7, 30, 365


def cycle_days(campaign: Campaign) -> int:
    return int(CYCLE_DAYS.value(campaign))


def cycle_end_after(campaign: Campaign, day: int) -> int:
    length = cycle_days(campaign)
    return (day // length + 1) * length


def today(campaign: Campaign, who: Character) -> int:
    return GAME.today(campaign, who)


def settle_to_today(play: Play, who: Character) -> None:
    """For a step that must not reach back: settles even the days that a running activity holds."""
    catch_up(play, who, today(play.campaign, who))


def horizon(campaign: Campaign) -> int:
    """How far `status` looks ahead: to the end of this cycle, or of the period if later."""
    settings = campaign.settings
    return max(cycle_end_after(campaign, settings.day), settings.day + settings.period_days)


def round_up(amount: int, *percents: int) -> int:
    """Multiplies by each percentage in turn, and rounds only once."""
    divisor = 1
    for percent in percents:
        amount, divisor = amount * percent, divisor * 100
    return -(-amount // divisor)
