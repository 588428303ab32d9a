from ledger.engine.game import HouseRule, NumberRule

CYCLE_DAYS = HouseRule("cycle-days", "The days in a cycle.", ("3", "4", "5", "6", "7"), "7")
MAINTENANCE = HouseRule(
    "maintenance",
    "Whether sheets and warnings say when gear is due for maintenance.",
    ("on", "off"),
    "on",
)
TRAINING_COST = NumberRule(
    "training-cost", "The price of skills, techniques and traits, in percent of the book's.", 100
)
TRAINING_TIME = NumberRule(
    "training-time", "The days of that training, in percent of the book's.", 100, least=1
)
NEW_SKILLS = NumberRule("new-skills", "The Intellect skills that a character may add.", 1, most=20)
PARTIAL_REST = NumberRule(
    "partial-rest", "The percent of maximum HP and Energy that a partial rest gives.", 50, most=100
)
STANDING_DECAY = NumberRule(
    "standing-decay", "The standing that a neglected faction loses each cycle.", 1, most=100
)
UNMANAGED_INCOME = NumberRule(
    "unmanaged-income",
    "The percent of its income that a business pays unless it is managed well.",
    100,
    most=100,
)
SHELTER = HouseRule(
    "shelter",
    "The best rest that a player may take unasked.",
    ("none", "partial", "full"),
    "partial",
)
USUAL_TD = NumberRule(
    "usual-td", "The TD of a check for which the book gives a range; 0 if not settled.", 0, most=10
)

HOUSE_RULES = (
    CYCLE_DAYS,
    MAINTENANCE,
    TRAINING_COST,
    TRAINING_TIME,
    NEW_SKILLS,
    PARTIAL_REST,
    STANDING_DECAY,
    UNMANAGED_INCOME,
    SHELTER,
    USUAL_TD,
)
