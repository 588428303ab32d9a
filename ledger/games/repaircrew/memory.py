"""What Repair Crew remembers between entries."""

from typing import NamedTuple

from ledger.campaign.slots import Slot, Slots


class LastMilestone(NamedTuple):
    period: int
    entry: int


class FirstMinor(NamedTuple):
    """The first of a pair of minor advancements, which the second may not repeat."""

    advancement: str
    entry: int


class HirelingTrade(NamedTuple):
    """A hireling's attribute and skills, as far as their checks have fixed them."""

    attribute: str
    skills: dict[str, int]


# About a character.
MILESTONE = Slot("milestone", LastMilestone)
FIRST_MINOR = Slot("first-minor", FirstMinor)

# About the campaign: the period's tier, and the grades and skills that are not for hire in it.
EXTENDED = Slot("extended", bool)
UNAVAILABLE = Slot("unavailable", list[str])
# The entry that used up a short engagement, by the number of the entry that did the hiring.
ENGAGEMENTS_USED = Slots("hireling/", int)
# By the same number.
TRADES = Slots("hireling-trade/", HirelingTrade)

# About a project.
ATTRIBUTE = Slot("attribute", str)
SKILL = Slot("skill", str)
REWARD = Slot("reward", str)
