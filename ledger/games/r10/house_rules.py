"""What a table may set. Each default is the chapter's own."""

from ledger.engine.game import HouseRule, NumberRule

DICE = HouseRule(
    "dice",
    "Who rolls: the table, or a stand-in roller of our own that is not R10's.",
    ("table", "stand-in"),
    "table",
)
HEALING = HouseRule(
    "healing",
    "Whether a failed healing roll still heals one Wound (standard) or none (gritty).",
    ("standard", "gritty"),
    "standard",
)
PACING = HouseRule(
    "xp", "How XP is paced. If unset, the first award settles it.", ("act", "mission")
)
ACTIONS_PER_WEEK = NumberRule(
    "actions-per-week", "The actions that a week of downtime gives.", 3, least=1, most=100
)
ACT_XP = NumberRule("act-xp", "The XP for the end of an act.", 5)
MISSION_XP_MIN = NumberRule("mission-xp-min", "The XP for the shortest mission.", 10, least=1)
MISSION_XP_MAX = NumberRule("mission-xp-max", "The XP for the longest mission.", 20, least=1)
NOMINATION_XP = NumberRule("nomination-xp", "The XP for being nominated.", 2)
FACILITY = NumberRule("facility", "The best facility to hand for healing.", 1, least=1, most=5)
NPC_MEDICINE = NumberRule(
    "npc-medicine", "The Medicine of the best NPC physician to hand.", 0, most=10
)

ALL = (
    DICE,
    HEALING,
    PACING,
    ACTIONS_PER_WEEK,
    ACT_XP,
    MISSION_XP_MIN,
    MISSION_XP_MAX,
    NOMINATION_XP,
    FACILITY,
    NPC_MEDICINE,
)
