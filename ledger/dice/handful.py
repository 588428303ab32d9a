"""Dice of mixed sizes, of which only some may count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ledger.dice.checks import Band, Check, Reading, added, notation, shown

if TYPE_CHECKING:
    from fractions import Fraction

# How often one die may explode. It keeps the odds exact, and a roll finite.
MOST_EXPLOSIONS = 9


@dataclass(frozen=True)
class Handful(Check):
    """The `keep` highest dice are added up, or if it is negative the lowest. With `hit`, those
    that show it or more are counted instead."""

    dice: tuple[int, ...]
    keep: int
    bands: tuple[Band, ...]
    bonuses: Mapping[str, int] = field(default_factory=dict)
    hit: int | None = None
    # By what the dice come to before the bonuses, how many bands that shifts the result.
    naturals: Mapping[int, int] = field(default_factory=dict)
    # Whether a die that shows its top face is rolled again: added to it, or for another hit.
    explode: bool = False

    @property
    def sides(self) -> tuple[int, ...]:
        return self.dice

    def sides_for(self, faces: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.dice[at] for at in self._throws(faces))

    def describe(self) -> str:
        return self._pool() + added(self.bonuses)

    def read(self, faces: Sequence[int]) -> Reading:
        worths = [0] * len(self.dice)
        for at, face in zip(self._throws(faces), faces, strict=True):
            worths[at] += self._worth(face)
        natural = sum(sorted(worths, reverse=self.keep > 0)[: abs(self.keep)])
        band, total = self._fall(natural)
        working = f"{self._pool()} {shown(faces)}{added(self.bonuses)} = {total}"
        shifted = f", a natural {natural}" if band != self.band_of(total) else ""
        return Reading(band, total, working + shifted)

    def read_total(self, total: int) -> Reading:
        """The table's total holds the bonuses, so it says what the dice showed."""
        return Reading(*self._fall(total - sum(self.bonuses.values())), f"total {total}")

    def outcomes(self) -> Any:
        return self._naturals().map(lambda natural: self._fall(natural)[0])

    def readings(self) -> dict[Reading, "Fraction"]:
        die = self._naturals()
        return {Reading(*self._fall(it)): die.probability(it) for it in die}

    def totals(self) -> Any:
        """An icepool die."""
        return self._naturals() + sum(self.bonuses.values())

    def _throws(self, faces: Sequence[int]) -> list[int]:
        """Which die each face belongs to. A die that explodes goes to the back of the line."""
        line = list(range(len(self.dice)))
        for at, face in zip(line, faces if self.explode else (), strict=False):
            if face == self.dice[at] > 1 and line.count(at) <= MOST_EXPLOSIONS:
                line.append(at)
        return line

    def _worth(self, face: int) -> int:
        return int(face >= self.hit) if self.hit else face

    def _die(self, sides: int) -> Any:
        from icepool import Die

        lower = [self._worth(face) for face in range(1, sides)]
        die = Die([*lower, top := self._worth(sides)])
        for _ in range(MOST_EXPLOSIONS if self.explode and sides > 1 else 0):
            die = Die([*lower, die + top])
        return die

    def _pool(self) -> str:
        some = abs(self.keep) < len(self.dice)
        which = ("highest" if self.keep > 0 else "lowest") + f" {abs(self.keep)}" * (
            abs(self.keep) > 1
        )
        counting = f", counting {self.hit}+" if self.hit else ""
        return f"{which} of " * some + notation(self.dice) + " exploding" * self.explode + counting

    def _fall(self, natural: int) -> tuple[str, int]:
        total = natural + sum(self.bonuses.values())
        return shifted(self.bands, self.band_of(total), self.naturals.get(natural, 0)), total

    def _naturals(self) -> Any:
        from icepool import Die, Pool

        dice = [self._die(it) for it in self.dice]
        if abs(self.keep) >= len(dice):
            return sum(dice, Die([0]))
        pool = Pool(dice)
        return (pool.highest(self.keep) if self.keep > 0 else pool.lowest(-self.keep)).sum()


def shifted(bands: Sequence[Band], band: str, steps: int) -> str:
    """No further than the best or the worst."""
    keys = [it.key for it in bands]
    return keys[max(0, min(keys.index(band) + steps, len(keys) - 1))] if keys else band
