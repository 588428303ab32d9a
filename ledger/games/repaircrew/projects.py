"""Ongoing Projects, the checks that earn Project Points, and points left over."""

from collections.abc import Callable
from typing import Any, TypedDict

from pydantic import Field

from ledger.campaign import Campaign, Character, Choice, Project, origin
from ledger.campaign.slots import typed
from ledger.decisions import projects
from ledger.dice.checks import Check
from ledger.engine import effects
from ledger.engine.decision import Choosing
from ledger.engine.fields import Name, ProjectRef
from ledger.engine.in_force import Rules
from ledger.engine.long_work import LongWork
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, Resolver
from ledger.errors import BadInput
from ledger.events import ChoiceMade
from ledger.games.repaircrew import memory
from ledger.games.repaircrew.attempts import AttributeRoll
from ledger.games.repaircrew.house_rules import CREDITS_PER_POINT
from ledger.homebrew.language import Action, Effect, Result, Roll, Scene, TableAction, decision_for
from ledger.homebrew.language.rolls import ladder
from ledger.messages.parts import command, field
from ledger.text.names import counted, fold

CREDITS = "credits"


class Wording(TypedDict):
    """Who made a check and with what, for the entry's sentence."""

    name: str
    pair: str


class SparePoints(TypedDict):
    """Points past a project's target, kept with the choice of how to spend them."""

    points: int


def project_points(spend: Callable[[int], Effect]) -> dict[str, Result]:
    return {
        "one": Result(most=14, label="1 Project Point", effects=[spend(1)]),
        "two": Result(least=15, most=20, label="2 Project Points", effects=[spend(2)]),
        "three": Result(least=21, label="3 Project Points", effects=[spend(3)]),
    }


def pay_off(play: Play, project: Project) -> None:
    effects.set_status(play, project, "done")
    if reward := memory.REWARD.of(project):
        projects.deliver(play, project, reward)
        effects.remember(play, project, memory.REWARD, None)


class ProjectCheck(AttributeRoll, TableAction):
    """It has no option for a bonus or a penalty, because the rules allow none."""

    def usual(self, scene: Scene) -> tuple[str | None, str | None]:
        return None, None

    def check(self, scene: Scene) -> Check:
        play = scene.play
        checker = self.checker(play, self.usual(scene), project_check=True)
        if checker.terms and checker.terms.stay == "plain":
            effects.remember(play, play.settings, checker.terms.used_in, play.entry)
        scene.data.update(Wording(name=checker.name, pair=checker.pair))
        bands = self.action.bands.items()
        rungs = ladder([(key, it.label or key, scene.amount(it.least or 0)) for key, it in bands])
        return checker.check(rungs, "" if checker.dice else f"Or give {field('total', 'N')}.")

    def summary(self, scene: Scene) -> str:
        wording = typed(Wording, scene.data)
        return f"{wording['name']} {super().summary(scene)}{wording['pair']}"


