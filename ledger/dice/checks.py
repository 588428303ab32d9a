"""The kinds of roll that rules call for: which dice, how they are read, and the exact odds."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import sub
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger import limits
from ledger.errors import BadInput
from ledger.messages.parts import Message, field

if TYPE_CHECKING:
    from fractions import Fraction


class Band(NamedTuple):
    key: str
    label: str
    # The lowest total in the band. The lowest band has none.
    least: int | None = None


class Reading(NamedTuple):
    band: str
    total: int | None = None
    # The arithmetic, as it is shown.
    working: str = ""


class Check(ABC):
    """`bands` run from worst to best. A roll for an amount, such as damage, has none."""

    bands: tuple[Band, ...]

    @property
    def lacks_dice(self) -> Message:
        """Why the ledger cannot roll this or read its faces, if it cannot."""
        return ""

    @property
    def caveat(self) -> str:
        """What anyone who is told its odds should know of these dice."""
        return ""

    def beyond(self, band: str) -> str:
        """What a preview should add, where the dice can bring more than the band alone does."""
        return ""

    @property
    @abstractmethod
    def sides(self) -> tuple[int, ...]:
        """The sides of each die, in the order that faces are given."""

    def sides_for(self, faces: Sequence[int]) -> tuple[int, ...]:
        """`sides`, and after them the dice that these faces have called for so far."""
        return self.sides

    @abstractmethod
    def describe(self) -> str:
        """The pool in a few words."""

    @abstractmethod
    def read(self, faces: Sequence[int]) -> Reading: ...

    @abstractmethod
    def outcomes(self) -> Any:
        """An icepool die whose outcomes are this check's bands."""

    def read_total(self, total: int) -> Reading:
        return Reading(self.band_of(total), total, f"total {total}")

    def band_of(self, total: int) -> str:
        reached = [it.key for it in self.bands if it.least is None or total >= it.least]
        return reached[-1] if reached else ""

    def label_of(self, band: str) -> str:
        return next((it.label for it in self.bands if it.key == band), band)

    def odds(self) -> dict[str, "Fraction"]:
        die = self.outcomes()
        return {band.key: die.probability(band.key) for band in self.bands}

    def readings(self) -> dict[Reading, "Fraction"]:
        """Each way that it can fall. A check whose total a rule may use tells totals apart."""
        return {Reading(band): chance for band, chance in self.odds().items() if chance}

    def _by_total(self, die: Any) -> dict[Reading, "Fraction"]:
        chances = zip(die.outcomes(), die.probabilities(), strict=True)
        return {Reading(self.band_of(total), total): chance for total, chance in chances}


@dataclass(frozen=True)
class Sum(Check):
    """Dice added up, plus named bonuses. `edge` adds the highest of that many d6, or if it is
    negative takes it off."""

    dice: tuple[int, ...]
    bands: tuple[Band, ...] = ()
    bonuses: Mapping[str, int] | None = None
    edge: int = 0

    @property
    def sides(self) -> tuple[int, ...]:
        return self.dice + limits.pool(abs(self.edge), 6)

    @property
    def bonus(self) -> int:
        return sum((self.bonuses or {}).values())

    def describe(self) -> str:
        edge = f" {_sign(self.edge)} highest of {abs(self.edge)}d6" if self.edge else ""
        return f"{notation(self.dice)}{edge}{self._bonuses()}"

    def read(self, faces: Sequence[int]) -> Reading:
        plain, extra = faces[: len(self.dice)], faces[len(self.dice) :]
        working, total = f"{notation(self.dice)} {shown(plain)}", sum(plain) + self.bonus
        if extra:
            working += f" {_sign(self.edge)} highest of {shown(extra)}"
            total += max(extra) if self.edge > 0 else -max(extra)
        return Reading(self.band_of(total), total, f"{working}{self._bonuses()} = {total}")

    def outcomes(self) -> Any:
        return self._totals().map(self.band_of)

    def readings(self) -> dict[Reading, "Fraction"]:
        return self._by_total(self._totals())

    def _totals(self) -> Any:
        from icepool import Die, d

        # By running sums: icepool pairs every two totals, which takes minutes for 100 large dice.
        ways = [1]
        for sides in self.dice:
            gap = [0] * sides
            ways = list(accumulate(map(sub, ways + gap, gap + ways)))[:-1]
        total = Die(dict(enumerate(ways, len(self.dice) + self.bonus)))
        if self.edge:
            total += d(6).highest(abs(self.edge)) * (1 if self.edge > 0 else -1)
        return total

    def _bonuses(self) -> str:
        return added(self.bonuses or {})


