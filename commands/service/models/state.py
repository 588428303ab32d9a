"""How things stand."""

from projections.state.items import Item
from projections.state.projects import Tally
from projections.state.rules import Homebrew, HomebrewText, RulesInUse, Switch
from projections.state.schedules import Scheduled
from projections.state.sheets import Crew, Sheet, SheetWithNotes
from projections.state.shop import OnSale
from projections.state.standings import Standings
from projections.state.status import Member, Status, with_level
from projections.state.threads import Hook
from projections.state.timeline import Lane, Timeline

__all__ = [
    "Crew",
    "Homebrew",
    "HomebrewText",
    "Hook",
    "Item",
    "Lane",
    "Member",
    "OnSale",
    "RulesInUse",
    "Scheduled",
    "Sheet",
    "SheetWithNotes",
    "Standings",
    "Status",
    "Switch",
    "Tally",
    "Timeline",
    "with_level",
]
