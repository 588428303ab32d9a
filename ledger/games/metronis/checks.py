"""A check is a trait's die plus a skill, and succeeds on its target difficulty (TD) or more."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from ledger.campaign import Character
from ledger.dice.checks import Band, Reading, Sum
from ledger.engine.decision import Rolled
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.metronis.stats import SKILLS, TRAITS, Trait
from ledger.messages.parts import command

SMALLEST_DIE, LARGEST_DIE = 4, 100
# From this much Exhaustion, a check's result is 1 lower.
TIRED = 3


class PassOrFail(Rolled):
    result: Literal["success", "failure"] | None = Field(
        None, description="The outcome alone, as the table read it."
    )


@dataclass(frozen=True)
class AtTd(Sum):
    """A sum that is shown with its TD. `td` is 0, and not shown, if the GM gave only an outcome."""

    td: int = 0

    def describe(self) -> str:
        return self._at_td(super().describe())

    def read(self, faces: Sequence[int]) -> Reading:
        reading = super().read(faces)
        return reading._replace(working=self._at_td(reading.working))

    def read_total(self, total: int) -> Reading:
        reading = super().read_total(total)
        return reading._replace(working=self._at_td(reading.working))

    def _at_td(self, text: str) -> str:
        return f"{text}, at TD {self.td}" if self.td else text


def against(td: int, die: int, bonuses: dict[str, int], botch: bool = False) -> AtTd:
    """With `botch`, a natural 1 is a Critical Failure."""
    if not botch:
        bands: tuple[Band, ...] = (Band("failure", "Failure"), Band("success", "Success", td))
    else:
        natural_two = 2 + sum(bonuses.values())
        bands = (
            Band("critical-failure", "Critical Failure"),
            Band("failure", "Failure", natural_two),
            Band("success", "Success", max(td, natural_two)),
        )
    return AtTd((die,), bands, bonuses, td=td)


def check(
    play: Play, who: Character, skill: str, td: int, trait: Trait | None = None, botch: bool = False
) -> AtTd:
    """`skill` is a stat's name or a number. One with no trait of its own uses Intellect."""
    rolled_with = trait or (skill if skill in TRAITS else SKILLS.get(skill, "intellect"))
    die, label = who.stat(rolled_with), rolled_with.title()
    if die > LARGEST_DIE:
        raise BadInput(
            f"{who}'s {label} is a d{die}, and the largest die is a d{LARGEST_DIE}.",
            f"Correct it with {command('set', {'who': who, 'stats': {rolled_with: 'N'}})}.",
            code="die-too-large",
            who=who.id,
            stat=rolled_with,
            die=die,
        )
    if not die:
        play.note(f"{who} has no {label} die on the sheet, so it counts as a d{SMALLEST_DIE}.")
    name = "skill" if skill.lstrip("-").isdecimal() else play.rules.stat(skill).label
    bonuses = {} if skill in TRAITS else {name: play.rating(who, skill)}
    if who.stat("exhaustion") >= TIRED:
        bonuses["Exhaustion"] = -1
    return against(td, die or SMALLEST_DIE, bonuses, botch)
