"""Projects: Successes towards a target, costs that land later, and final scenes."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from ledger.campaign import PARTY, Campaign, Character, Project
from ledger.decisions import projects
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Count, DiceCount, Name, Positive, ProjectRef, Rating, Who
from ledger.engine.figures import CLAIM_EVEN_LEFT_OUT, GMS, FromSheet
from ledger.engine.in_force import Rules
from ledger.engine.long_work import LongWork
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.r10 import memory
from ledger.games.r10.period import end_downtime, require_not_done
from ledger.games.r10.pool import SUCCESSFUL, UNTRAINED, Pool, R10Roll
from ledger.messages.parts import command, field
from ledger.text.names import counted

_RISK = "The Risk of work on it, where a roll names none."


class AddScopedProject(projects.AddProject):
    """Add a project. A target of 1–2 is Minor, 3–5 Standard, 6–10 Major, and more is Vast."""

    final_scene: bool = Field(False, description="At its target, it waits for a final scene.")
    item: Name | None = Field(None, description="What it delivers, to its owner or the party.")
    earliest_day: Positive | None = Field(
        None, description="The day of the campaign before which it cannot finish."
    )
    risk: DiceCount | None = Field(None, description=_RISK)

    def decide(self, play: Play) -> str:
        project = self.start(play, self.target)
        effects.remember(play, project, memory.FINAL_SCENE, self.final_scene or None)
        effects.remember(play, project, memory.ITEM, self.item)
        effects.remember(play, project, memory.EARLIEST_DAY, self.earliest_day)
        effects.remember(play, project, memory.RISK, self.risk)
        return f"New project: {project} ({play.rules.game.scope_of(play.campaign, project)})"


class EditWithRisk(projects.EditProject):
    """Change a project's name, target, note, owner or Risk, or hide its progress."""

    risk: DiceCount | None = Field(None, description=_RISK)

    def decide(self, play: Play) -> str:
        if self.risk is None:
            return super().decide(play)
        project = play.campaign.project(self.project)
        effects.remember(play, project, memory.RISK, self.risk)
        if any(it for name, it in self.given().items() if name not in ("project", "risk")):
            return f"{super().decide(play)}, at Risk {self.risk}"
        return f"Work on {project} is at Risk {self.risk}"


class TickIfAble(projects.TickProject):
    """Move a project's progress by hand."""

    def decide(self, play: Play) -> str:
        if self.who and self.change > 0:
            require_not_done(play, play.campaign.character(self.who), f"leave out {field('who')}")
        return super().decide(play)


class WorkOnProject(R10Roll, LongWork):
    """Roll to move a project on, for one action."""

    command = "do work"
    positional = ("who", "project")
    example = "Odo Refit --risk 2 --result success"

    who: Who = Field(description="The character who does the work.")
    project: ProjectRef = Field(description="The project.")
    risk: Annotated[DiceCount, CLAIM_EVEN_LEFT_OUT] | None = Field(
        None, description="The Risk of this approach. If left out, the project's, or 0."
    )
    ability: Annotated[Rating, FromSheet(("Ratings", "Abilities"))] | None = Field(
        None, description="The Ability: a stat's name, or a number."
    )
    skill: Annotated[Rating, FromSheet(("Ratings", "Skills"))] | None = Field(
        None, description="The Skill: a stat's name, or a number."
    )
    successes: Annotated[Count, GMS] | None = Field(
        None, description="Successes scored, if more than one."
    )

    @classmethod
    def carrying_on(
        cls, campaign: Campaign, who: Character, project: Project
    ) -> dict[str, Any] | None:
        if project.status != "open":
            return None
        return {**(cls.last_turn(who, project) or {}), "who": who.id, "project": project.id}

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims, project = super().claims(campaign, rules), campaign.projects.get(self.project)
        settled = memory.RISK.of(project) if project else None
        if settled is not None and (self.risk is None or self.risk >= settled):
            claims.discard("risk")
        # No stat is both an Ability and a Skill.
        if self.ability and self.ability in (self.skill, "medicine"):
            claims.add("ability")
        return claims

    def decide(self, play: Play) -> str:
        who, project = play.campaign.character(self.who), play.campaign.project(self.project)
        play.require(
            project.remaining or project.status != "blocked",
            f"{project} has its Successes, and waits for day {memory.EARLIEST_DAY.of(project)}.",
            code="project-waits-for-a-day",
            project=project.id,
            day=memory.EARLIEST_DAY.of(project),
        )
        effects.require_workable(play, project, who)
        effects.spend(play, who)
        self.remember_turn(play, who, project, "risk")
        risk = memory.RISK.of(project, 0) if self.risk is None else self.risk
        if self.risk is None and memory.RISK.of(project) is None:
            play.note(f"No {field('risk')} was given, so it is 0.")
        roll = play.roll(pool := self._pool(play, who, risk), who)
        successes = 0
        if roll.band in SUCCESSFUL:
            scored = roll.total or pool.fewest(roll.band)
            successes = scored if self.successes is None else self.successes
        elif self.successes:
            play.note("A failed roll scores no Successes.")
        if lost := effects.advance_project(play, project, successes, who):
            play.note(f"{counted(lost, 'Success', 'Successes')} past the target, and lost.")
        if roll.band == "costly":
            cost = self.complication or f"A cost of {who}'s work on {project} is still to land"
            effects.open_thread(play, cost, who, "complication")
        elif self.complication:
            play.note("The complication applies only to a Costly Success.")
        if roll.band == "critical-failure":
            end_downtime(play, who)
        return f"{who} works on {project} (Risk {risk}): {roll.label}"

    def _pool(self, play: Play, who: Character, risk: int) -> Pool:
        ability = None if self.ability is None else play.rating(who, self.ability)
        # With no Ability named the pool is the table's own, and only its Risk is known.
        skill = None if (self.skill, ability) == (None, None) else play.rating(who, self.skill)
        if min(ability or 0, skill or 0) < 0:
            raise BadInput(
                "An Ability or a Skill is a number of dice.",
                "Give 0 or more.",
                code="negative-dice",
                field="ability" if (ability or 0) < 0 else "skill",
            )
        if ability == 0 and not str(self.ability).isdecimal():
            play.note(f"{who} has no {play.rules.stat(str(self.ability)).label}: no Ability dice.")
        if skill == 0:
            play.note(UNTRAINED)
        return replace(Pool.build(play, ability, skill, risk), tallied=self.successes is None)