@dataclass(frozen=True)
class Highest(Check):
    """The highest die of a pool; with no dice, the lower of two. With `critical`, the best band
    is reached by two top faces alone."""

    count: int
    die: int
    bands: tuple[Band, ...]
    critical: bool = False
    # How the count was arrived at.
    made_of: str = ""

    @property
    def sides(self) -> tuple[int, ...]:
        return limits.pool(self.count if self.count > 0 else 2, self.die)

    def describe(self) -> str:
        kept = "highest" if self.count > 0 else "lower"
        return f"{kept} of {notation(self.sides)}{_aside(self.made_of)}"

    def band_of(self, total: int) -> str:
        ladder = self.bands[:-1] if self.critical else self.bands
        return [it.key for it in ladder if it.least is None or total >= it.least][-1]

    def read(self, faces: Sequence[int]) -> Reading:
        kept = max(faces) if self.count > 0 else min(faces)
        doubled = self.critical and self.count > 0 and faces.count(self.die) > 1
        working = f"{self.describe()} {shown(faces)} = {kept}{', twice' if doubled else ''}"
        return Reading(self.bands[-1].key if doubled else self.band_of(kept), kept, working)

    def read_total(self, total: int) -> Reading:
        if not 1 <= total <= self.die:
            raise BadInput(
                f"The {self.describe()} cannot be {total}.",
                f"Give the die that counts, or {field('dice')}.",
                code="impossible-total",
                total=total,
                least=1,
                most=self.die,
            )
        return Reading(self.band_of(total), total, f"{self.describe()} = {total}")

    def outcomes(self) -> Any:
        return self._kept().marginals[0]

    def readings(self) -> dict[Reading, "Fraction"]:
        die = self._kept()
        return {Reading(*pair): die.probability(pair) for pair in die}

    def _kept(self) -> Any:
        """An icepool die of pairs: the band, and the die that counts."""
        from icepool import d

        best_two = d(self.die).pool(len(self.sides)).highest(min(2, len(self.sides))).expand()
        return best_two.map(lambda faces: self.read(faces)[:2], star=False)


@dataclass(frozen=True)
class Hits(Check):
    """A count of the dice that show `hit` or more."""

    count: int
    die: int
    hit: int
    bands: tuple[Band, ...]
    made_of: str = ""

    @property
    def sides(self) -> tuple[int, ...]:
        return limits.pool(self.count, self.die)

    def describe(self) -> str:
        return f"{notation(self.sides)}{_aside(self.made_of)}, counting {self.hit}+"

    def read(self, faces: Sequence[int]) -> Reading:
        hits = sum(face >= self.hit for face in faces)
        return Reading(self.band_of(hits), hits, f"{self.describe()} {shown(faces)} = {hits}")

    def read_total(self, total: int) -> Reading:
        if not 0 <= total <= len(self.sides):
            raise BadInput(
                f"{self.describe()} cannot give {total}.",
                f"Give the count of successes, or {field('dice')}.",
                code="impossible-total",
                total=total,
                least=0,
                most=len(self.sides),
            )
        return super().read_total(total)

    def outcomes(self) -> Any:
        return self._hits().map(self.band_of)

    def readings(self) -> dict[Reading, "Fraction"]:
        return self._by_total(self._hits())

    def _hits(self) -> Any:
        from icepool import d

        one = d(self.die).map(lambda face: int(face >= self.hit))
        return len(self.sides) @ one


def spelt_sum(parts: Mapping[str, int]) -> str:
    """Such as `1 + 2 wits`, leaving out the parts that are 0."""
    return added(parts).strip().removeprefix("+ ")


def notation(sides: Sequence[int]) -> str:
    groups = Counter(sides).items()
    return " + ".join(f"{count if count > 1 else ''}d{die}" for die, count in groups) or "no dice"


def shown(faces: Sequence[int]) -> str:
    return f"[{' '.join(map(str, faces))}]"


def _sign(number: int) -> str:
    return "+" if number > 0 else "−"


def added(parts: Mapping[str, int]) -> str:
    return "".join(f" {_sign(n)} {abs(n)} {name}".rstrip() for name, n in parts.items() if n)


def _aside(text: str) -> str:
    return f" ({text})" if text else ""
