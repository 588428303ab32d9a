from pydantic import Field

from ledger.decisions.sheets import Bearers
from ledger.engine.decision import Decision
from ledger.engine.fields import FactionRef, Name, Number, Text
from ledger.engine.play import Play
from ledger.engine.traits import Trait
from ledger.errors import BadInput
from ledger.events import FactionAdded, Renamed, StandingChanged


class AddFaction(Decision):
    """Add a faction, or anyone else that characters have standing with."""

    command = "faction add"
    traits = Trait.BOOKKEEPING
    positional = ("name",)
    example = '"Dock Union"'

    name: Name = Field(description="The faction's name.")
    note: Text | None = Field(None, description="A line about it.")

    def decide(self, play: Play) -> str:
        play.emit(FactionAdded(id=play.new_id("f"), name=self.name, note=self.note or ""))
        return f"New faction: {play.campaign.faction(play.new_id('f'))}"


class RenameFaction(Decision):
    """Rename a faction. History follows the new name."""

    command = "faction rename"
    traits = Trait.BOOKKEEPING
    positional = ("faction", "name")
    example = 'Dock "Harbour Union"'

    faction: FactionRef = Field(description="The faction.")
    name: Name = Field(description="The new name.")

    def decide(self, play: Play) -> str:
        was = play.campaign.faction(self.faction).known_as
        play.emit(Renamed(subject=self.faction, name=self.name))
        return f"{was} is renamed {self.name}"


class AdjustStanding(Decision):
    """Raise or lower a character's standing with a faction, or another faction's."""

    command = "standing"
    traits = Trait.BY_HAND | Trait.SCHEDULABLE | Trait.LISTED
    positional = ("who", "faction", "change")
    example = 'Mara Dock -5 --why "crossed the picket line"'

    who: Bearers = Field(description="Characters, factions or the party.")
    faction: FactionRef = Field(description="The faction.")
    change: Number = Field(description="How much, up or down.")

    def decide(self, play: Play) -> str:
        faction = play.campaign.faction(self.faction)
        if faction.id in self.who:
            raise BadInput(
                f"{faction} has no standing with itself.",
                "Name another faction.",
                "same-side",
                field="faction",
            )
        for character in play.crew([it for it in self.who if it[0] != "f"]):
            play.rules.game.adjust_standing(play, character, faction, self.change)
        # A game's ceilings and rivalries are rules for characters.
        for other in (it for it in self.who if it[0] == "f"):
            play.emit(StandingChanged(who=other, faction=faction.id, by=self.change))
        return f"Standing of {play.named_crew(self.who)} with {faction}: {self.change:+,}"
