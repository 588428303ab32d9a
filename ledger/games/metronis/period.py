"""Periods, each character's days within one, and work done together."""

from typing import Annotated, Any

from pydantic import Field

from ledger.campaign import Campaign, Character, Project
from ledger.decisions import calendar
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Count, Crew, Positive, ProjectRef, Text, Who
from ledger.engine.figures import CHOICE, CLAIM
from ledger.engine.in_force import Rules
from ledger.engine.long_work import LongWork
from ledger.engine.play import Play
from ledger.errors import BadInput, Refused
from ledger.events import DaysSpent
from ledger.games.metronis import activity, ailments, latest
from ledger.games.metronis.activity import Activity, crew_does
from ledger.games.metronis.clock import cycle_days, today
from ledger.games.metronis.memory import LAST_CONTACT, PLAN, QUARANTINE_DAYS, STINT, Stint
from ledger.messages.parts import command
from ledger.text.names import counted

# The most characters of `--on` that go into a project's name.
_TITLE = 60


class InCycles(calendar.Timed):
    parts = (("days", "weeks", "cycles"),)

    cycles: Positive | None = Field(None, description="Its length in cycles.")

    def typed_days(self, play: Play) -> int:
        return super().typed_days(play) + (self.cycles or 0) * cycle_days(play.campaign)


class OpenInCycles(InCycles, calendar.Open):
    """Open a downtime period: everyone has its days to spend.

    Long activities carry on at once. A period that is still open is closed first.
    """

    example = "--cycles 2"
    internal = ("actions",)

    def length(self, play: Play) -> int:
        if days := super().length(play):
            return days
        play.note("No length was given, so it lasts a cycle.")
        return cycle_days(play.campaign)


class AdvanceInCycles(InCycles, calendar.Advance):
    """Let time pass away from downtime.

    Each cycle that ends is settled. Long activities wait, and trait training starts again.
    """

    example = "--cycles 3"


def join(play: Play, who: Character) -> None:
    serve_quarantine(play, who)
    for project in activity.running(play.campaign, who):
        with play.aside(project):
            activity.carry_on_if_able(play, who, project)


def stay_away(play: Play, days: int) -> None:
    """Time away from downtime serves quarantine, and is a break in any training."""
    for who in play.campaign.crew():
        with play.aside(who):
            serve_quarantine(play, who, away=days)
    for project in play.campaign.projects.live():
        with play.aside(project):
            activity.break_off(play, project, "time away from downtime")


def serve_quarantine(play: Play, who: Character, away: int = 0) -> None:
    """Takes the quarantine owed from the period's days, or from `away` days between periods."""
    if owed := QUARANTINE_DAYS.of(who):
        with play.aside(QUARANTINE_DAYS.memo(who)):
            served = min(owed, away or who.days)
            if served and not away:
                play.emit(DaysSpent(who=who.id, by=-served, reason="quarantine"))
            effects.remember(play, who, QUARANTINE_DAYS, owed - served or None)


def hand_back(play: Play, who: Character, days: int, reason: str) -> None:
    """What was dated at the end of those days now dates from their start."""
    if days:
        play.emit(DaysSpent(who=who.id, by=days, reason=reason))
        ailments.bring_forward(play, who)
        day = today(play.campaign, who)
        for faction in play.campaign.factions.live():
            if (contact := LAST_CONTACT[faction.id]).of(who, 0) > day:
                with play.aside(faction, contact.memo(who)):
                    effects.remember(play, who, contact, day)


def go_back(play: Play, who: Character, project: Project, after: int, reason: str) -> None:
    """Hands back the days that went into it this period, except the first `after` of them."""
    worked = activity.stint(play, project)
    freed = min(max(worked - after, 0), project.progress) * (not who.retired)
    hand_back(play, who, freed, reason)
    effects.advance_project(play, project, -freed, who, "days handed back")
    effects.remember(play, project, STINT, Stint(play.settings.period, worked - freed))


def pause(play: Play, who: Character, project: Project, after: int = 0) -> None:
    go_back(play, who, project, after, f"{project} is paused")
    effects.remember(play, project, STINT, None)
    effects.remember(play, who, latest.LATEST, None)
    activity.break_off(play, project, "broken off")
    effects.set_status(play, project, "blocked")
    serve_quarantine(play, who)


def interrupt_finished(play: Play, who: Character, after: int | None) -> Project | None:
    """Pauses the activity that has just taken effect, `after` days in, and takes that back."""
    if after is None or not (last := latest.just_finished(play, who, after)):
        return None
    with play.aside(latest.LATEST.memo(who)):
        if last.project:
            project = play.campaign.project(last.project)
            effects.set_status(play, project, "open")
        else:
            name = activity.free_name(play, last.title, who)
            project = effects.start_project(play, name, last.days, who, "days", role=who.id[1:])
        latest.take_back(play, who, f"{project} is not finished after all")
        effects.remember(play, project, PLAN, last.plan)
        if not last.project:
            hand_back(play, who, last.days - after, f"{project} is paused")
            effects.advance_project(play, project, after, who)
        pause(play, who, project, after)
    return project


