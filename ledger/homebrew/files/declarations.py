"""What a file declares besides actions: its game, stats, house rules and triggers."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ledger import limits
from ledger.campaign.entity import Bearer
from ledger.engine import effects
from ledger.engine.fields import Key, Name, Text, stat_key
from ledger.engine.game import DETAILS, HouseRule, NumberRule, Stat
from ledger.homebrew.language.expressions import Amount, Part, Whole, Wording, known
from ledger.homebrew.language.requirements import When
from ledger.homebrew.language.scene import Scene, bounds_of
from ledger.homebrew.language.steps import Effect
from ledger.text import amounts
from ledger.text.amounts import read_coins

# One change may fill a track several times over. Past this many, the rest is lost.
MOST_ROLL_OVERS = 20
_OF_NUMBERS = ("least", "most", "signed", "whole", "coins", "rating", "derived", "size")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


class Frame(Part):
    """A game of one's own: its title, and what each character gets in a period."""

    title: Name | None = None
    # One line on what its downtime runs on, and the credit that it owes.
    blurb: Text | None = None
    credit: Text | None = None
    actions: Amount | None = None
    days: Amount | None = None
    # The kinds of condition that stay for good, which `status` leaves to the sheet.
    lasting: list[Key] = []
    # The part of its worth that a thing sells for, and the kinds that sell for all of it.
    sale_share: Annotated[float, Field(ge=0, le=1)] | None = None
    full_worth: list[Key] = []
    # What has been mended since its first version, for `status` to tell a campaign that lacks it.
    changes: list[Text] = []

    @model_validator(mode="after")
    def _counts_one_thing(self) -> Self:
        if self.actions and self.days:
            raise ValueError("a game counts actions or days, not both")
        for count, most in ((self.actions, limits.NUMBER), (self.days, limits.STEP_DAYS)):
            if isinstance(count, int) and not 1 <= count <= most:
                raise ValueError(f"what a period gives must be from 1 to {most:,}")
        return self


