"""The definition of an action, from its options to what each band brings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from ledger import limits
from ledger.actions.expressions import (
    MOST_SIDES,
    Amount,
    OptionName,
    Part,
    Scope,
    Whole,
    Wording,
    known,
    named_in,
)
from ledger.actions.requirements import Need
from ledger.actions.scene import Scene
from ledger.actions.steps import Effect
from ledger.dice.checks import Band, Check, Highest, Hits, Sum, spelt_sum
from ledger.rules.fields import Key, Name, Text, stat_key

OptionType = Literal[
    "text",
    "number",
    "stat",
    "flag",
    "word",
    "character",
    "project",
    "faction",
    "holding",
    "condition",
]
Sides = Annotated[int, Field(ge=1, le=MOST_SIDES)]


class Option(Part):
    """Something to say when the action is taken. A required one is typed after WHO, in order.

    A `stat` is a stat's name or a number in its place, and a `word` is one of `words`.
    """

    type: OptionType = "text"
    help: Text = ""
    required: bool = False
    # It is the GM's to give, as an award or a difficulty is.
    gm_only: bool = False
    words: list[Key] = []
    # For a number.
    least: Whole = 0
    most: Whole = limits.NUMBER
    default: Whole | None = None

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if (self.type == "word") != bool(self.words):
            raise ValueError('type = "word" and a list of words go together')
        if self.type == "flag" and self.required:
            raise ValueError("a flag cannot be required")
        if self.type != "number" and self.model_fields_set & {"least", "most", "default"}:
            raise ValueError('least, most and default are for type = "number"')
        if self.least > self.most:
            raise ValueError(f"its least of {self.least} is above its most of {self.most}")
        if not self.least <= self.if_left_out <= self.most:
            raise ValueError(f"its default of {self.default} must lie from least to most")
        return self

    @property
    def if_left_out(self) -> int:
        return max(self.least, min(0, self.most)) if self.default is None else self.default


class Roll(Part):
    """So many `dice`, read as their sum, the highest of them, or a count of hits."""

    read: Literal["sum", "highest", "hits"] = "sum"
    dice: Amount = 1
    sides: Sides = 6
    # For a sum. `edge` adds the highest of that many d6, or if negative takes it off.
    bonus: Amount = 0
    edge: Amount = 0
    # For hits: the lowest face that counts.
    hit: Sides | None = None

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
        if (self.read == "hits") != (self.hit is not None):
            raise ValueError('read = "hits" and hit, the lowest face that counts, go together')
        if (self.hit or 1) > self.sides:
            raise ValueError(f"a d{self.sides} cannot show {self.hit}")
        return self

    def check(self, scene: Scene, results: Mapping[str, "Result"]) -> Check:
        ranked = sorted(results.items(), key=lambda it: (it[1].critical, it[1].floor))
        bands = ladder([(key, it.label or key.capitalize(), it.least) for key, it in ranked])
        parts = scene.parts(self.dice)
        count, made_of = (
            sum(parts.values()),
            spelt_sum(parts) if any(it and parts[it] for it in parts) else "",
        )
        if self.read == "highest":
            return Highest(count, self.sides, bands, ranked[-1][1].critical, made_of)
        if self.hit:
            return Hits(count, self.sides, self.hit, bands, made_of)
        bonuses, edge = scene.parts(self.bonus), scene.amount(self.edge)
        return Sum(limits.pool(count, self.sides), bands, bonuses, edge)


def ladder(bands: list[tuple[str, str, int | None]]) -> tuple[Band, ...]:
    """The lowest band takes in every total below it, as the highest does above."""
    return (Band(*bands[0][:2]), *(Band(*band) for band in bands[1:]))


def _or_its_text(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


class Pick(Part):
    """One answer to a choice. It is offered only `when` that holds."""

    text: Wording
    effects: list[Effect] = []
    when: Need | None = None


class Question(Part):
    """A choice of `count` picks, or from `count` to `most`. Each pick's effects apply, and then
    the question's own, whose wordings may use {choice}, {first} and {second}."""

    prompt: Wording = "Choose"
    picks: Annotated[dict[Key, Annotated[Pick, BeforeValidator(_or_its_text)]], Field(min_length=1)]
    count: Annotated[int, Field(ge=1)] = 1
    most: int | None = None
    effects: list[Effect] = []

    @model_validator(mode="wrap")
    @classmethod
    def _knows_the_answer(cls, value: Any, handler: Any, info: ValidationInfo) -> Any:
        scope = info.context or Scope()
        scope.in_choice = True
        try:
            question = handler(value)
        finally:
            scope.in_choice = False
        most = question.count if question.most is None else question.most
        if not question.count <= most <= len(question.picks):
            asked = f"{question.count} to {most}" if question.most is not None else most
            raise ValueError(f"nobody can choose {asked} of {len(question.picks)} picks")
        return question

    def spell(self) -> str:
        count = f"{self.count} to {self.most}" if (self.most or 0) > self.count else self.count
        return f"{count} of {', '.join(self.picks)}"


