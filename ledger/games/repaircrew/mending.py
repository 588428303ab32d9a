"""Repairs and treatment. Any tier allows them, and they take no Project check."""

from typing import Annotated

from pydantic import Field

from ledger.campaign import Character
from ledger.engine import effects
from ledger.engine.fields import Count, HoldingRef, Name, Ref, Who
from ledger.engine.figures import CHOICE, ONLY_NAMED
from ledger.engine.play import Play
from ledger.games.repaircrew.attempts import AgainstDifficulty


class Mend(AgainstDifficulty):
    cost: Annotated[Count, CHOICE] = Field(
        0, description="Credits spent on materials, whatever the outcome."
    )
    payer: Who | None = Field(None, description="Who pays the cost, if someone else or the party.")
    kit: HoldingRef | None = Field(None, description="A kit that is used up.")

    def mend(self, play: Play, owner: Character, harm: str | None, doing: str) -> str:
        who, checker = play.campaign.character(self.who), self.checker(play)
        condition = effects.find_condition(play, owner, harm) if harm else None
        payer = play.campaign.character(self.payer or self.who)
        effects.pay(play, payer, "credits", self.cost, "The material")
        if self.kit:
            effects.take(play, who, effects.find_holding(who, self.kit))
        roll = self.attempt(play, checker)
        if condition and roll.band == "success":
            effects.remove_condition(play, owner, condition)
        return f"{checker.name} {doing}{checker.pair}: {roll.label}"


class Repair(Mend):
    """Make a check to repair equipment or a vehicle.

    Damage is a condition on the owner's sheet, so add that first.
    """

    command = "do repair"
    positional = ("who", "item")
    example = 'Kessa "Blast vest" --damage Scorched --kit Repair --result success'

    who: Who = Field(description="Who makes the check, and supplies the materials.")
    item: Name = Field(description="What is repaired.")
    owner: Annotated[Who, ONLY_NAMED] | None = Field(
        None, description="Whose it is, if someone else's or the party's."
    )
    damage: Annotated[Name, Ref("condition", instead="owner")] | None = Field(
        None, description="The condition that a success clears."
    )

    def decide(self, play: Play) -> str:
        owner = play.campaign.character(self.owner or self.who)
        play.draw_on(owner.holding(self.item) or owner)
        return self.mend(play, owner, self.damage, f"repairs {self.item}")


class Treat(Mend):
    """Make a check to treat an injury.

    An injury is a condition on the patient's sheet, so add that first.
    """

    command = "do treat"
    positional = ("who",)
    example = "Kessa --patient Brann --injury Burnt --result success"

    who: Who = Field(description="Who makes the check, and supplies the materials.")
    patient: Who | None = Field(None, description="Who is treated, if someone else.")
    injury: Annotated[Name, Ref("condition", instead="patient")] | None = Field(
        None, description="The condition that a success clears."
    )

    def decide(self, play: Play) -> str:
        patient = play.campaign.character(self.patient or self.who)
        doing = f"treats {patient}" if self.patient else "treats an injury"
        return self.mend(play, patient, self.injury, doing)
