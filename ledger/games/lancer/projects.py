"""Get Creative: a project is `open`, `ready` once its needs are chosen, and then `done`."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypedDict

from pydantic import BeforeValidator, Field

from ledger.campaign import Campaign, Character, Project
from ledger.campaign.slots import typed
from ledger.decisions import projects
from ledger.engine import effects
from ledger.engine.fields import Name, Positive, Who, split_list
from ledger.engine.long_work import LongWork
from ledger.engine.play import Play
from ledger.engine.resolve import Resolver
from ledger.engine.shifts import Memory
from ledger.errors import BadInput, Refused
from ledger.events import ProjectAdvanced, ProjectEdited
from ledger.games.lancer import memory, reserves
from ledger.games.lancer.rolls import D20, bands
from ledger.games.lancer.sheet import CREATION, needs_of
from ledger.games.lancer.subjects import SubjectRoll
from ledger.homebrew.language import (
    Action,
    Consequence,
    Option,
    Pick,
    Question,
    Say,
    Scene,
    decision_for,
)
from ledger.messages.parts import command, field
from ledger.text.names import nearest

# A project's target: the roll that makes progress is one step, and finishing is the other.
STEPS = 2
NEEDS = {
    "materials": Pick(text="Better materials"),
    "knowledge": Pick(text="Know-how that you lack"),
    "tools": Pick(text="The right tools"),
    "workspace": Pick(text="Somewhere fit to work"),
}
TOO_COMPLEX = Say(say="It is complex, so even 20+ does not finish it.")


class CreativeAim(TypedDict):
    """What a roll is for. It is kept with the choice of needs."""

    project: str
    complex: bool


def _project(scene: Scene) -> Project:
    return scene.play.campaign.project(typed(CreativeAim, scene.data)["project"])


def _advance_to(play: Play, project: Project, progress: int, who: Character | None) -> None:
    if (step := progress - project.progress) > 0:
        play.emit(ProjectAdvanced(project=project.id, by=step, who=who.id if who else None))


def make_progress(scene: Scene) -> None:
    play, project = scene.play, _project(scene)
    _advance_to(play, project, project.target - 1, scene.who)
    effects.remember(play, project, memory.LAST_PERIOD, play.settings.period)


def set_needs(scene: Scene) -> None:
    play, project = scene.play, _project(scene)
    if project.finished:
        return play.note(f"{project} is {project.status}, and needs nothing.")
    effects.remember(play, project, memory.NEEDS, scene.picks)
    effects.set_status(play, project, "ready")
    return play.note(f"{command('do finish')} completes it in a later downtime, with no roll.")


def finish(play: Play, project: Project, who: Character) -> None:
    _advance_to(play, project, project.target, who)
    effects.set_status(play, project, "done")
    reserves.gain(play, who, project.known_as)


def require_own(play: Play, project: Project, who: Character, hint: str = "") -> None:
    if project.owner not in (None, who.id):
        owner = play.campaign.bearer(project.owner or "")
        play.require(
            False,
            f"{project} is {owner}'s project.",
            hint,
            tells_of=[owner],
            code="not-their-project",
            project=project.id,
            owner=owner.id,
        )


def finish_now(scene: Scene) -> None:
    finish(scene.play, _project(scene), scene.who)


def nearly_there(count: int, prompt: str, *notes: Say) -> Consequence:
    question = Question(prompt=prompt, count=count, picks=NEEDS, effects=[set_needs])
    return Consequence(effects=[make_progress, *notes], choice=question)


class Creative(SubjectRoll, LongWork):
    """It stores the project's name, not its id, so a second try survives a void of the first."""

    @classmethod
    def known(cls, campaign: Campaign) -> Iterable[str]:
        return [it.name for it in campaign.projects.live() if it.kind == CREATION]

    @classmethod
    def carrying_on(
        cls, campaign: Campaign, who: Character, project: Project
    ) -> dict[str, Any] | None:
        last = cls.last_turn(who, project) if project.status == "open" else None
        return None if last is None else {**last, "who": who.id, "project": project.name}

    def require(self, scene: Scene) -> None:
        super().require(scene)
        if project := scene.play.campaign.projects.named(scene.given("project")):
            scene.play.draw_on(project)
            require_own(
                scene.play,
                project,
                scene.who,
                f"start another with {field('new')} and its own name",
            )

    def pay(self, scene: Scene) -> None:
        super().pay(scene)
        play, name = scene.play, scene.given("project")
        if (project := play.campaign.projects.named(name)) is None:
            others = [] if self.new else [it.name for it in play.campaign.projects.live()]
            for near in nearest(name, others)[:1]:
                play.warnings.append(
                    f'"{name}" is a new project. If you meant "{near}", '
                    f"{command('amend', {'entry': play.entry, 'fields': {'project': near}})} "
                    "changes the name and keeps the roll."
                )
            project = effects.start_project(play, name, STEPS, scene.who, CREATION)
        play.draw_on(project)
        self.remember_turn(play, scene.who, project)
        if scene.given("complex"):
            effects.remember(play, project, memory.COMPLEX, True)
        scene.data.update(
            CreativeAim(project=project.id, complex=memory.COMPLEX.of(project, False))
        )

    def memory(self, scene: Scene) -> Memory:
        return Memory("create", _project(scene))

    def outcome(self, scene: Scene) -> Consequence:
        if scene.band == "full" and typed(CreativeAim, scene.data)["complex"]:
            return nearly_there(1, "Choose one thing that it lacks", TOO_COMPLEX)
        return super().outcome(scene)

    def summary(self, scene: Scene) -> str:
        return f"{scene.who} gets creative with {_project(scene)}"


