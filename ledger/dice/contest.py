"""A score held against other dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ledger.dice.checks import Band, Check, Reading, notation, shown
from ledger.dice.handful import Handful
from ledger.errors import BadInput
from ledger.messages.parts import field

if TYPE_CHECKING:
    from fractions import Fraction


@dataclass(frozen=True)
class Contest(Check):
    """The total is how many of the dice in `against` the score beats. A tie beats nothing."""

    score: Handful
    against: tuple[int, ...]
    bands: tuple[Band, ...]
    # The highest score that counts.
    cap: int | None = None

    @property
    def sides(self) -> tuple[int, ...]:
        return self.score.sides + self.against

    def describe(self) -> str:
        return f"{self.score.describe()} against {notation(self.against)}"

    def read(self, faces: Sequence[int]) -> Reading:
        own, others = faces[: len(self.score.sides)], faces[len(self.score.sides) :]
        _, total, working = self.score.read(own)
        score = self._capped(total or 0)
        beaten = sum(score > face for face in others)
        working += f", held to {score}," * (score != total)
        working += f" against {notation(self.against)} {shown(others)}: beats {beaten}"
        return Reading(self.band_of(beaten), beaten, working)

    def read_total(self, total: int) -> Reading:
        if not 0 <= total <= len(self.against):
            raise BadInput(
                f"{self.describe()} cannot give {total}.",
                f"Give how many dice were beaten, or {field('dice')}.",
                code="impossible-total",
                total=total,
                least=0,
                most=len(self.against),
            )
        return super().read_total(total)

    def outcomes(self) -> Any:
        return self._beaten().map(self.band_of)

    def readings(self) -> dict[Reading, "Fraction"]:
        return self._by_total(self._beaten())

    def _capped(self, score: int) -> int:
        return score if self.cap is None else min(score, self.cap)

    def _beaten(self) -> Any:
        from icepool import Die, d

        def beaten_by(score: int) -> Any:
            return sum((d(it).map(lambda face: int(face < score)) for it in self.against), Die([0]))

        return self.score.totals().map(self._capped).map(beaten_by)
