"""Relationships, with a faction or with an NPC. Both are kept as standings."""

from typing import Annotated

from ledger.campaign import Character, Faction
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.engine.resolve import OrFaction
from ledger.events import FactionAdded

FactionOrNpc = Annotated[str, OrFaction("character")]


def require_an_outsider(play: Play, subject: str) -> None:
    if character := play.campaign.characters.get(subject):
        play.require(
            character.npc,
            f"{character} is not an NPC.",
            "name an NPC or a faction",
            code="not-an-npc",
            who=character.id,
        )


def sour(play: Play, who: Character, subject: str) -> None:
    """Lowers a relationship by 1. An NPC's is kept under a faction of the same name."""
    other = play.campaign.bearer(subject)
    faction = other if isinstance(other, Faction) else play.campaign.factions.named(other.name)
    if faction is None:
        play.emit(FactionAdded(id=(made := play.new_id("f")), name=other.name))
        faction = play.campaign.faction(made)
    play.draw_on(faction)
    effects.change_standing(play, who, faction, -1)