class Spend(Activity):
    """Pay for anything else, and take days over it: repairs, lodging, rent, travel."""

    command = "do spend"
    positional = ("who", "amount")
    example = 'Ansa 3000 --on "hull repairs" --days 7'
    internal = ("cost",)

    who: Crew = Field(description="Who pays. It may be the party.")
    amount: Annotated[Count, CHOICE] = Field(
        description="The credits that each pays; 0 for time alone."
    )
    on: Text = Field(description="What it is for.")

    def decide(self, play: Play) -> str:
        title = " ".join(self.on.split())[:_TITLE].strip()
        for who in play.crew(self.who):
            with play.aside(who):
                # A bill is paid even by someone who has collapsed.
                job = activity.book(
                    play,
                    who,
                    title[0].upper() + title[1:],
                    self.amount,
                    self.days or 0,
                    restful=not self.days,
                )
                self.carry_out(play, job)
        spent = [counted(self.amount, "credit")] if self.amount or not self.days else []
        spent += [counted(self.days, "day")] if self.days else []
        return f"{crew_does(play, self.who, 'spends', 'spend')} {' and '.join(spent)} on {self.on}"


class WorkTogether(LongWork):
    """Put days into a shared project, such as a refit, whose target is counted in days."""

    command = "do work"
    positional = ("who", "project")
    example = "all Refit --days 3"

    who: Crew = Field(description="Who works on it.")
    project: ProjectRef = Field(description="A project that the GM has added.")
    days: Annotated[Positive, CHOICE] = Field(
        1, description="The days that each gives, while it needs them."
    )
    cost: Annotated[Count, CHOICE] = Field(0, description="The credits that each puts in.")

    @classmethod
    def carrying_on(
        cls, campaign: Campaign, who: Character, project: Project
    ) -> dict[str, Any] | None:
        by_hand = not project.kind and not PLAN.of(project)
        return {"who": [who.id], "project": project.id} if by_hand else None

    def decide(self, play: Play) -> str:
        project, crew = play.campaign.project(self.project), play.sharers(self.who)
        for who in crew:
            effects.require_workable(play, project, who)
        for at, who in enumerate(crew):
            # Shared evenly, so that the last days do not all fall on whoever is named first.
            days = min(self.days, -(-project.remaining // (len(crew) - at)))
            with play.aside(who):
                activity.require_upright(play, who)
                activity.take_days(play, who, days)
                effects.pay(play, who, "credits", self.cost, f"A share in {project}")
                effects.advance_project(play, project, days, who)
        return f"{crew_does(play, self.who, 'works', 'work')} on {project}"


class Pause(Decision):
    """Break off a long activity, and get back this period's days for something else.

    It waits until it is resumed. Trait training loses all its progress. Given the days that went
    into it first, this also breaks off an activity that has just taken effect, and takes that
    effect back.
    """

    command = "do pause"
    positional = ("who",)
    example = "Ansa --after 3"

    who: Who = Field(description="The character.")
    after: Annotated[Count, CLAIM] | None = Field(
        None, description="The days of this period that went into it first."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """To get back the days of a check that has failed would be a free second try."""
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        plans = map(PLAN.of, activity.running(campaign, who) if who else ())
        if any(plan and plan.terms.get("passed") is False for plan in plans):
            claims.add("after")
        return claims

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        if projects := activity.running(play.campaign, who):
            # One that has had days in this period is the one in hand.
            project = max(projects, key=lambda it: activity.stint(play, it))
            play.draw_on(project)
            pause(play, who, project, self.after or 0)
        elif finished := interrupt_finished(play, who, self.after):
            play.draw_on(project := finished)
        else:
            raise Refused(
                f"{who} has no long activity running.",
                f"See {command('projects')}.",
                code="no-activity-running",
                who=who.id,
            )
        return f"{who} breaks off {project}"


class Resume(LongWork):
    """Go on with a long activity, with the days that are left."""

    command = "do resume"
    positional = ("who", "project")
    example = "Ansa"

    who: Who = Field(description="The character.")
    project: ProjectRef | None = Field(None, description="Which one, if there are several.")

    @classmethod
    def carrying_on(
        cls, campaign: Campaign, who: Character, project: Project
    ) -> dict[str, Any] | None:
        return {"who": who.id, "project": project.id} if PLAN.of(project) else None

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        found = [
            it for it in activity.underway(play.campaign, who) if self.project in (None, it.id)
        ]
        if not found:
            raise Refused(
                f"{who} has no such activity to go on with.",
                f"See {command('projects')}.",
                code="no-activity-to-resume",
                who=who.id,
            )
        if len(found) > 1:
            raise BadInput(
                f"{who} has {len(found)} long activities.",
                "Name one of them.",
                code="which-activity",
                field="project",
                who=who.id,
                count=len(found),
            )
        play.draw_on(found[0])
        activity.require_upright(play, who)
        effects.set_status(play, found[0], "open")
        activity.carry_on(play, who, found[0])
        return f"{who} goes on with {found[0]}"
