"""How things stand."""

from projections.state.items import Item
from projections.state.projects import Tally
from projections.state.rules import HomebrewInUse, HomebrewText, RulesInUse, Switch
from projections.state.schedules import Scheduled
from projections.state.sheets import Crew, Sheet, SheetWithNotes
from projections.state.shop import OnSale
from projections.state.standings import FactionStandings
from projections.state.status import CrewMember, Status, with_level
from projections.state.threads import Hook
from projections.state.timeline import Lane, Timeline

__all__ = [
    "Crew",
    "CrewMember",
    "FactionStandings",
    "HomebrewInUse",
    "HomebrewText",
    "Hook",
    "Item",
    "Lane",
    "OnSale",
    "RulesInUse",
    "Scheduled",
    "Sheet",
    "SheetWithNotes",
    "Status",
    "Switch",
    "Tally",
    "Timeline",
    "with_level",
]
