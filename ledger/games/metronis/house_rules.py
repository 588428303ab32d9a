from ledger.rules.game import HouseRule

CYCLE_DAYS = HouseRule("cycle-days", "The days in a cycle.", ("3", "4", "5", "6", "7"), "7")
MAINTENANCE = HouseRule(
    "maintenance",
    "Whether sheets and `status` say when gear is due for maintenance.",
    ("on", "off"),
    "on",
)
