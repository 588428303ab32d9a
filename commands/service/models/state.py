"""How things stand."""

from projections.state.projects import Tally
from projections.state.rules import HomebrewText, RulesInUse
from projections.state.schedules import Scheduled
from projections.state.sheets import Crew, Sheet
from projections.state.shop import OnSale
from projections.state.standings import Standings
from projections.state.status import Status
from projections.state.threads import Hook
from projections.state.timeline import Lane, Timeline

__all__ = [
    "Crew",
    "HomebrewText",
    "Hook",
    "Lane",
    "OnSale",
    "RulesInUse",
    "Scheduled",
    "Sheet",
    "Standings",
    "Status",
    "Tally",
    "Timeline",
]
