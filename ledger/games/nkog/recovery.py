"""Recovery, and the healing clock."""

from typing import Annotated

from pydantic import Field

from ledger import limits
from ledger.campaign import Character, Project
from ledger.dice.checks import Check
from ledger.dice.rolling import ROLL_FIELDS
from ledger.engine import effects
from ledger.engine.fields import Ref, Who
from ledger.engine.figures import CHOICE
from ledger.engine.play import Play
from ledger.events import WoundsHealed
from ledger.games.nkog import house_rules, memory
from ledger.games.nkog.period import refill
from ledger.games.nkog.rolls import (
    A_SKILL,
    AN_ATTRIBUTE,
    RATING_HELP,
    SkillCheck,
    highest_of,
    ticks,
)
from ledger.homebrew.language import Action, Effect, Scene, decision_for

HealersRating = Annotated[str, Ref("stat", instead="healer")]


class Recovering(SkillCheck):
    alternatives = (ROLL_FIELDS, ("healer", "no_healer"))

    attribute: Annotated[HealersRating, AN_ATTRIBUTE] | None = Field(None, description=RATING_HELP)
    skill: Annotated[HealersRating, A_SKILL] | None = Field(None, description=RATING_HELP)
    healer: Who | None = Field(None, description="The character whose attribute and skill roll.")
    no_healer: Annotated[bool, CHOICE] = Field(
        False, description="Rest without a healing roll, though wounded."
    )

    @property
    def roller(self) -> str:
        return self.healer or self.who

    def _heals(self, scene: Scene) -> bool:
        return scene.who.stat("wounds") > 0 and not self.no_healer

    def pay(self, scene: Scene) -> None:
        play, who = scene.play, scene.who
        free = who.stat("wounds") > 0 and memory.FREE_RECOVERY.of(who) != play.settings.period
        effects.spend(play, who, 0 if free else 1)
        if free:
            effects.remember(play, who, memory.FREE_RECOVERY, play.settings.period)
            play.note("This is the downtime's free recovery, and takes no action.")
        refill(play, who)

    def check(self, scene: Scene) -> Check | None:
        if not self._heals(scene):
            return None
        with scene.about(scene.sheet("healer")):
            return super().check(scene)

    def summary(self, scene: Scene) -> str:
        return f"{scene.who} recovers" + (f" with {scene.sheet('healer')}" if self.healer else "")


def healing_clock(play: Play, who: Character) -> Project:
    for clock in play.campaign.projects.live():
        if clock.kind == "healing" and clock.owner == who.id and clock.remaining:
            return clock
    name = f"Healing {who.known_as[: limits.NAME_LENGTH // 2]}"
    if play.campaign.projects.named(name):
        name += f" (entry {play.entry})"
    segments = house_rules.HEALING_SEGMENTS.number(play.campaign)
    return effects.start_project(play, name, segments, who, "healing")


def mend(segments: int) -> Effect:
    def advance(scene: Scene) -> None:
        scene.play.draw_on(clock := healing_clock(scene.play, scene.who))
        effects.advance_project(scene.play, clock, segments, scene.who)

    return advance


def heal(play: Play, who: Character, clock: Project) -> None:
    play.may_move(who, "wounds")
    if wounds := who.stat("wounds"):
        play.emit(WoundsHealed(who=who.id, by=-wounds))


Recover = decision_for(
    "recover",
    Action(
        help="Regain stamina and class resources and, if wounded, roll with a healer.\n\n"
        "A house rule sizes the healing clock. It ticks 4, 3, 2 or 2, from "
        "Critical to Fail. When it is full, all Wounds clear. For the wounded, the first recovery "
        "of a downtime is free.",
        example="Wick --healer Ansa --attribute wits --skill medicine",
        roll=highest_of(),
        bands=ticks(mend),
    ),
    Recovering,
)
