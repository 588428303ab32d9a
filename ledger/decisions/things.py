"""Putting things on a sheet, and taking them off."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import Field

from ledger.campaign import Campaign, Character, Condition, Holding
from ledger.decisions.changing_hands import thing_changes_hands
from ledger.decisions.goods import gain, read_price, spell_things
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import (
    EVERYONE,
    Amounts,
    Crew,
    HoldingRef,
    Key,
    Name,
    Positive,
    Text,
    Who,
)
from ledger.engine.figures import CHOICE
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.resolve import Resolver
from ledger.engine.stacking import namesakes
from ledger.engine.traits import Trait
from ledger.engine.worth import spell_worth, with_worth
from ledger.errors import Refused
from ledger.messages.parts import command
from ledger.text.labels import bare_name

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
    value: Amounts | None = Field(None, description="What one is worth.")

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        return read_price(resolver, fields, "value")

    def decide(self, play: Play) -> str:
        for character in play.crew(self.who):
            held = next(iter(namesakes(play, character, self.thing, self.kind)), None)
            name, kind = (held.name, held.kind) if held else (self.thing, self.kind or "item")
            if self.note or self.value:
                note = self.note or ""
                data = held.data if held and held.note == note else {}
                if self.value or (held and play.would_hide(held)):
                    data = with_worth(data, self.value or {})
                gain(play, character, name, kind, self.count, note, data)
            else:
                effects.give(play, character, name, kind, self.count)
        what = spell_things(self.count, self.thing)
        if self.value:
            what += f", worth {spell_worth(play.rules, self.value)}" + " each" * (self.count > 1)
        return f"Given to {play.named_crew(self.who)}: {what}"


class Appraise(Decision):
    """Say what a thing on a sheet is worth from now on."""

    command = "appraise"
    traits = Trait.BY_HAND
    positional = ("who", "thing")
    example = "party Ruby --value gold=80"

    who: Who = Field(description="Who has it: a character, or the party.")
    thing: HoldingRef = Field(description="What is appraised.")
    value: Amounts = Field(description="What one is worth. At 0 it has no worth.")
    count: Positive | None = Field(None, description="How many. If left out, all of them.")
    kind: Key | None = Field(None, description="Its kind, if two things share the name.")

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        return read_price(resolver, fields, "value")

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        held = effects.find_holding(who, self.thing, self.kind)
        if play.secret and not play.is_secret(held) and not play.is_secret(who):
            raise Refused(
                f"Everyone sees {held.name}, and so its worth.",
                f"Appraise it openly, or keep the true worth in a secret {command('note')}.",
                "worth-is-public",
            )
        count = self.count or held.quantity
        effects.take(play, who, held, count)
        name, data = bare_name(held.name, held.note), with_worth(held.data, self.value)
        gain(play, who, name, held.kind, count, held.note, data)
        each = " each" * (count > 1)
        worth = spell_worth(play.rules, self.value) + each
        return f"Appraised for {who}: {spell_things(count, held.name)}, worth {worth}"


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
