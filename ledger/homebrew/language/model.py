"""The definition of an action, from its options to what each band brings."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ValidationInfo, model_validator

from ledger import limits
from ledger.engine.fields import Key, Name, Text, stat_key
from ledger.homebrew.language import belongings, flow  # noqa: F401  (they add to the vocabulary of effects)
from ledger.homebrew.language.choices import Consequence
from ledger.homebrew.language.expressions import (
    Amount,
    Formula,
    OptionName,
    Part,
    Whole,
    Wording,
    known,
)
from ledger.homebrew.language.requirements import When
from ledger.homebrew.language.rolls import Result, Roll
from ledger.homebrew.language.steps import Effect

OptionType = Literal[
    "text",
    "number",
    "amount",
    "stat",
    "flag",
    "word",
    "character",
    "characters",
    "project",
    "faction",
    "holding",
    "condition",
]


class Option(Part):
    """Something to say when the action is taken. A required one is typed after WHO, in order.

    A `stat` is a stat's name or a number in its place, a `word` is one of `words`, and an
    `amount` takes decimals and the file's coins.
    """

    type: OptionType = "text"
    help: Text = ""
    required: bool = False
    # Whether it is typed after the required ones, with no name, though it may be left out.
    positional: bool = False
    # A player gives a `choice` freely, proposes a `claim`, and never gives the GM's. With nothing
    # said, a number, an amount or a flag is a claim, and a stat is read from the sheet.
    whose: Literal["choice", "claim", "gm"] | None = None
    # Whether leaving it out is a claim too, as its default is not the ordinary case.
    even_left_out: bool = False
    # Given or left out, it is a claim just while this holds, so that a GM can settle it ahead.
    claim_when: Formula | None = None
    # As whose = "gm", or "claim" if it is required.
    gm_only: bool = False
    # For characters: whether they have to be there. With nothing said, those who pay a cost do.
    takes_part: bool | None = None
    # In long work: whether it holds for one entry alone, so that `continue` leaves it out.
    once: bool = False
    words: list[Key] = []
    # For a stat: the groups and stats that a player may pick. Any other, or a number, is a claim.
    among: list[Name] = []
    # For a number.
    least: Whole = 0
    most: Whole = limits.NUMBER
    # For a number, a word or a stat.
    default: Whole | Key | None = None

    @model_validator(mode="after")
    def _fits_its_type(self, info: ValidationInfo) -> Self:
        if (self.type == "word") != bool(self.words):
            raise ValueError('type = "word" and a list of words go together')
        if self.type == "flag" and self.required:
            raise ValueError("a flag cannot be required")
        if self.type == "flag" and self.positional:
            raise ValueError("a flag cannot be positional")
        if self.type == "word" and self.default is not None:
            known(str(self.default), self.words, "word")
        if self.whose and self.gm_only:
            raise ValueError("whose and gm_only say the same thing; keep whose")
        if self.even_left_out and (self.gm_only or self.whose not in (None, "claim")):
            raise ValueError('even_left_out is for whose = "claim"')
        if self.claim_when is not None and (
            self.gm_only or self.whose == "gm" or self.even_left_out
        ):
            raise ValueError("claim_when does not go with even_left_out, or with the GM's figure")
        if self.whose == "gm" and self.required:
            raise ValueError(
                'a player types what is required; use whose = "claim", or ask for it in requires'
            )
        if self.takes_part is not None and self.type not in ("character", "characters"):
            raise ValueError('takes_part is for type = "character" or "characters"')
        if self.among and self.type != "stat":
            raise ValueError('among is for type = "stat"')
        if self.type == "stat" and isinstance(self.default, str) and info.context:
            known(self.default, info.context.stats_and(), "stat")
        numeric = {"least", "most", *(["default"] if self.type not in ("word", "stat") else [])}
        if self.type in ("number", "amount") and isinstance(self.default, str):
            raise ValueError("its default must be a whole number, without quotes")
        if self.type not in ("number", "amount") and self.model_fields_set & numeric:
            raise ValueError('least, most and default are for type = "number"')
        if self.least > self.most:
            raise ValueError(f"its least of {self.least} is above its most of {self.most}")
        if self.type != "stat" and not self.least <= self.if_left_out <= self.most:
            raise ValueError(f"its default of {self.default} must lie from least to most")
        return self

    @property
    def if_left_out(self) -> int:
        return self.default if isinstance(self.default, int) else max(self.least, min(0, self.most))


def _costs(raw: object, info: ValidationInfo) -> object:
    """TOML reads `party.coin = 1` as a table within the table."""
    if not isinstance(raw, dict):
        return raw
    flat: dict[str, object] = {}
    for key, price in raw.items():
        inner = (
            {f"{key}.{it}": price[it] for it in price} if isinstance(price, dict) else {key: price}
        )
        flat |= inner
    return flat


def _cost(name: str, info: ValidationInfo) -> str:
    *whose, key = map(stat_key, name.split(".", 1))
    if (
        (scope := info.context)
        and name not in scope.stats
        and "-".join([*whose, key]) in scope.stats
    ):
        return "-".join([*whose, key])
    if scope:
        if key in ("actions", "days") and key != scope.budget:
            raise ValueError(f"this game counts {scope.budget}, not {key}")
        known(key, scope.stats_and(scope.budget), "stat")
        sheets = ["who", "party", *scope.typed("character", "characters", "faction")]
        for sheet in whose:
            known(sheet, sheets, "sheet")
    return ".".join([*whose, key])


class Limit(Part):
    """How often a character may take an action in a period: in all, or for each value of `per`."""

    times: Amount = 1
    per: OptionName | None = None


class Terms(Part):
    """What an action and an addition to one have in common."""

    options: dict[Key, Option] = {}
    # Named values, worked out before anything else.
    let: dict[Key, Formula] = {}
    requires: list[When] = []
    # `actions` or `days`, and any stats: the actor's, or as `party.coin` another's.
    cost: Annotated[
        dict[Annotated[str, AfterValidator(_cost)], Amount], BeforeValidator(_costs)
    ] = {}
    limit: (
        Annotated[
            Limit, BeforeValidator(lambda it: it if isinstance(it, dict | Limit) else {"times": it})
        ]
        | None
    ) = None


class Addition(Terms):
    """More needs, costs and effects for an action that is already there."""

    effects: list[Effect] = []


class Action(Terms, Consequence):
    """It is played in this order: `let`, `requires`, `cost`, `roll`, the band's effects, the
    action's own effects, and last a choice: the band's, or with no roll the action's own.
    A character's action takes 1 of their budget, unless its cost says otherwise."""

    # Its first line is the action's entry in a list.
    help: Text
    # The entry's summary. The band's label is added to it.
    summary: Wording | None = None
    # What follows the action's name in a line that would work.
    example: Text | None = None
    # Who acts. The party's and the GM's actions name nobody, and go by the party's sheet.
    by: Literal["character", "party", "faction", "gm"] = "character"
    # A ruling or an award, and not something that a character does.
    gm_only: bool = False
    # Whether it takes the place of the game's own action of this name.
    replaces: bool = False
    # What happens once the cost is paid, and before the roll is sized.
    before_roll: list[Effect] = []
    roll: Roll | None = None
    bands: dict[Key, Result] = {}
    # What follows if a `raise` effect lifts the result later. `was.NAME` is the old band's value.
    raised: list[Effect] = []
    # The option by which `next_time` is remembered, for everyone. Without it, by character.
    subject: OptionName | None = None