class DeclaredStat(Part):
    """`least`, `most` and `size` may name house rules, and other stats of the same sheet."""

    label: Name | None = None
    group: Name = "Stats"
    # The sheets that show it even at 0. With none, it shows once it is set.
    on: Annotated[
        list[Literal["character", "party", "faction"]],
        BeforeValidator(_listed, json_schema_input_type=str | list[str]),
    ] = ["character"]
    least: Amount | None = None
    most: Amount | None = None
    # Printed as a bonus: +2.
    signed: bool = False
    # Whether it takes no decimals.
    whole: bool = False
    coins: Annotated[Name, AfterValidator(lambda it: str(read_coins(it)))] | None = None
    # Other names for it.
    also: Annotated[
        list[Key], BeforeValidator(_listed, json_schema_input_type=str | list[str])
    ] = []
    # It holds words and no number. With `many`, a list of them.
    text: bool = False
    many: bool = False
    # What its values are called, from 0 up. With `text`, the only words that it takes.
    words: list[Name] = []
    visible: Literal["all", "owner", "gm"] = "all"
    # Whether a player may roll it. If no stat says so, those in any option's `among`.
    rating: bool | None = None
    # Whether a player may hand it on. Once one stat says so, the file's others do not.
    changes_hands: bool | None = None
    # It is worked out from other stats, and nothing moves it.
    derived: Amount | None = None
    # A track: on reaching `size` it starts again, with the excess if `carry`, and `full` follows.
    size: Amount | None = None
    carry: bool = True
    full: list[Effect] = []

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if isinstance(self.least, int) and isinstance(self.most, int) and self.least > self.most:
            raise ValueError(f"its least of {self.least} is above its most of {self.most}")
        if self.full and self.size is None:
            raise ValueError("full goes with size")
        if self.many and not self.text:
            raise ValueError("many goes with text = true")
        if self.text and (numeric := [it for it in _OF_NUMBERS if it in self.model_fields_set]):
            raise ValueError(f"{numeric[0]} is for a number, and this is text")
        if self.many and any("," in it for it in self.words):
            raise ValueError("a word of a list cannot hold a comma")
        for word in self.words:
            stat_key(word)
        return self

    def as_stat(self, key: str, number: Callable[[Amount], int | None]) -> Stat:
        """`number` gives None for what differs by sheet."""
        least, most, size = (
            None if it is None else number(it) for it in (self.least, self.most, self.size)
        )
        scale = () if self.text else tuple(map(stat_key, self.words))
        if scale:
            least, most = 0, len(self.words) - 1
        return Stat(
            key,
            self.label or key.replace("-", " ").title(),
            DETAILS if self.text and "group" not in self.model_fields_set else self.group,
            "{:+,}" if self.signed else "{:,}",
            least,
            most,
            whole=self.whole or bool(scale or self.size),
            coins=read_coins(self.coins) if self.coins else None,
            visible=self.visible,
            rating=bool(self.rating),
            changes_hands=self.changes_hands,
            words=scale,
            derived=self.derived is not None,
            size=max(size or 0, 0),
            also=tuple(self.also),
            text=self.text,
            many=self.many,
            choices=tuple(self.words) if self.text else (),
        )

    @property
    def is_watched(self) -> bool:
        """Whether a change to it may call for `roll_over`."""
        return self.size is not None or isinstance(self.least, str) or isinstance(self.most, str)

    def bounds(
        self, scene: Scene, sheet: Bearer, key: str
    ) -> tuple[amounts.Amount, amounts.Amount]:
        stat = scene.rules.stat(key)
        least, most = bounds_of(stat)
        own = scene.amount if stat.whole else scene.exact
        with scene.about(sheet):
            return (
                own(self.least) if self.least and stat.least is None else least,
                own(self.most) if self.most and stat.most is None else most,
            )

    def hold(self, scene: Scene, sheet: Bearer, key: str, before: amounts.Amount) -> None:
        """Takes back what has gone past a bound that differs by sheet."""
        stat, now = scene.rules.stat(key), sheet.amount(key)
        least, most = self.bounds(scene, sheet, key)
        held = max(now, min(least, before)) if stat.least is None else now
        held = min(held, max(most, before)) if stat.most is None else held
        if held != now:
            scene.play.note(f"{stat.label} stops at {stat.spell(held)}.")
            effects.change_stat(scene.play, sheet, key, held - now, "past its bound")

    def roll_over(self, scene: Scene, sheet: Bearer, key: str) -> None:
        stat, size = scene.rules.stat(key), 0
        for _ in range(MOST_ROLL_OVERS):
            with scene.about(sheet):
                size = stat.size or scene.amount(self.size or 0)
            if not 0 < size <= (now := sheet.stat(key)):
                return
            spent = size if self.carry else now
            effects.change_stat(scene.play, sheet, key, -spent, f"{stat.label} is full")
            with scene.about(sheet):
                scene.apply(self.full, scene.inside(key, sheet.id))
        effects.set_stat(scene.play, sheet, key, sheet.stat(key) % size, "more than it holds")


class Setting(Part):
    """A house rule, for `rules set`: a number, or one of `words`."""

    help: Text
    default: Whole | Key
    words: list[Key] = []
    least: Whole = 0
    most: Whole = 1000

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.words:
            known(str(self.default), self.words, "word")
        elif not (isinstance(self.default, int) and self.least <= self.default <= self.most):
            raise ValueError("its default must be a number from least to most, or one of words")
        return self

    def as_rule(self, key: str) -> HouseRule:
        if self.words:
            return HouseRule(key, self.help, tuple(self.words), str(self.default))
        return NumberRule(key, self.help, int(self.default), self.least, self.most)


class StandingBounds(Part):
    least: Whole = -limits.NUMBER
    most: Whole = limits.NUMBER


class Trigger(Part):
    """Effects that follow by themselves, for each character or for the party: as a period opens
    or closes, as a day passes, or as a character is added."""

    on: Literal["open", "close", "day", "add"]
    by: Literal["character", "party"] = "character"
    # For `day`: only on each day whose number this divides.
    every: Annotated[int, Field(ge=1, le=limits.STEP_DAYS)] = 1
    # A cost of living: days on the road do not count, and `every` counts each one's own days.
    upkeep: bool = False
    when: When | None = None
    # For the rows of `why`. It defaults to the trigger's name.
    reason: Wording | None = None
    effects: list[Effect]
