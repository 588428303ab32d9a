"""Dice of mixed sizes, of which only some may count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ledger.dice.checks import Band, Check, Reading, added, notation, shown

if TYPE_CHECKING:
    from fractions import Fraction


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

    @property
    def sides(self) -> tuple[int, ...]:
        return self.dice

    def describe(self) -> str:
        return self._pool() + added(self.bonuses)

    def read(self, faces: Sequence[int]) -> Reading:
        kept = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        natural = sum(face >= self.hit for face in kept) if self.hit else sum(kept)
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

    def _pool(self) -> str:
        some = abs(self.keep) < len(self.dice)
        which = ("highest" if self.keep > 0 else "lowest") + f" {abs(self.keep)}" * (
            abs(self.keep) > 1
        )
        counting = f", counting {self.hit}+" if self.hit else ""
        return f"{which} of " * some + notation(self.dice) + counting

    def _fall(self, natural: int) -> tuple[str, int]:
        total = natural + sum(self.bonuses.values())
        return shifted(self.bands, self.band_of(total), self.naturals.get(natural, 0)), total

    def _naturals(self) -> Any:
        from icepool import Die, Pool, d

        hit = self.hit
        dice = [d(it).map(lambda face: int(face >= hit)) if hit else d(it) for it in self.dice]
        if abs(self.keep) >= len(dice):
            return sum(dice, Die([0]))
        pool = Pool(dice)
        return (pool.highest(self.keep) if self.keep > 0 else pool.lowest(-self.keep)).sum()


def shifted(bands: Sequence[Band], band: str, steps: int) -> str:
    """No further than the best or the worst."""
    keys = [it.key for it in bands]
    return keys[max(0, min(keys.index(band) + steps, len(keys) - 1))] if keys else band
