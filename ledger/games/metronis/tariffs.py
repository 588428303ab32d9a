"""What training costs, in credits and days."""

from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.games.metronis.clock import MONTH, WEEK, round_up
from ledger.games.metronis.house_rules import TRAINING_COST, TRAINING_TIME


class Tariff(NamedTuple):
    cost: int
    days: int


# The price and time of each step, by the bonus that it reaches.
SKILL_STEPS = {1: Tariff(10_000, WEEK), 2: Tariff(30_000, 2 * WEEK), 3: Tariff(60_000, MONTH)}
BEST_SKILL = 3
# Percentages of the cost and of the time.
TEACHERS = {"standard": Tariff(100, 100), "none": Tariff(100, 200), "exceptional": Tariff(150, 75)}
GROUP, GROUP_COST = 3, 80
TEACHER_TD = 8

NEW_SKILL = Tariff(20_000, 2 * WEEK)

CREDITS_A_POINT = 5_000
OTHER_JOB_LEVEL, OTHER_JOB_MULTIPLE = 5, 2

# By the die that is improved. Each step adds two sides.
TRAIT_STEPS = {
    4: Tariff(20_000, 2 * MONTH),
    6: Tariff(40_000, 3 * MONTH),
    8: Tariff(80_000, 4 * MONTH),
}
TRAIT_NEEDS = {4: "long, hard training", 6: "an expert coach and facilities", 8: "a master"}
TRAIT_PLACES = {
    "combat": "with soldiers, mercenaries or prizefighters",
    "wisdom": "among monks, meditators or survivalists",
    "intellect": "at a university, a laboratory or an engineers' guild",
    "charisma": "among diplomats, performers or negotiators",
}


def quote(campaign: Campaign, listed: Tariff, *percents: Tariff) -> Tariff:
    """A tariff after its modifiers and the house rules."""
    house = Tariff(TRAINING_COST.number(campaign), TRAINING_TIME.number(campaign))
    costs, times = zip(house, *percents, strict=True)
    return Tariff(round_up(listed.cost, *costs), round_up(listed.days, *times))
