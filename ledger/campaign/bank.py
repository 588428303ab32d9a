"""The day bank. A character's `days` are all in it, but for those that an open period gave."""

from ledger.campaign.aggregate import Campaign
from ledger.campaign.character import Character
from ledger.campaign.slots import Slot

BANK_RULE = "bank"
# How many of a character's days are the period's. They are spent first, and lapse with it.
LAPSING = Slot("lapsing-days", int)
# How many days `advance` has passed within the open period, which `close` does not pass again.
PASSED_IN_PERIOD = Slot("passed-in-period", int)


def has_bank(campaign: Campaign) -> bool:
    return bool(campaign.settings.rules.get(BANK_RULE))


def can_spend(campaign: Campaign) -> bool:
    """Whether characters have a budget just now."""
    return campaign.settings.in_period or has_bank(campaign)


def banked(who: Character) -> int:
    return max(who.days - LAPSING.of(who, 0), 0)
