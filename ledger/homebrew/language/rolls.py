"""A roll, and the bands that say what comes of it."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ledger import limits
from ledger.campaign import Memo
from ledger.dice.checks import Band, Check, Highest, Hits, Sum, spelt_sum
from ledger.dice.contest import Contest
from ledger.dice.handful import Handful, shifted
from ledger.engine.fields import Key, Name
from ledger.events import RollMade
from ledger.homebrew.language.choices import Consequence
from ledger.homebrew.language.expressions import Amount, Part, RolledFormula, named_in
from ledger.homebrew.language.requirements import When
from ledger.homebrew.language.scene import Scene
from ledger.text.syntax import MOST_SIDES

Sides = Annotated[int, Field(ge=1, le=MOST_SIDES)]


class Result(Consequence):
    """A band of a roll, and what it brings. It takes the totals from `least` to `most`, and the
    lowest and the highest may leave an end open. With an expression, only `least` counts."""

    least: Amount | None = None
    most: Amount | None = None
    label: Name | None = None
    # In place of a span, for the highest of a pool: two dice show the top face.
    critical: bool = False
    # The band that this one counts as whenever it comes up again for the same subject.
    next_time: Annotated[str, named_in("bands", "band")] | None = None
    # Values for the effects that all bands share.
    let: dict[Key, RolledFormula] = {}

    def spell(self) -> str:
        if self.least is None and self.most is None and not self.critical:
            return "any other total"
        return "two top faces" if self.critical else spell_span(self.least, self.most)


def spell_span(least: object, most: object) -> str:
    if least is None:
        return "any total" if most is None else f"{most} or less"
    if most is None:
        return f"{least}+" if isinstance(least, int) else f"{least} or more"
    return str(least) if least == most else f"{least}–{most}"


def ranked(results: Mapping[str, Result]) -> list[tuple[str, Result]]:
    """From worst to best. Bands whose ends are expressions stand in order in the file, either way
    round: the one with no `least` is the worst."""
    bands = list(results.items())
    if any(isinstance(it.least, str) for _, it in bands):
        worst_first = bands[0][1].least is None and not bands[0][1].critical
        return bands if worst_first else bands[::-1]
    floors = {key: float("-inf" if it.least is None else it.least) for key, it in bands}
    return sorted(bands, key=lambda it: (it[1].critical, floors[it[0]]))


def ladder(bands: list[tuple[str, str, int | None]]) -> tuple[Band, ...]:
    """The lowest band takes in every total below it, as the highest does above."""
    return (Band(*bands[0][:2]), *(Band(*band) for band in bands[1:]))


class MoreDice(Part):
    dice: Amount = 1
    sides: Amount = 6


class Against(MoreDice):
    # The highest score that counts.
    cap: Amount | None = None


class Roll(Part):
    """So many `dice`, read as their sum, the highest of them, or a count of hits."""

    read: Literal["sum", "highest", "hits"] = "sum"
    dice: Amount = 1
    sides: Amount = 6
    # Dice of other sizes, in the same pool.
    also: list[MoreDice] = []
    # For a sum. `edge` adds the highest of that many d6, or if negative takes it off.
    bonus: Amount = 0
    edge: Amount = 0
    # For a sum: only this many of the highest dice count, or if negative of the lowest.
    keep: Amount | None = None
    # For a sum: roll this many more, and drop the lowest. If negative, drop the highest.
    advantage: Amount = 0
    # For a sum: by what the dice show, how many bands that shifts it: { 20 = 1, 1 = -1 }.
    natural: dict[Annotated[str, Field(pattern=r"^\d{1,6}$")], int] = {}
    # For a sum or hits: a die that shows its top face is rolled again, and counts as well.
    explode: bool = False
    # For a sum: dice to beat. The total is then how many of them the sum is above.
    against: Against | None = None
    # For hits: the lowest face that counts.
    hit: Sides | None = None
    # How many bands better the result counts, as when that is paid for.
    shift: Amount = 0
    # Unless it holds, nothing is rolled and no band applies.
    when: When | None = None

    @model_validator(mode="before")
    @classmethod
    def _is_spelt_out(cls, value: object) -> object:
        if isinstance(value, str):
            raise ValueError('write a roll in parts: { dice = 2, sides = 6, bonus = "skill" }')
        return value

    @model_validator(mode="after")
    def _fits_its_reading(self) -> Self:
        if self.read != "sum" and (self.bonus or self.edge):
            raise ValueError('bonus and edge are for read = "sum"; add to dice instead')
        keeps = self.keep is not None or self.advantage or self.natural
        if keeps and (self.read != "sum" or self.edge):
            raise ValueError('keep, advantage and natural are for read = "sum", with no edge')
        if self.explode and (self.read == "highest" or self.edge or self.against):
            raise ValueError("explode is for a sum or hits, with no edge or against; try keep = 1")
        if self.against and (self.read != "sum" or self.edge or self.natural):
            raise ValueError('against is for read = "sum", with no edge or natural')
        if (self.read == "hits") != (self.hit is not None):
            raise ValueError('read = "hits" and hit, the lowest face that counts, go together')
        if isinstance(self.sides, int) and not 1 <= self.sides <= MOST_SIDES:
            raise ValueError(f"a die has from 1 to {MOST_SIDES:,} sides")
        if isinstance(self.sides, int) and not self.also and (self.hit or 1) > self.sides:
            raise ValueError(f"a d{self.sides} cannot show {self.hit}")
        return self

    def check(self, scene: Scene, results: Mapping[str, Result]) -> Check:
        order = ranked(results)
        bands = ladder(
            [
                (
                    key,
                    it.label or key.capitalize(),
                    None if it.least is None else scene.amount(it.least),
                )
                for key, it in order
            ]
        )
        parts, sides = scene.parts(self.dice), _sides(scene, self.sides)
        count = sum(parts.values())
        made_of = spelt_sum(parts) if any(it and parts[it] for it in parts) else ""
        more = self._more(scene)
        if self.read == "highest" and not more:
            return Highest(count, sides, bands, order[-1][1].critical, made_of)
        if self.hit and not more and not self.explode:
            return Hits(count, sides, self.hit, bands, made_of)
        dice, bonuses = limits.pool(count, sides) + more, scene.parts(self.bonus)
        if self.read != "sum":
            keep = len(dice) if self.hit else 1
            return Handful(dice, keep, bands, hit=self.hit, explode=self.explode)
        extra = scene.amount(self.advantage)
        if self.keep is None and not (extra or self.natural or self.explode or self.against):
            return Sum(dice, bands, bonuses, scene.amount(self.edge))
        keep = len(dice) if self.keep is None else scene.amount(self.keep)
        naturals = {int(face): steps for face, steps in self.natural.items()}
        dice += limits.pool(abs(extra), sides)
        keep = -abs(keep) if extra < 0 else keep
        if not (against := self.against):
            return Handful(dice, keep, bands, bonuses, naturals=naturals, explode=self.explode)
        others = limits.pool(scene.amount(against.dice), _sides(scene, against.sides))
        cap = None if against.cap is None else scene.amount(against.cap)
        return Contest(Handful(dice, keep, (), bonuses), others, bands, cap)

    def _more(self, scene: Scene) -> tuple[int, ...]:
        pools = (limits.pool(scene.amount(it.dice), _sides(scene, it.sides)) for it in self.also)
        return tuple(die for pool in pools for die in pool)

    def made(
        self, scene: Scene, check: Check, role: str, remembered: Mapping[str, Memo]
    ) -> RollMade:
        """A `next_time` that is `remembered` goes before the roll's own shift."""
        steps = scene.amount(self.shift)
        moved = {it.key: shifted(check.bands, it.key, steps) for it in check.bands}
        return scene.play.roll(check, scene.who, role, remembered, moved)


def take_in(scene: Scene, roll: RollMade, check: Check, results: Mapping[str, Result]) -> None:
    """Gives the scene the roll's band, its total and the band's values."""
    result, keys = results[roll.band], [it.key for it in check.bands]
    edge = scene.amount((result.most or 0) if result.least is None else result.least)
    edge = max(check.sides, default=0) if result.critical else edge
    scene.band, scene.total = roll.band, edge if roll.total is None else roll.total
    scene.faces = roll.faces
    scene.shifted = keys.index(roll.band) - keys.index(roll.rolled)
    scene.let(result.let)


def _sides(scene: Scene, sides: Amount) -> int:
    return max(1, min(scene.amount(sides), MOST_SIDES))
