"""How things stand, as far as the actor may see it."""

from typing import Unpack

from commands.service.actor import Actor
from commands.service.views import Viewpoint, view_for
from ledger.ledger import Ledger
from projections.state.projects import Tally
from projections.state.projects import projects as read_projects
from projections.state.rules import HomebrewText, RulesInUse, homebrew_text
from projections.state.rules import rules as read_rules
from projections.state.schedules import Scheduled
from projections.state.schedules import schedules as read_schedules
from projections.state.sheets import Crew, Sheet, party_sheet
from projections.state.sheets import sheet as read_sheet
from projections.state.sheets import sheets as read_sheets
from projections.state.shop import OnSale
from projections.state.shop import shop as read_shop
from projections.state.standings import FactionStandings
from projections.state.standings import factions as read_factions
from projections.state.status import Status
from projections.state.status import status as read_status
from projections.state.threads import Hook
from projections.state.threads import threads as read_threads
from projections.state.timeline import Timeline
from projections.state.timeline import timeline as read_timeline


def status(ledger: Ledger, actor: Actor, **viewpoint: Unpack[Viewpoint]) -> Status:
    return read_status(view_for(ledger, actor, **viewpoint))


def sheet(ledger: Ledger, actor: Actor, who: str, **viewpoint: Unpack[Viewpoint]) -> Sheet:
    return read_sheet(view_for(ledger, actor, **viewpoint), who)


def sheets(
    ledger: Ledger, actor: Actor, player: str | None = None, **viewpoint: Unpack[Viewpoint]
) -> Crew:
    view = view_for(ledger, actor, **viewpoint)
    return Crew(
        characters=read_sheets(view, player), party=party_sheet(view) if player is None else None
    )


def projects(
    ledger: Ledger, actor: Actor, unfinished: bool = False, **viewpoint: Unpack[Viewpoint]
) -> list[Tally]:
    return read_projects(view_for(ledger, actor, **viewpoint), unfinished)


def factions(
    ledger: Ledger, actor: Actor, **viewpoint: Unpack[Viewpoint]
) -> list[FactionStandings]:
    return read_factions(view_for(ledger, actor, **viewpoint))


def threads(
    ledger: Ledger, actor: Actor, unresolved: bool = False, **viewpoint: Unpack[Viewpoint]
) -> list[Hook]:
    return read_threads(view_for(ledger, actor, **viewpoint), unresolved)


def schedules(ledger: Ledger, actor: Actor, **viewpoint: Unpack[Viewpoint]) -> list[Scheduled]:
    return read_schedules(view_for(ledger, actor, **viewpoint))


def timeline(
    ledger: Ledger,
    actor: Actor,
    who: str | None = None,
    period: int | None = None,
    **viewpoint: Unpack[Viewpoint],
) -> Timeline:
    return read_timeline(view_for(ledger, actor, **viewpoint), period, who)


def rules(ledger: Ledger, actor: Actor, **viewpoint: Unpack[Viewpoint]) -> RulesInUse:
    return read_rules(view_for(ledger, actor, **viewpoint))


def homebrew(
    ledger: Ledger, actor: Actor, name: str, **viewpoint: Unpack[Viewpoint]
) -> HomebrewText:
    return homebrew_text(view_for(ledger, actor, **viewpoint), name)


def shop(ledger: Ledger, actor: Actor, **viewpoint: Unpack[Viewpoint]) -> list[OnSale]:
    return read_shop(view_for(ledger, actor, **viewpoint))
