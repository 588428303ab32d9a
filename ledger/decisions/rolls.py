"""A roll for its own sake."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ledger.decisions.dice_amounts import RolledForAmount, read_formula
from ledger.engine.fields import Phrase, Who
from ledger.engine.play import Play
from ledger.engine.traits import Trait


def _checked(typed: str) -> str:
    read_formula(typed)
    return typed


class Roll(RolledForAmount):
    """Roll dice, and record what they show. Nothing else changes."""

    command = "roll"
    traits = Trait.OPEN_TO_PLAYERS | Trait.NO_EFFECT
    positional = ("formula",)
    example = '2d6+1 --who Mara --why "haggling"'

    formula: Annotated[Phrase, AfterValidator(_checked)] = Field(
        description="What to roll, such as d100, 2d6+1 or 2d6x10. "
        "2d20kh1 keeps the highest die, and 4d6kl3 the lowest three."
    )
    who: Who | None = Field(None, description="The character who rolls.")

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who) if self.who else None
        formula = read_formula(self.formula)
        total = play.roll(formula, who).total
        return f"{f'{who} rolls' if who else 'Rolled'} {formula.describe()}: {total:,}"
