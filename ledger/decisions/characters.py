from typing import Annotated

from pydantic import Field

from ledger.campaign import PARTY, Character
from ledger.decisions.calendar import join_period
from ledger.decisions.inheritance import bequeath
from ledger.decisions.sheets import check_stat_names
from ledger.decisions.stats import Values, WithStats, set_values
from ledger.engine.decision import Decision
from ledger.engine.effects import forfeit_budget
from ledger.engine.fields import EVERYONE, Name, Ref, Who
from ledger.engine.game import MISSED_PERIOD
from ledger.engine.play import Play
from ledger.engine.traits import Trait
from ledger.errors import BadInput, Refused
from ledger.events import CharacterAdded, CharacterDied, CharacterRetired, PlayerChanged, Renamed
from ledger.events.characters import CharacterAway
from ledger.messages.parts import command, field
from ledger.text.names import fold


def _how_to_return(character: Character) -> str:
    back = command("character retire", {"who": character}, back=True)
    return f"{back} brings a retired character back."


def _check_not_reserved(name: str) -> None:
    if fold(name) in (EVERYONE, "party"):
        raise BadInput(
            f'''"{name}" stands for the whole crew.''',
            "Choose another name.",
            "reserved-name",
            field="name",
        )


class AddCharacter(WithStats):
    """Add a character, with any opening stats.

    Someone added during a period gets its full budget.
    """

    command = "character add"
    traits = Trait.OWN_BOOKS | Trait.PERSONAL
    positional = ("name", "stats")
    example = "Mara wounds=3 --player Sam"

    name: Name = Field(description="The character's name.")
    stats: Values = Field({}, description="Opening stats. 3D and d8 are read as 3 and 8.")
    player: Name | None = Field(None, description="Who plays the character.")
    npc: bool = Field(
        False, description="Someone who is left out of “all”, and acts only when named."
    )

    def decide(self, play: Play) -> str:
        _check_not_reserved(self.name)
        check_stat_names(play, self.stats)
        made = play.new_id("c")
        play.emit(CharacterAdded(id=made, name=self.name, player=self.player or "", npc=self.npc))
        character = play.campaign.character(made)
        set_values(play, character, self.stats)
        play.rules.fire(play, "add", character)
        if play.settings.in_period:
            join_period(play, character)
        joins = f"{character} joins{' as an NPC' * self.npc}"
        return joins + (f", played by {self.player}" if self.player else "")


class RenameCharacter(Decision):
    """Rename a character. History follows the new name."""

    command = "character rename"
    traits = Trait.BOOKKEEPING | Trait.PERSONAL
    positional = ("who", "name")
    example = 'Mara "Mara Voss"'

    who: Who = Field(description="The character.")
    name: Name = Field(description="The new name.")

    def decide(self, play: Play) -> str:
        character = play.campaign.character(self.who)
        if character.id == PARTY:
            raise Refused(
                "The party's sheet keeps its name.",
                "Name a character.",
                "not-for-the-party",
                field="who",
            )
        _check_not_reserved(self.name)
        was = character.known_as
        play.emit(Renamed(subject=character.id, name=self.name))
        return f"{was} is renamed {self.name}"


class SetPlayer(Decision):
    """Say who plays a character from now on."""

    command = "character player"
    traits = Trait.BOOKKEEPING | Trait.PERSONAL
    positional = ("who", "player")
    example = "Mara Alex"

    who: Who = Field(description="The character.")
    player: Name = Field(description="The player.")

    def decide(self, play: Play) -> str:
        play.emit(PlayerChanged(who=self.who, player=self.player))
        return f"{play.campaign.character(self.who)} is played by {self.player}"


