"""What a table may set. Each number's default is the chapter's own."""

from ledger.engine.game import HouseRule, NumberRule

FEAT_CLOCK = HouseRule(
    "feat-clock",
    "A feat of level 10 takes 16 segments by the rule's formula, or 12 as its example prints it.",
    ("formula", "printed"),
    "formula",
)
ACTIONS = NumberRule("actions-per-downtime", "The actions that a downtime gives.", 2, most=100)
ACTION_PRICE = NumberRule("action-price", "The coin that a further action costs.", 1)
GOAL_XP = NumberRule("goal-xp", "The XP for a goal met once.", 3)
REPEATED_GOAL_XP = NumberRule("repeated-goal-xp", "The XP for a goal met more than once.", 5)
HEALING_SEGMENTS = NumberRule("healing-segments", "The size of a healing clock.", 6, least=1)
SKILL_SEGMENTS = NumberRule(
    "skill-segments", "A skill clock's segments for each bonus gained by training.", 2, least=1
)
LANGUAGE_SEGMENTS = NumberRule("language-segments", "The size of a language's clock.", 6, least=1)
RELATED_SEGMENTS = NumberRule(
    "related-segments", "The size of a language's clock, with a related one known.", 4, least=1
)
SEGMENTS_PER_COIN = NumberRule(
    "segments-per-coin", "The segments that a trainer teaches for 1 coin.", 4, least=1
)

ALL = (
    FEAT_CLOCK,
    ACTIONS,
    ACTION_PRICE,
    GOAL_XP,
    REPEATED_GOAL_XP,
    HEALING_SEGMENTS,
    SKILL_SEGMENTS,
    LANGUAGE_SEGMENTS,
    RELATED_SEGMENTS,
    SEGMENTS_PER_COIN,
)
