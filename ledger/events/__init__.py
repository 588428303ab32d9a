"""The vocabulary of facts that all games share."""

from ledger.events.base import Creation, Event, Posting, Record
from ledger.events.calendar import (
    ActionsChanged,
    ActionSpent,
    DaysChanged,
    DaysSpent,
    PeriodClosed,
    PeriodOpened,
    SessionStarted,
    TimePassed,
)
from ledger.events.characters import (
    CharacterAdded,
    CharacterRetired,
    ConditionAdded,
    ConditionRemoved,
    HoldingGained,
    HoldingLost,
    PlayerChanged,
    Renamed,
    StatChanged,
    WoundsHealed,
)
from ledger.events.factions import FactionAdded, FactionFolded, StandingChanged
from ledger.events.projects import (
    ProjectAdvanced,
    ProjectEdited,
    ProjectStarted,
    ProjectStatusChanged,
)
from ledger.events.settings import CampaignStarted, HomebrewAdded, Remembered, Revealed, RuleSet
from ledger.events.story import (
    ChoiceMade,
    ChoiceOffered,
    NoteMade,
    RollMade,
    ThreadOpened,
    ThreadResolved,
)

__all__ = [
    "ActionSpent",
    "ActionsChanged",
    "CampaignStarted",
    "CharacterAdded",
    "CharacterRetired",
    "ChoiceMade",
    "ChoiceOffered",
    "ConditionAdded",
    "ConditionRemoved",
    "Creation",
    "DaysChanged",
    "DaysSpent",
    "Event",
    "FactionAdded",
    "FactionFolded",
    "HoldingGained",
    "HoldingLost",
    "HomebrewAdded",
    "NoteMade",
    "PeriodClosed",
    "PeriodOpened",
    "PlayerChanged",
    "Posting",
    "ProjectAdvanced",
    "ProjectEdited",
    "ProjectStarted",
    "ProjectStatusChanged",
    "Record",
    "Remembered",
    "Renamed",
    "Revealed",
    "RollMade",
    "RuleSet",
    "SessionStarted",
    "StandingChanged",
    "StatChanged",
    "ThreadOpened",
    "ThreadResolved",
    "TimePassed",
    "WoundsHealed",
]
