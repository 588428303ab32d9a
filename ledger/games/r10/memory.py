"""What R10 remembers between entries."""

from typing import NamedTuple

from ledger.campaign.slots import Slot, Slots


class CriticalFailure(NamedTuple):
    period: int
    entry: int


class FailedHealing(NamedTuple):
    period: int
    facility: int


class Nomination(NamedTuple):
    session: int
    entry: int


# About a character.
CRITICAL_FAILURE = Slot("out", CriticalFailure)
FAILED_HEALING = Slot("failed-healing", FailedHealing)

# About the campaign: each player's last nomination, by the player's folded name.
NOMINATIONS = Slots("nominated:", Nomination)

# About a project.
RISK = Slot("risk", int)
EARLIEST_DAY = Slot("earliest-day", int)
FINAL_SCENE = Slot("final-scene", bool)
SCENE_PLAYED = Slot("scene-played", bool)
ITEM = Slot("item", str)
DELIVERED = Slot("delivered", bool)
