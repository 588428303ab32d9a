"""Writing down what happened in play: stats, holdings and conditions."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from pydantic import Field

from ledger import limits
from ledger.campaign import Campaign, Character, Condition, Faction, Holding
from ledger.decisions.changing_hands import thing_changes_hands
from ledger.decisions.goods import gain, spell_things
from ledger.decisions.stats import WithStats, check_is_stat
from ledger.engine import effects
from ledger.engine.coins import how_to_mend, purses_with
from ledger.engine.decision import Decision
from ledger.engine.fields import (
    EVERYONE,
    Amounts,
    ConditionRef,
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
from ledger.engine.resolve import OrFaction
from ledger.engine.traits import Trait
from ledger.messages.parts import command
from ledger.text.names import one_slip_apart

_WHO = "Characters, or the party."
_BEARERS = "Characters, factions or the party."
Bearers = Annotated[tuple[str, ...], OrFaction("character")]


def bearers(play: Play, who: Sequence[str]) -> Sequence[Character | Faction]:
    return play.crew(who) if EVERYONE in who else [play.campaign.bearer(it) for it in who]


def check_stat_names(play: Play, stats: Iterable[str], who: Sequence[str] = ()) -> None:
    with play.apart():
        for key in stats:
            check_is_stat(key)
            _warn_of_a_slip(play, key, who)


def _warn_of_a_slip(play: Play, key: str, who: Sequence[str]) -> None:
    """Where `who` has a faction, the stats of factions count as known too."""
    factions = play.campaign.factions
    if purses := purses_with(play.rules, key):
        apart = f"{key} is a stat on this sheet, apart from the coins of {purses[0].label}."
        play.warnings.append(f"{apart} {how_to_mend(purses[0], key)}")
        return
    everyone: Iterable[Character | Faction] = play.campaign.characters.unordered()
    if any(map(factions.get, who)):
        everyone = [*everyone, *factions.unordered()]
    if key in play.rules.known_stats or any(
        # Among so many, every name is one slip from another.
        key in it.stats or len(it.stats) > limits.FILE_COLUMNS
        for it in everyone
    ):
        return
    known = {*play.rules.known_stats, *(stat for it in everyone for stat in it.stats)}
    if near := sorted(stat for stat in known if len(stat) > 1 and one_slip_apart(key, stat)):
        play.warnings.append(
            f'"{key}" is a new stat. If you meant "{near[0]}", '
            f"{command('void', {'entry': play.entry})} takes this back."
        )


class SetStats(WithStats):
    """Set stats to given values."""

    command = "set"
    traits = Trait.BY_HAND | Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "stats")
    example = "Mara medicine=2 wounds=0"

    who: Bearers = Field(description=_BEARERS)
    stats: Amounts = Field(description="The value of each.")

    def decide(self, play: Play) -> str:
        check_stat_names(play, self.stats, self.who)
        for bearer in bearers(play, self.who):
            for stat, value in self.stats.items():
                effects.set_stat(play, bearer, stat, value)
        stats = ", ".join(
            f"{stat} to {play.rules.stat(stat).spell_value(value)}"
            for stat, value in self.stats.items()
        )
        return f"Set for {play.named_crew(self.who)}: {stats}"


class AdjustStats(WithStats):
    """Raise or lower stats."""

    command = "adjust"
    traits = Trait.BY_HAND | Trait.SCHEDULABLE | Trait.RESULTS_TELL | Trait.ADDS
    positional = ("who", "stats")
    example = 'Mara wounds=+2 --why "the coolant line burst"'

    who: Bearers = Field(description=_BEARERS)
    stats: Amounts = Field(description="How much each goes up, or with a minus down.")

    def decide(self, play: Play) -> str:
        check_stat_names(play, self.stats, self.who)
        for bearer in bearers(play, self.who):
            for stat, by in self.stats.items():
                effects.change_stat(play, bearer, stat, by)
                if by < 0 and (left := bearer.amount(stat)) < 0:
                    shown = play.rules.stat(stat)
                    play.warnings.append(
                        f"{bearer}'s {shown.label} is below zero: {shown.spell(left)}."
                    )
        stats = ", ".join(
            f"{stat} {play.rules.stat(stat).spell(by, signed=True)}"
            for stat, by in self.stats.items()
        )
        return f"Adjusted for {play.named_crew(self.who)}: {stats}"


def _having(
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
    traits = Trait.BY_HAND | Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "thing")
    example = 'Mara "Plasma cutter" --count 2'

    who: Crew = Field(description=_WHO)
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

    who: Crew = Field(description=_WHO)
    thing: HoldingRef = Field(description="What is lost or used up.")
    kind: Key | None = Field(None, description="Its kind, if two things share the name.")
    count: Annotated[Positive, CHOICE] = Field(1, description="How many.")

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        # What cannot be given away may be a burden, as a debt or a hireling's contract is.
        free = thing_changes_hands(campaign, self.who, self.thing, self.kind)
        return super().claims(campaign, rules) | (set() if free else {"thing"})

    def decide(self, play: Play) -> str:
        for character in _having(play, self.who, lambda it: it.holding(self.thing, self.kind)):
            holding = effects.find_holding(character, self.thing, self.kind)
            with play.aside(character):
                effects.take(play, character, holding, self.count)
        return f"Taken from {play.named_crew(self.who)}: {spell_things(self.count, self.thing)}"


class AddCondition(Decision):
    """Put a condition on a sheet."""

    command = "condition add"
    traits = Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "name")
    example = "Mara Wanted"

    who: Crew = Field(description=_WHO)
    name: Name = Field(description="The condition.")
    kind: Key = Field("condition", description="Its kind, such as scar.")
    note: Text | None = Field(None, description="A line to keep with it on the sheet.")

    def decide(self, play: Play) -> str:
        for character in play.crew(self.who):
            effects.add_condition(play, character, self.name, self.kind, self.note or "")
        return f"Condition for {play.named_crew(self.who)}: {self.name}"


class RemoveCondition(Decision):
    """Take a condition off a sheet."""

    command = "condition remove"
    traits = Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "name")
    example = "Mara Wanted"

    who: Crew = Field(description=_WHO)
    name: ConditionRef = Field(description="The condition.")

    def decide(self, play: Play) -> str:
        for character in _having(play, self.who, lambda it: it.condition(self.name)):
            with play.aside(character):
                effects.remove_condition(
                    play, character, effects.find_condition(play, character, self.name)
                )
        return f"Condition ended for {play.named_crew(self.who)}: {self.name}"