class RetireCharacter(Decision):
    """Take a character out of play, living or dead. The sheet and its history stay.

    An heir gets their holdings, their unfinished projects and each stat that is left to them.
    Death or an heir can also be recorded later, for someone who has already retired.
    """

    command = "character retire"
    traits = Trait.PERSONAL
    positional = ("who",)
    example = "Mara --dead --heir Odo --leaves credits"

    who: Who = Field(description="The character.")
    dead: bool = Field(False, description="They have died.")
    heir: Who | None = Field(None, description="The character who inherits, or the party.")
    leaves: Annotated[tuple[str, ...], Ref("stat")] | None = Field(
        None, description="The stats that the heir gets all of."
    )
    back: bool = Field(False, description="Bring a retired character back.")

    def decide(self, play: Play) -> str:
        character = play.campaign.character(self.who)
        if character.id == PARTY:
            raise Refused(
                "The party is always in play.",
                "Name a character.",
                "not-for-the-party",
                field="who",
            )
        if self.back:
            return self._bring_back(play, character)
        if self.leaves and not self.heir:
            raise BadInput("Who gets what is left?", f"Add {field('heir', 'WHO')}.", "no-heir")
        goes = not character.dead if self.dead else not character.retired
        if not goes and not self.heir:
            already = "is already dead" if character.dead else "has already retired"
            raise Refused(f"{character} {already}.", _how_to_return(character), "retired")
        if goes:
            play.emit((CharacterDied if self.dead else CharacterRetired)(who=character.id))
            forfeit_budget(play, character, "died" if self.dead else "retired")
        fate = f"{character} {'dies' if self.dead else 'retires'}"
        if not self.heir:
            return fate
        heir = play.campaign.character(self.heir)
        bequeath(play, character, heir, self.leaves or ())
        return f"{fate}, and {heir} inherits" if goes else f"{heir} inherits from {character}"

    def _bring_back(self, play: Play, character: Character) -> str:
        if self.dead or self.heir or self.leaves:
            raise BadInput(
                f"{field('back')} does not go with "
                f"{field('dead')}, {field('heir')} or {field('leaves')}.",
                "Give it alone.",
                "exclusive-fields",
                field="back",
            )
        if not character.retired:
            raise Refused(
                f"{character} is in play.",
                f"{command('status')} shows who has retired.",
                "not-retired",
            )
        returns = "returns from the dead" if character.dead else "returns"
        play.emit(CharacterRetired(who=character.id, retired=False))
        if play.settings.in_period:
            join_period(play, character)
        return f"{character} {returns}"


class SendAway(Decision):
    """Mark a character as away: out of “all”, banking nothing, and left out of new periods.

    They keep what they have, and what falls due for them still does.
    """

    command = "character away"
    traits = Trait.OWN_BOOKS | Trait.PERSONAL
    positional = ("who",)
    example = "Mara"

    who: Who = Field(description="The character.")

    def decide(self, play: Play) -> str:
        character = _in_play(play, self.who)
        if character.away:
            raise Refused(
                f"{character} is already away.",
                f"{command('character back', {'who': character})} ends that.",
                "away",
            )
        play.emit(CharacterAway(who=character.id))
        return f"{character} is away"


class BringBack(Decision):
    """Bring back a character who is away.

    If the open period began without them, they get its full budget.
    """

    command = "character back"
    traits = Trait.OWN_BOOKS | Trait.PERSONAL
    positional = ("who",)
    example = "Mara"

    who: Who = Field(description="The character.")

    def decide(self, play: Play) -> str:
        character = _in_play(play, self.who)
        if not character.away:
            raise Refused(
                f"{character} is not away.", f"{command('status')} shows who is.", "not-away"
            )
        play.emit(CharacterAway(who=character.id, away=False))
        if play.settings.in_period and MISSED_PERIOD.of(character) == play.settings.period:
            join_period(play, character)
        return f"{character} is back"


def _in_play(play: Play, who: str) -> Character:
    character = play.campaign.character(who)
    if character.id == PARTY:
        raise Refused(
            "The party is never away.", "Name a character.", "not-for-the-party", field="who"
        )
    if character.retired:
        raise Refused(character.gone, _how_to_return(character), "retired")
    return character
