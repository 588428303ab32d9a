"""The budgets, awards and rates that a table may change. Each default is the game's own."""

from ledger.engine.game import NumberRule

_MOST_CREDITS = 1_000_000

DOWNTIME_CHECKS = NumberRule("downtime-checks", "Project checks for each in Downtime.", 1)
EXTENDED_CHECKS = NumberRule("extended-checks", "Project checks for each in Extended Downtime.", 3)
CREDITS_PER_POINT = NumberRule(
    "credits-per-point", "Credits that a Project Point earns.", 500, most=_MOST_CREDITS
)
SALE_PERCENT = NumberRule("sale-percent", "How much of its value a sale brings.", 20, most=100)
FEES = {
    grade: NumberRule(f"{grade}-fee", f"Credits to hire one {grade}.", fee, most=_MOST_CREDITS)
    for grade, fee in {"worker": 250, "expert": 500, "master": 750, "legend": 1000}.items()
}
EXTENDED_FEES = NumberRule("extended-fees", "How many fees an extended hire costs.", 2, least=1)
REST_DICE = NumberRule("rest-dice", "The d6s of Resolve that a Rest gives.", 1, least=1, most=10)
REST_KNOWLEDGE = NumberRule("rest-knowledge", "A Rest's Knowledge Points, before Willpower.", 1)
FROM_A_MILESTONE = {
    tier: NumberRule(f"milestone-{tier}s", f"A Milestone's {tier} advancements.", count, most=10)
    for tier, count in {"minor": 2, "major": 1}.items()
}

ALL = (
    DOWNTIME_CHECKS,
    EXTENDED_CHECKS,
    CREDITS_PER_POINT,
    SALE_PERCENT,
    *FEES.values(),
    EXTENDED_FEES,
    REST_DICE,
    REST_KNOWLEDGE,
    *FROM_A_MILESTONE.values(),
)
