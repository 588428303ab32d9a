"""Putting conditions on a sheet, and taking them off."""

from pydantic import Field

from ledger.decisions.things import WHO, having
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import (
    ConditionRef,
    Crew,
    Key,
    Name,
    Positive,
    Text,
)
from ledger.engine.play import Play
from ledger.engine.traits import Trait


class AddCondition(Decision):
    """Put a condition on a sheet."""

    command = "condition add"
    traits = Trait.OWN_BOOKS | Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "name")
    example = "Mara Wanted"

    who: Crew = Field(description=WHO)
    name: Name = Field(description="The condition.")
    kind: Key = Field("condition", description="Its kind, such as scar.")
    note: Text | None = Field(None, description="A line to keep with it on the sheet.")
    level: Positive | None = Field(None, description="Its level, if it has one: 2 for Drained 2.")

    def decide(self, play: Play) -> str:
        note, data, level = self.note or "", None, f"level {self.level or 0:,}"
        if self.level:
            note, data = ", ".join(filter(None, [level, note])), {"note": note, "level": self.level}
        for character in play.crew(self.who):
            effects.add_condition(play, character, self.name, self.kind, note, data)
        named = f"{self.name}, {level}" if self.level else self.name
        return f"Condition for {play.named_crew(self.who)}: {named}"


class RemoveCondition(Decision):
    """Take a condition off a sheet."""

    command = "condition remove"
    traits = Trait.OWN_BOOKS | Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "name")
    example = "Mara Wanted"

    who: Crew = Field(description=WHO)
    name: ConditionRef = Field(description="The condition.")

    def decide(self, play: Play) -> str:
        for character in having(play, self.who, lambda it: it.condition(self.name)):
            with play.aside(character):
                effects.remove_condition(
                    play, character, effects.find_condition(play, character, self.name)
                )
        return f"Condition ended for {play.named_crew(self.who)}: {self.name}"