Create = decision_for(
    "create",
    Action(
        help="Get Creative: build or alter some gear or code.\n\n"
        "Name an unfinished project of your own to try it again.",
        example='Kestrel "Decoy drone" --trigger invent',
        options={
            "project": Option(required=True, help="What is being made."),
            "complex": Option(
                type="flag",
                whose="choice",
                help="It is so intricate that 20+ leaves it one need short.",
            ),
        },
        subject="project",
        roll=D20,
        bands=bands(
            fail=Consequence(effects=[Say(say="No progress is made.")]),
            partial=nearly_there(2, "It is nearly there. Choose two things that it lacks"),
            full=Consequence(effects=[finish_now]),
            next_time={"fail": "partial"},
        ),
    ),
    Creative,
)


class Finish(LongWork):
    """Finish your project, whose needs were chosen in an earlier downtime.

    It takes no action and no roll, and gives the reserve.
    """

    command = "do finish"
    positional = ("who", "project")
    example = "Kestrel Decoy"

    who: Who = Field(description="The character.")
    project: Name = Field(description="The project.")

    @classmethod
    def carrying_on(
        cls, campaign: Campaign, who: Character, project: Project
    ) -> dict[str, Any] | None:
        return {"who": who.id, "project": project.name} if project.status == "ready" else None

    @classmethod
    def suggestions(cls, campaign: Campaign, who: Character) -> list[dict[str, str]]:
        return [{"project": it.name} for it in campaign.projects.live() if it.owner == who.id]

    @classmethod
    def resolved(cls, fields: dict[str, object], resolver: Resolver) -> dict[str, object]:
        if "project" not in fields:
            return fields
        found = resolver.then.project(resolver.entity("project", str(fields["project"])))
        return {**fields, "project": found.name}

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        if (project := play.campaign.projects.named(self.project)) is None:
            raise Refused(
                f"{self.project} is not an unfinished project.",
                f"See {command('projects')}.",
                code="not-an-unfinished-project",
                name=self.project,
            )
        play.draw_on(project)
        require_own(play, project, who)
        effects.require_period(play)
        play.require(
            project.status == "ready",
            f"{project} is not ready: its needs have not been chosen.",
            f"answer with {command('choose')}"
            if project.progress
            else f"try {command('do create', {'who': who, 'project': project})}",
            code="project-not-ready",
            project=project.id,
            status=project.status,
        )
        play.require(
            memory.LAST_PERIOD.of(project) != play.settings.period,
            f"{project} made its progress in this downtime, and is finished in a later one.",
            f"start the next with {command('open')}",
            tells_of=[memory.LAST_PERIOD.memo(project)],
            code="project-progressed-this-period",
            project=project.id,
            period=play.settings.period,
        )
        if needs := needs_of(project):
            with play.aside(memory.NEEDS.memo(project)):
                play.note(f"It has what it needed: {needs}.")
        finish(play, project, who)
        return f"{who} finishes {project}"


Needs = Annotated[
    tuple[Literal["materials", "knowledge", "tools", "workspace"], ...], BeforeValidator(split_list)
]


class AddCreation(projects.AddProject):
    """Add a clock, or a pilot's project that is already under way.

    With a target it is a clock. With an owner and no target it is a Get Creative project, and with
    its needs too it is ready to be finished.
    """

    example = '"Decoy drone" --owner Kestrel --needs tools,workspace'
    alternatives = (("target", "needs"),)

    target: Positive | None = Field(None, description="The progress that finishes a clock.")  # type: ignore[assignment]
    needs: Needs | None = Field(None, description="What it needs to be finished.")

    def decide(self, play: Play) -> str:
        if self.target:
            return super().decide(play)
        if not self.owner:
            raise BadInput(
                "Is it a clock, or a pilot's project?",
                f"Give {field('target', 'N')}, or {field('owner', 'WHO')}.",
                code="target-needed",
            )
        if self.owner[0] == "f":
            raise BadInput(
                "A faction's project is a clock.",
                f"Give {field('target', 'N')}.",
                code="target-needed",
                owner=self.owner,
            )
        owner, note = play.campaign.character(self.owner), self.note or ""
        project = effects.start_project(play, self.name, STEPS, owner, CREATION, note)
        if self.hide_progress:
            play.emit(ProjectEdited(project=project.id, hide_progress=True))
        if self.needs:
            _advance_to(play, project, STEPS - 1, None)
            needs: list[str] = list(dict.fromkeys(self.needs))
            effects.remember(play, project, memory.NEEDS, needs)
            effects.set_status(play, project, "ready")
        return f"New project: {project}"