class Consequence(Part):
    effects: list[Effect] = []
    choice: Question | None = None


class Span(Part):
    """The totals from `least` to `most`. The lowest and the highest may leave an end open."""

    least: Whole | None = None
    most: Whole | None = None

    @property
    def floor(self) -> float:
        return float("-inf") if self.least is None else self.least

    def spell(self) -> str:
        if self.least is None:
            return "any total" if self.most is None else f"{self.most} or less"
        if self.most is None:
            return f"{self.least}+"
        return str(self.least) if self.least == self.most else f"{self.least}–{self.most}"


class Result(Span, Consequence):
    """A band of a roll, and what it brings."""

    label: Name | None = None
    # In place of a span, for the highest of a pool: two dice show the top face.
    critical: bool = False
    # The band that this one counts as whenever it comes up again for the same subject.
    next_time: Annotated[str, named_in("bands", "band")] | None = None

    def spell(self) -> str:
        return "two top faces" if self.critical else super().spell()


class Row(Span):
    text: Wording
    effects: list[Effect] = []


@dataclass(frozen=True)
class Lookup(Sum):
    """A roll on a random table, which says so when it is asked for."""

    table: str = ""

    def describe(self) -> str:
        return f"{super().describe()} on the {self.table} table"


class RandomTable(Part):
    """Rows with spans, and the dice to add up; or rows alone, which are equally likely."""

    dice: Annotated[int, Field(ge=1, le=limits.DICE)] = 1
    sides: Sides | None = None
    rows: Annotated[
        list[Annotated[Row, BeforeValidator(_or_its_text)]],
        Field(min_length=1, max_length=MOST_SIDES),
    ]

    def draw(self, scene: Scene, name: str) -> None:
        rows = sorted(self.rows, key=lambda row: row.floor)
        floors = [row.least if self.sides else at for at, row in enumerate(rows, 1)]
        keyed = {
            str(row.most if at is None else at): at for at, row in zip(floors, rows, strict=True)
        }
        bands = ladder([(key, f"{name} {key}", at) for key, at in keyed.items()])
        check = Lookup(limits.pool(self.dice, self.sides or len(rows)), bands, table=name)
        roll = scene.play.roll(check, scene.who, scene.roll_role(name))
        row = rows[list(keyed).index(roll.band)]
        scene.play.note(f"{name.replace('-', ' ').capitalize()}: {scene.say(row.text)}")
        scene.apply(row.effects, name)


def _cost(name: str, info: ValidationInfo) -> str:
    key, scope = stat_key(name), info.context
    if scope and key in ("actions", "days") and key != scope.budget:
        raise ValueError(f"this game counts {scope.budget}, not {key}")
    return known(key, scope.stats_and(scope.budget), "stat") if scope else key


class Action(Consequence):
    """It is played in this order: `requires`, `cost`, `roll`, the band's effects, the action's own
    effects, and last a choice: the band's, or with no roll the action's own."""

    # Its first line is the action's entry in a list.
    help: Text
    # The entry's summary. The band's label is added to it.
    summary: Wording | None = None
    # What follows the action's name in a line that would work.
    example: Text | None = None
    # A ruling or an award, and not something that a character does.
    gm_only: bool = False
    options: dict[Key, Option] = {}
    requires: list[Need] = []
    # `actions` or `days`, and any stats. Unless it names one of those two, it takes 1.
    cost: dict[Annotated[str, AfterValidator(_cost)], Amount] = {}
    roll: Roll | None = None
    bands: dict[Key, Result] = {}
    # The option by which `next_time` is remembered, for everyone. Without it, by character.
    subject: OptionName | None = None
