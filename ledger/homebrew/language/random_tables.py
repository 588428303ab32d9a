"""Tables to roll on."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from ledger import limits
from ledger.dice.checks import Sum
from ledger.homebrew.language.choices import or_its_text
from ledger.homebrew.language.expressions import Part, Whole, Wording
from ledger.homebrew.language.rolls import Sides, ladder
from ledger.homebrew.language.scene import Scene
from ledger.homebrew.language.steps import Effect
from ledger.text.syntax import MOST_SIDES


class TableRow(Part):
    text: Wording
    least: Whole | None = None
    most: Whole | None = None
    effects: list[Effect] = []

    @property
    def floor(self) -> float:
        return float("-inf") if self.least is None else self.least


@dataclass(frozen=True)
class TableRoll(Sum):
    """A roll on a random table, which says so when it is asked for."""

    table: str = ""

    def describe(self) -> str:
        return f"{super().describe()} on the {self.table} table"


class RandomTable(Part):
    """Rows with spans, and the dice to add up; or rows alone, which are equally likely."""

    dice: Annotated[int, Field(ge=1, le=limits.DICE)] = 1
    sides: Sides | None = None
    rows: Annotated[
        list[Annotated[TableRow, BeforeValidator(or_its_text)]],
        Field(min_length=1, max_length=MOST_SIDES),
    ]

    def draw(self, scene: Scene, name: str) -> None:
        rows = sorted(self.rows, key=lambda row: row.floor)
        floors = [row.least if self.sides else at for at, row in enumerate(rows, 1)]
        keyed = {
            str(row.most if at is None else at): at for at, row in zip(floors, rows, strict=True)
        }
        bands = ladder([(key, f"{name} {key}", at) for key, at in keyed.items()])
        check = TableRoll(limits.pool(self.dice, self.sides or len(rows)), bands, table=name)
        roll = scene.play.roll(check, scene.who, scene.roll_role(name))
        row = rows[list(keyed).index(roll.band)]
        scene.play.note(f"{name.replace('-', ' ').capitalize()}: {scene.say(row.text)}")
        scene.apply(row.effects, name)
