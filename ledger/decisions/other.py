"""The one action that every game has."""

from typing import Annotated

from pydantic import Field

from ledger.campaign import Character
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Positive, Text, Who
from ledger.engine.figures import CHOICE
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.messages.parts import field


class Other(Decision):
    """Spend an action or days on anything else, with no roll."""

    command = "do other"
    positional = ("who", "text")
    example = 'Mara "preaches in the square"'

    who: Who = Field(description="The character.")
    text: Text = Field(description="What they do.")
    actions: Annotated[Positive, CHOICE] | None = Field(
        None, description="The actions that it takes. If left out, 1."
    )
    days: Annotated[Positive, CHOICE] | None = Field(
        None, description="The days that it takes, in a game that counts days. If left out, 1."
    )

    def decide(self, play: Play) -> str:
        who, unit = play.campaign.character(self.who), play.rules.game.budget
        count, other = (self.days, self.actions) if unit == "days" else (self.actions, self.days)
        if other is not None:
            raise BadInput(
                f"This game counts {unit}.",
                f"Give {field(unit, 'N')}, or neither for one.",
                "wrong-unit",
                unit=unit,
            )
        self.spend(play, who, count or 1)
        text = " ".join(self.text.split())
        return f"{who} {text}" if text[:1].islower() else f"{who}: {text}"

    def spend(self, play: Play, who: Character, count: int) -> None:
        effects.spend(play, who, count)