class Working(ProjectCheck, Choosing, LongWork):
    positional = ("who", "project")
    internal = ("spill",)

    project: ProjectRef = Field(description="The project.")
    overflow: Name | None = Field(
        None, description="Where points past the target go: a project, or credits."
    )
    # The id of the project that `overflow` names.
    spill: str | None = None

    @classmethod
    def resolved(cls, fields: dict[str, object], resolver: Resolver) -> dict[str, object]:
        fields, typed = super().resolved(fields, resolver), str(fields.get("overflow") or "")
        if not typed or fold(typed) in (CREDITS, "credit"):
            return {**fields, "overflow": CREDITS if typed else None, "spill": None}
        try:
            spill = resolver.entity("project", typed)
        except BadInput as error:
            raise BadField(
                "overflow", error.cause, f"{error.advice} Or give the word credits."
            ) from None
        if spill == fields.get("project"):
            raise BadField(
                "overflow", "Points cannot overflow into the same project.", "Name another."
            )
        return {**fields, "spill": spill}

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """Whether another pair than the project's suits the work is for the GM to say."""
        claims = super().claims(campaign, rules)
        if project := campaign.projects.get(self.project):
            for name, slot in (("attribute", memory.ATTRIBUTE), ("skill", memory.SKILL)):
                if (usual := slot.of(project)) and getattr(self, name) not in (None, usual):
                    claims.add(name)
        return claims

    @classmethod
    def carrying_on(
        cls, campaign: Campaign, who: Character, project: Project
    ) -> dict[str, Any] | None:
        if project.status != "open":
            return None
        return {**(cls.last_turn(who, project) or {}), "who": who.id, "project": project.id}

    def pay(self, scene: Scene) -> None:
        super().pay(scene)
        self.remember_turn(scene.play, scene.who, scene.entity("project"))

    def usual(self, scene: Scene) -> tuple[str | None, str | None]:
        project = scene.play.campaign.project(self.project)
        return memory.ATTRIBUTE.of(project), memory.SKILL.of(project)

    def require(self, scene: Scene) -> None:
        play = scene.play
        effects.require_workable(play, play.campaign.project(self.project), scene.who)
        if self.spill:
            play.draw_on(play.campaign.project(self.spill))

    def contribute(self, scene: Scene, points: int) -> None:
        play, who = scene.play, scene.who
        spare = effects.advance_project(play, play.campaign.project(self.project), points, who)
        if spare and self.spill:
            project = play.campaign.project(self.spill)
            if project.status != "open" or project.owner not in (None, who.id):
                play.note(f"{project} cannot take {who}'s spare points.")
            else:
                spare = _spend(play, who, project.id, spare)
        elif spare and self.overflow:
            spare = _spend(play, who, CREDITS, spare)
        _offer(play, who, spare)

    def accept(self, play: Play, choice: Choice, picks: list[str]) -> None:
        for pick in picks:
            if pick != CREDITS:
                project = play.campaign.project(pick)
                effects.require_workable(play, project, play.campaign.character(self.who))

    def settle(self, play: Play, choice: Choice, picks: list[str]) -> None:
        who = play.campaign.character(self.who)
        shares = [_spare(choice) - len(picks) + 1] + [1] * (len(picks) - 1)
        _offer(play, who, sum(_spend(play, who, *it) for it in zip(picks, shares, strict=True)))


def _spare(choice: Choice) -> int:
    return typed(SparePoints, choice.data)["points"]


def _spend(play: Play, who: Character, on: str, points: int) -> int:
    """Returns the points that are still left."""
    spare = counted(points, "spare Project Point")
    if on == CREDITS:
        effects.change_stat(
            play, who, CREDITS, points * CREDITS_PER_POINT.number(play.campaign), spare
        )
        return 0
    play.draw_on(project := play.campaign.project(on))
    return effects.advance_project(play, project, points, who)


def _offer(play: Play, who: Character, points: int) -> None:
    if points:
        prompt = f"Spend {counted(points, 'spare Project Point')} before the period closes"
        options = {CREDITS: f"{CREDITS_PER_POINT.number(play.campaign):,} credits a point"}
        play.offer(
            who, prompt, options, 1, points, refers="project", data=SparePoints(points=points)
        )


def lapse_spare_points(play: Play) -> None:
    for choice in play.campaign.choices.live():
        if choice.command == Work.command:
            who = play.campaign.character(choice.who)
            with play.aside(choice):
                play.emit(ChoiceMade(who=who.id, choice=choice.id))
            play.warnings.append(
                f"{who}'s choice from entry {origin(choice.id)} lapses, with "
                f"{counted(_spare(choice), 'Project Point')} unspent. To spend them, use "
                f"{command('void', {'entry': play.entry})} and then {command('choose')}."
            )


def _towards_the_project(points: int) -> Effect:
    def contribute(scene: Scene) -> None:
        assert isinstance(scene.decision, Working)
        scene.decision.contribute(scene, points)

    return contribute


def _as_credits(points: int) -> Effect:
    def earn(scene: Scene) -> None:
        rate = CREDITS_PER_POINT.number(scene.play.campaign)
        effects.change_stat(scene.play, scene.who, CREDITS, points * rate)

    return earn


Work = decision_for(
    "work",
    Action(
        help="Make a Project check, for 1 to 3 Project Points.\n\n"
        "A total under 15 earns 1, from 15 to 20 earns 2, and over 20 earns 3. With no attribute "
        "or skill, it takes the project's usual ones. Points past the target wait as a choice, "
        "unless you say where they go.",
        summary="works on {project}",
        example="Kessa Scout --attribute tec --skill droids",
        roll=Roll(),
        bands=project_points(_towards_the_project),
    ),
    Working,
)

Earn = decision_for(
    "earn",
    Action(
        help="Make a Project check to earn credits: 500 for each Project Point.",
        summary="earns credits",
        example="Kessa --attribute mec --skill astrogation",
        roll=Roll(),
        bands=project_points(_as_credits),
    ),
    ProjectCheck,
)
