"""What a table may change."""

from ledger.engine.game import HouseRule, NumberRule
from ledger.engine.house_rules import PERIOD_ACTIONS
from ledger.games.lancer.sheet import TOP_BONUS

RESERVES = HouseRule(
    "reserves",
    "Whether reserves expire when a mission ends, or are kept until used.",
    ("expire", "keep"),
    "expire",
)
FOCUS_GAIN = NumberRule("focus-gain", "What Get Focused adds to a trigger.", 2, 1, TOP_BONUS)
ORGANIZATION_START = NumberRule(
    "organization-start", "A new organization's stronger rating.", 2, 0, TOP_BONUS
)
ORGANIZATION_GAIN = NumberRule(
    "organization-gain", "What an organization's rating gains on 10 or more.", 2, 1, TOP_BONUS
)
ORGANIZATION_LOSS = NumberRule(
    "organization-loss", "What each rating loses when an organization shrinks.", 2, 1, TOP_BONUS
)

ALL = (
    PERIOD_ACTIONS,
    RESERVES,
    FOCUS_GAIN,
    ORGANIZATION_START,
    ORGANIZATION_GAIN,
    ORGANIZATION_LOSS,
)
