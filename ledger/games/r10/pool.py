"""R10's pool of Ability, Skill and Risk dice, and our stand-in for reading it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from ledger import limits
from ledger.dice.checks import Band, Check, Reading, shown
from ledger.engine.decision import Rolled
from ledger.engine.fields import Faces, Number, Text
from ledger.engine.figures import GMS
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.messages.parts import command, either, field
from ledger.text.names import counted, slug

if TYPE_CHECKING:
    from fractions import Fraction

BANDS = (
    Band("critical-failure", "Critical Failure"),
    Band("failure", "Failure"),
    Band("costly", "Costly Success"),
    Band("success", "Success"),
    Band("critical", "Critical Success"),
)
SUCCESSFUL = ("costly", "success", "critical")
UNTRAINED = "With no Skill dice the roll is untrained, which adds 1 Risk."

# The stand-in's numbers are our own: R10's downtime rules give neither faces nor thresholds.
DIE = 10
SUCCESS_FROM = 6
HIT_UP_TO = 3
CRITICAL_FROM = 3
_LEND_OURS = either(command("rules set", {"settings": {"dice": "stand-in"}}), "a house rule")


class R10Roll(Rolled):
    band_labels = {slug(it.label): it.key for it in BANDS}

    dice: Faces | None = Field(None, description="The stand-in's d10s, with the Risk dice last.")
    total: Number | None = Field(None, description="Not for R10, whose rolls have no total.")
    result: Literal["critical", "success", "costly", "failure", "critical-failure"] | None = Field(
        None, description="The outcome, as the table read it."
    )
    complication: Annotated[Text, GMS] | None = Field(
        None, description="What a Costly Success costs."
    )


def stand_in_band(successes: int, hits: int) -> str:
    if not successes:
        return "critical-failure" if hits else "failure"
    if hits:
        return "costly"
    return "critical" if successes >= CRITICAL_FROM else "success"


@dataclass(frozen=True)
class Pool(Check):
    # None when nobody has said which Ability rolls.
    ability: int | None
    # None when nobody has named a Skill or an Ability.
    skill: int | None
    risk: int
    stand_in: bool
    # Whether each Success counts, as on a project, and not the band alone.
    tallied: bool = False

    bands = BANDS

    @classmethod
    def build(cls, play: Play, ability: int | None, skill: int | None, risk: int) -> "Pool":
        """A Skill of 0 is untrained, which adds 1 Risk. Then Skill and Risk cancel."""
        if skill is not None:
            risk += skill == 0
            skill, risk = max(skill - risk, 0), max(risk - skill, 0)
        return cls(ability, skill, risk, play.setting("dice") == "stand-in")

    @property
    def lacks_dice(self) -> str:
        if not self.stand_in:
            return f"The ledger lacks R10's dice; {_LEND_OURS} lends it ours."
        return f"The stand-in roller needs {field('ability')}." if self.ability is None else ""

    @property
    def caveat(self) -> str:
        return "These are the odds of our stand-in d10s, not of R10's own dice."

    @property
    def sides(self) -> tuple[int, ...]:
        count = 0 if self.lacks_dice else (self.ability or 0) + (self.skill or 0) + self.risk
        return limits.pool(count, DIE)

    def fewest(self, band: str) -> int:
        """The Successes of a successful band that comes without its dice."""
        return CRITICAL_FROM if band == "critical" and not self.lacks_dice else 1

    def beyond(self, band: str) -> str:
        most = len(self.sides) - self.risk
        if band == "success":
            most = min(most, CRITICAL_FROM - 1)
        if self.tallied and band in SUCCESSFUL and most > self.fewest(band):
            return f"or more, up to {most} Successes"
        return ""

    def describe(self) -> str:
        if self.skill is None:
            return "Ability + Skill" + (f" against Risk {self.risk}" if self.risk else "")
        dice = {"Ability": self.ability, "Skill": self.skill, "Risk": self.risk}
        parts = (f"{count or ''} {name}".strip() for name, count in dice.items() if count != 0)
        return " + ".join(parts) or "no dice"

    def read(self, faces: Sequence[int]) -> Reading:
        split = len(faces) - self.risk
        successes = sum(face >= SUCCESS_FROM for face in faces[:split])
        hits = sum(face <= HIT_UP_TO for face in faces[split:])
        working = (
            f"stand-in d10s {shown(faces[:split])}: {counted(successes, 'Success', 'Successes')}"
        )
        if self.risk:
            working += f"; Risk {shown(faces[split:])}: {counted(hits, 'hit')}"
        return Reading(stand_in_band(successes, hits), successes, working)

    def read_total(self, total: int) -> Reading:
        raise BadInput(
            "An R10 roll has no total.",
            f"Give {field('result')}, and for a project {field('successes')}.",
            code="roll-has-no-total",
        )

    def outcomes(self) -> Any:
        return self._counts().map(stand_in_band, star=True)

    def readings(self) -> dict[Reading, "Fraction"]:
        die = self._counts().map(lambda won, hits: (stand_in_band(won, hits), won), star=True)
        return {Reading(*pair): die.probability(pair) for pair in die}

    def _counts(self) -> Any:
        """An icepool die of pairs: Successes, and 1 for any hit."""
        from icepool import Die, d, tupleize

        success = d(DIE).map(lambda face: int(face >= SUCCESS_FROM))
        hit = d(DIE).map(lambda face: int(face <= HIT_UP_TO))
        return Die(
            [tupleize((len(self.sides) - self.risk) @ success, (self.risk @ hit).clip(0, 1))]
        )
