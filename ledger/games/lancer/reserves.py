"""Gaining reserves, and which of them outlast a mission."""

from itertools import count

from ledger import limits
from ledger.campaign import Character, Holding
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.games.lancer.sheet import RESERVE
from ledger.homebrew.language import Effect, Scene
from ledger.messages.parts import command
from ledger.text.names import fold

# COMP/CON files these lasting gains among a pilot's reserves, some as "Extra …".
PERMANENT = {
    "skill point",
    "mech skill point",
    "talent point",
    "license",
    "license point",
    "license rank",
    "core bonus",
}


def is_permanent(name: str) -> bool:
    return fold(name).removeprefix("extra ") in PERMANENT


def expiring(who: Character) -> list[Holding]:
    return [it for it in who.held(RESERVE) if not is_permanent(it.name)]


def gain(play: Play, who: Character, name: str, note: str = "") -> None:
    """Only reserves that are alike share a line. One with another note is numbered."""
    for nth in count(1):
        number = f" ({nth})" if nth > 1 else ""
        numbered = name[: limits.NAME_LENGTH - len(number)].strip() + number
        held = who.holding(numbered, RESERVE)
        if held is None or fold(held.note) == fold(note):
            effects.give(play, who, numbered, RESERVE, note=note)
            return
        if play.would_hide(held):
            play.warnings.append(
                f"{who} has {held.name} in secret, and the number on this one hints at it. "
                f"{command('amend', {'entry': play.entry, 'fields': {'secret': 'yes'}})} hides it."
            )


def reserve(name: str, note: str = "") -> Effect:
    """Begin the name with what the player typed, so that `do use-reserve` finds it by that."""

    def effect(scene: Scene) -> None:
        gain(scene.play, scene.who, scene.name(name), scene.say(note))

    return effect
