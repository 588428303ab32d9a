"""What the GM needs to see at a glance."""

from dataclasses import dataclass

from ledger.rules.house_rules import date_of
from projections.state.choices import Waiting, waiting
from projections.state.projects import Tally, projects
from projections.state.requests import waiting_count
from projections.state.schedules import Scheduled, schedules
from projections.state.sheets import budget_left
from projections.state.threads import Hook, threads
from projections.view import View


@dataclass
class Member:
    name: str
    player: str | None
    actions_left: int | None
    days_left: int | None
    conditions: list[str]
    away: bool
    npc: bool


@dataclass
class Status:
    name: str
    game: str
    entry: int
    session: int
    day: int
    date: str | None
    period: int
    in_period: bool
    period_days: int
    characters: list[Member]
    choices: list[Waiting]
    # How many wait.
    requests: int
    projects: list[Tally]
    threads: list[Hook]
    schedules: list[Scheduled]
    warnings: list[str]
    game_title: str

    def as_json(self) -> dict[str, object]:
        return {name: it for name, it in vars(self).items() if name != "game_title"}


def status(view: View) -> Status:
    campaign, settings, game = view.campaign, view.campaign.settings, view.rules.game
    members = []
    for character in campaign.crew():
        left = budget_left(view, character)
        actions, days = (None, left) if game.budget == "days" else (left, None)
        conditions = [it.name for it in character.suffered() if it.kind not in game.lasting]
        members.append(
            Member(
                character.name,
                character.player or None,
                actions,
                days,
                conditions,
                character.away,
                character.npc,
            )
        )
    return Status(
        name=settings.name,
        game=settings.game,
        entry=view.last,
        session=settings.session,
        day=settings.day,
        date=date.isoformat() if (date := date_of(campaign, settings.day)) else None,
        period=settings.period,
        in_period=settings.in_period,
        period_days=settings.period_days,
        characters=members,
        choices=[waiting(view, choice) for choice in campaign.choices.live()],
        requests=waiting_count(view),
        projects=projects(view, unfinished=True),
        threads=threads(view, unresolved=True),
        schedules=schedules(view, running=True),
        warnings=[
            view.say(it) for it in view.derived(game.warnings) if not view.visibility.hides_text(it)
        ],
        game_title=game.title,
    )