class FinalScene(Decision):
    """Record the scene that settles whether a full project pays off."""

    command = "do final-scene"
    positional = ("project",)
    example = "Refit --outcome pays-off"
    gm_only = True

    project: ProjectRef = Field(description="The project.")
    outcome: Literal["pays-off", "falls-through"] = Field(description="How the scene went.")

    def decide(self, play: Play) -> str:
        project = play.campaign.project(self.project)
        # The GM may also call for a scene after a project has finished without one.
        full = project.status in ("ready", "done") and not memory.SCENE_PLAYED.of(project)
        play.require(
            full,
            f"{project} has had its final scene."
            if memory.SCENE_PLAYED.of(project) and project.finished
            else f"{project} is {project.status}, at {project.progress} of {project.target}.",
            code="no-final-scene-due",
            project=project.id,
            status=project.status,
        )
        effects.remember(play, project, memory.SCENE_PLAYED, True)
        if self.outcome == "pays-off":
            pay_off(play, project)
        else:
            effects.set_status(play, project, "abandoned")
            take_back(play, project)
        return f"The final scene of {project}: it {self.outcome.replace('-', ' ')}"


def reach_target(play: Play, project: Project, today: int | None = None) -> None:
    """Work done in a period may finish on its last day."""
    today = play.settings.day + play.settings.period_days if today is None else today
    effects.remember(play, project, memory.SCENE_PLAYED, None)
    if (earliest := memory.EARLIEST_DAY.of(project, 0)) > today:
        effects.set_status(play, project, "blocked")
        play.note(f"{project} cannot finish before day {earliest}.")
    elif memory.FINAL_SCENE.of(project):
        effects.set_status(play, project, "ready")
        play.note(
            f"{project} waits for "
            f"{command('do final-scene', {'project': project}, outcome='OUTCOME')}."
        )
    else:
        pay_off(play, project)


def release_due(play: Play, today: int) -> None:
    for project in play.campaign.projects.live():
        waits = project.status == "blocked" and not project.remaining
        if waits and memory.EARLIEST_DAY.of(project, 0) <= today:
            with play.aside(project):
                reach_target(play, project, today)


def pay_off(play: Play, project: Project) -> None:
    effects.set_status(play, project, "done")
    if (item := memory.ITEM.of(project)) and not memory.DELIVERED.of(project):
        projects.deliver(play, project, item)
        effects.remember(play, project, memory.DELIVERED, True)


def take_back(play: Play, project: Project) -> None:
    owner = play.campaign.bearer(project.owner or PARTY)
    item = memory.ITEM.of(project)
    if not isinstance(owner, Character):
        return
    if item and memory.DELIVERED.of(project) and (held := owner.holding(item, "item")):
        effects.take(play, owner, held)
        effects.remember(play, project, memory.DELIVERED, None)
