"""Putting things on a sheet, and taking them off."""

from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import Field

from ledger.campaign import Campaign, Character, Condition, Holding
from ledger.decisions.changing_hands import thing_changes_hands
from ledger.decisions.goods import gain, spell_things
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import (
    EVERYONE,
    Crew,
    HoldingRef,
    Key,
    Name,
    Positive,
    Text,
)
from ledger.engine.figures import CHOICE
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.traits import Trait

WHO = "Characters, or the party."


def having(
    play: Play, who: Sequence[str], find: Callable[[Character], Holding | Condition | None]
) -> list[Character]:
    """Those who are to lose a thing. Under `all` the entry names no one, so it is secret only
    if players know of nobody who has the thing."""
    crew = play.crew(who)
    found = [(it, thing) for it in crew if (thing := find(it))]
    if EVERYONE not in who or all(any(map(play.is_secret, pair)) for pair in found):
        for owner, thing in found:
            play.draw_on(owner)
            play.draw_on(thing)
    return [it for it, _ in found] if found and EVERYONE in who else crew


class GiveThing(Decision):
    """Put a thing on a sheet."""

    command = "give"
    traits = Trait.OWN_BOOKS | Trait.BY_HAND | Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "thing")
    example = 'Mara "Plasma cutter" --count 2'

    who: Crew = Field(description=WHO)
    thing: Name = Field(description="What is gained.")
    kind: Key | None = Field(None, description="Its kind, such as contact. If left out, item.")
    count: Positive = Field(1, description="How many.")
    note: Text | None = Field(None, description="A line to keep with it on the sheet.")

    def decide(self, play: Play) -> str:
        for character in play.crew(self.who):
            held = next(iter(character.holdings.named(self.thing, self.kind)), None)
            name, kind = (held.name, held.kind) if held else (self.thing, self.kind or "item")
            if self.note:
                data = held.data if held and held.note == self.note else {}
                gain(play, character, name, kind, self.count, self.note, data)
            else:
                effects.give(play, character, name, kind, self.count)
        return f"Given to {play.named_crew(self.who)}: {spell_things(self.count, self.thing)}"


class TakeThing(Decision):
    """Take a thing off a sheet."""

    command = "take"
    traits = Trait.OPEN_TO_PLAYERS | Trait.BY_HAND | Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "thing")
    example = "Mara plasma"

    who: Crew = Field(description=WHO)
    thing: HoldingRef = Field(description="What is lost or used up.")
    kind: Key | None = Field(None, description="Its kind, if two things share the name.")
    count: Annotated[Positive, CHOICE] = Field(1, description="How many.")

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        # What cannot be given away may be a burden, as a debt or a hireling's contract is.
        free = thing_changes_hands(campaign, self.who, self.thing, self.kind)
        return super().claims(campaign, rules) | (set() if free else {"thing"})

    def decide(self, play: Play) -> str:
        for character in having(play, self.who, lambda it: it.holding(self.thing, self.kind)):
            holding = effects.find_holding(character, self.thing, self.kind)
            with play.aside(character):
                effects.take(play, character, holding, self.count)
        return f"Taken from {play.named_crew(self.who)}: {spell_things(self.count, self.thing)}"
