"""A roll for an amount, such as 2d6 × 10."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger.dice.checks import Band, Check, Reading, added, shown
from ledger.dice.handful import Handful
from ledger.errors import BadInput
from ledger.messages.parts import field

if TYPE_CHECKING:
    from fractions import Fraction


class Term(NamedTuple):
    dice: Handful
    times: int


@dataclass(frozen=True)
class Formula(Check):
    """Handfuls of dice, each times a whole number, and a number on top."""

    terms: tuple[Term, ...] = ()
    plus: int = 0
    bands: tuple[Band, ...] = ()

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.terms + other.terms, self.plus + other.plus)

    def __mul__(self, times: int) -> "Formula":
        return Formula(
            tuple(Term(it.dice, it.times * times) for it in self.terms), self.plus * times
        )

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(die for term in self.terms for die in term.dice.sides)

    @property
    def span(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        ends = [
            sorted(times * abs(dice.keep) * face for face in (1, dice.sides[0]))
            for dice, times in self.terms
        ]
        return self.plus + sum(it[0] for it in ends), self.plus + sum(it[1] for it in ends)

    def describe(self) -> str:
        return self._spelt([it.dice.describe() for it in self.terms])

    def read(self, faces: Sequence[int]) -> Reading:
        total, handfuls = self.plus, []
        for dice, times in self.terms:
            own, faces = faces[: len(dice.sides)], faces[len(dice.sides) :]
            total += times * (dice.read(own).total or 0)
            handfuls.append(f"{dice.describe()} {shown(own)}")
        return Reading("", total, f"{self._spelt(handfuls)} = {total}")

    def read_total(self, total: int) -> Reading:
        least, most = self.span
        step = gcd(*(it.times for it in self.terms))
        if not least <= total <= most or (total - least) % step:
            steps = f", in steps of {step:,}" * (step > 1)
            raise BadInput(
                f"{self.describe()} cannot come to {total:,}.",
                f"Give a total from {least:,} to {most:,}{steps}, or {field('dice')}.",
                code="impossible-total",
                total=total,
                least=least,
                most=most,
            )
        return Reading("", total, f"{self.describe()} = {total}")

    def outcomes(self) -> Any:
        return self._totals().map(self.band_of)

    def readings(self) -> dict[Reading, "Fraction"]:
        return self._by_total(self._totals())

    def _totals(self) -> Any:
        return sum((dice.totals() * times for dice, times in self.terms), self.plus)

    def _spelt(self, handfuls: Sequence[str]) -> str:
        terms = (
            f"{'+' if times > 0 else '−'} {handful}" + f" × {abs(times)}" * (abs(times) != 1)
            for handful, (_, times) in zip(handfuls, self.terms, strict=True)
        )
        return " ".join(terms).removeprefix("+ ") + added({"": self.plus})
