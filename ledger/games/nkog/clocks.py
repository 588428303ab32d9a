"""What training and crafting share: a personal clock that a Fail can block."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from ledger import limits
from ledger.campaign import PARTY, Campaign, Character, Project, Thread
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Count, ProjectRef, Who
from ledger.engine.figures import CLAIM
from ledger.engine.in_force import Rules
from ledger.engine.long_work import LongWork
from ledger.engine.play import Play
from ledger.engine.resolve import Resolver
from ledger.errors import BadInput, Refused
from ledger.events import ThreadResolved
from ledger.games.nkog import memory, purse
from ledger.games.nkog.rolls import SkillCheck
from ledger.homebrew.language import Effect, Scene
from ledger.messages.parts import command
from ledger.text.names import fold

# What a blocked clock needs.
TRAINER, MATERIALS = "a trainer", "1 coin for materials"
# The action that fills each kind of clock.
COMMANDS = {"training": "do train", "crafting": "do craft", "healing": "do recover"}


def start_clock(
    play: Play, who: Character, name: str, segments: int, kind: str, note: str = ""
) -> Project:
    """Two characters may work on the same thing, so a second clock is named for its owner."""
    if who.id == PARTY:
        raise Refused(
            "A clock belongs to one character.",
            "Name a character.",
            code="not-for-the-party",
            field="who",
        )
    label, other = name, play.campaign.projects.named(name)
    if other and other.owner != who.id:
        label = f"{name[: limits.NAME_LENGTH // 2]} ({who.known_as[: limits.NAME_LENGTH // 4]})"
    clock = effects.start_project(play, label, segments, who, kind, note)
    effects.remember(play, clock, memory.SUBJECT, name)
    return clock


def mark_paid(play: Play, clock: Project) -> None:
    """A clock that is reopened and filled again does not give its reward twice."""
    if clock.kind != "healing":
        effects.remember(play, clock, memory.REWARDED, True)


class OnAClock(Decision):
    positional = ("who", "name")

    who: Who = Field(description="The character.")
    name: ProjectRef = Field(description="The clock.")

    @classmethod
    def resolved(cls, fields: dict[str, object], resolver: Resolver) -> dict[str, object]:
        """Of several clocks for the same thing, the character's own is the one meant."""
        named = resolver.then.projects.get(str(fields.get("name", "")))
        if named and named.owner != fields.get("who"):
            wanted = fold(memory.SUBJECT.of(named, named.name))
            for clock in resolver.then.projects.live():
                if (
                    clock.owner == fields.get("who")
                    and fold(memory.SUBJECT.of(clock, "")) == wanted
                ):
                    return {**fields, "name": clock.id}
        return fields


class ClockWork(OnAClock, SkillCheck, LongWork):
    """A clock from `project add` has no kind, and takes either sort of work."""

    kind: ClassVar[str]

    @classmethod
    def carrying_on(
        cls, campaign: Campaign, who: Character, project: Project
    ) -> dict[str, Any] | None:
        last = cls.last_turn(who, project)
        return None if last is None else {**last, "who": who.id, "name": project.id}

    def pay(self, scene: Scene) -> None:
        super().pay(scene)
        self.remember_turn(scene.play, scene.who, scene.entity("name"))

    def require(self, scene: Scene) -> None:
        play, clock = scene.play, scene.entity("name")
        if clock.kind in COMMANDS and clock.kind != self.kind:
            known = {"who": scene.who} | ({} if clock.kind == "healing" else {"name": clock})
            raise BadInput(
                f"{clock} is a {clock.kind} clock.",
                f"Use {command(COMMANDS[clock.kind], known)}.",
                code="wrong-kind-of-clock",
                project=clock.id,
                kind=clock.kind,
            )
        play.require(
            clock.status != "blocked",
            f"{clock} is blocked: it needs {memory.OBSTACLE.of(clock, 'the GM')}.",
            f"free it with {command('do unblock', {'who': scene.who, 'name': clock})}",
            code="project-blocked",
            project=clock.id,
        )
        effects.require_workable(play, clock, scene.who)


def tick(segments: int) -> Effect:
    def advance(scene: Scene) -> None:
        effects.advance_project(scene.play, scene.entity("name"), segments, scene.who)

    return advance


def block(obstacle: str) -> Effect:
    def stop(scene: Scene) -> None:
        play, clock = scene.play, scene.entity("name")
        if clock.status != "open" or not clock.remaining:
            return
        drop_obstacle(play, clock)
        effects.set_status(play, clock, "blocked")
        effects.remember(play, clock, memory.OBSTACLE, obstacle)
        play.note(
            f"To go on it needs {obstacle}: "
            f"{command('do unblock', {'who': scene.who, 'name': clock})}."
        )
        if obstacle == TRAINER:
            text = scene.given("complication") or f"{scene.who}'s trainer in {clock} cannot go on"
            thread = effects.open_thread(play, text, scene.who, "complication")
            effects.remember(play, thread, memory.BLOCKED_CLOCK, clock.id)
            effects.remember(play, clock, memory.OBSTACLE_THREAD, thread.id)

    return stop


def drop_obstacle(play: Play, clock: Project) -> None:
    thread = play.campaign.threads.get(memory.OBSTACLE_THREAD.of(clock, ""))
    if thread and not thread.finished:
        play.emit(ThreadResolved(thread=thread.id))
    effects.remember(play, clock, memory.OBSTACLE_THREAD, None)
    effects.remember(play, clock, memory.OBSTACLE, None)


def trainer_returns(play: Play, thread: Thread) -> None:
    if subject := memory.BLOCKED_CLOCK.of(thread):
        drop_obstacle(play, clock := play.campaign.project(subject))
        if clock.status == "blocked":
            effects.set_status(play, clock, "open")


class Unblock(OnAClock):
    """Free a clock after a Fail: find a trainer, or replace the materials for 1 coin.

    It takes no action. Resolving the thread about the trainer frees a training clock too.
    """

    command = "do unblock"
    example = "Wick Elvish"

    fee: Annotated[Count, CLAIM] | None = Field(
        None, description="A new trainer's fee, or the materials' price."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """Materials have their price. That a trainer is found, and asks so much, is the GM's."""
        claims, clock = super().claims(campaign, rules), campaign.projects.get(self.name)
        if not clock or clock.owner not in (None, self.who):
            claims.add("name")
        if not clock or memory.OBSTACLE.of(clock) != MATERIALS:
            claims.add("fee")
        return claims

    def decide(self, play: Play) -> str:
        who, clock = play.campaign.character(self.who), play.campaign.project(self.name)
        if clock.status != "blocked":
            raise Refused(
                f"{clock} is {clock.status}, not blocked.",
                f"See {command('projects')}.",
                code="project-not-blocked",
                project=clock.id,
                status=clock.status,
            )
        materials = memory.OBSTACLE.of(clock) == MATERIALS
        price = int(materials) if self.fee is None else self.fee
        purse.pay(play, who, price, "Replacing the materials" if materials else "The trainer")
        drop_obstacle(play, clock)
        effects.set_status(play, clock, "open")
        return f"{who} {'replaces the materials' if materials else 'finds a trainer'} for {clock}"
