"""Setting and adjusting stats by hand."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ledger import limits
from ledger.campaign import Character, Faction
from ledger.decisions.dice_amounts import RolledForAmount, has_dice, read_dice_amount
from ledger.decisions.rolled_changes import read_changes, roll_changes
from ledger.decisions.stats import (
    Values,
    WithStats,
    check_is_stat,
    named_owners,
    set_values,
    told_values,
)
from ledger.engine import effects
from ledger.engine.coins import how_to_mend, purses_with
from ledger.engine.fields import (
    EVERYONE,
    read_pairs,
)
from ledger.engine.other_names import how_to_join
from ledger.engine.play import Play
from ledger.engine.resolve import OrFaction, Resolver
from ledger.engine.traits import Trait
from ledger.messages.parts import command
from ledger.text.amounts import Amount, read_amount
from ledger.text.names import one_slip_apart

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
    if meant := play.rules.other_names.get(key):
        apart = f"{key} is a stat on this sheet, apart from {play.rules.stat(meant).label}."
        play.warnings.append(f"{apart} {how_to_join(key, meant)}")
        return
    if key in play.rules.text_stats:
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
    traits = Trait.OWN_BOOKS | Trait.BY_HAND | Trait.SCHEDULABLE | Trait.RESULTS_TELL
    positional = ("who", "stats")
    example = "Mara medicine=2 wounds=0"

    who: Bearers = Field(description=_BEARERS)
    stats: Values = Field(description="The value of each. A dash clears a stat of words.")

    def decide(self, play: Play) -> str:
        strays = play.rules.other_names
        named = (key for key, value in self.stats.items() if value or key not in strays)
        check_stat_names(play, named, self.who)
        for bearer in bearers(play, self.who):
            set_values(play, bearer, self.stats)
        return f"Set for {play.named_crew(self.who)}: {told_values(play, self.stats)}"


def _read_change(typed: object) -> Amount | str:
    return read_dice_amount(str(typed)).text if has_dice(typed) else read_amount(typed)


# Dice are kept as their text.
Changes = Annotated[
    dict[str, Amount | str], BeforeValidator(lambda it: read_pairs(it, _read_change))
]


class AdjustStats(RolledForAmount):
    """Raise or lower stats.

    An amount can be dice, such as +2d6x10 or -3d6sp. Each character rolls their own.
    """

    command = "adjust"
    traits = Trait.OWN_BOOKS | Trait.BY_HAND | Trait.SCHEDULABLE | Trait.RESULTS_TELL | Trait.ADDS
    positional = ("who", "stats")
    example = 'Mara wounds=+2 --why "the coolant line burst"'

    who: Bearers = Field(description=_BEARERS)
    stats: Changes = Field(description="How much each goes up, or with a minus down.")

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        if "stats" not in fields:
            return fields
        owners = named_owners(resolver, fields.get("who") or ())
        return {**fields, "stats": read_changes(resolver, "stats", fields["stats"], owners)}

    def decide(self, play: Play) -> str:
        check_stat_names(play, self.stats, self.who)
        sheets = bearers(play, self.who)
        dice = {key: read_dice_amount(it) for key, it in self.stats.items() if isinstance(it, str)}
        rolled = roll_changes(play, sheets, dice) if dice else {}
        for bearer in sheets:
            for stat, given in self.stats.items():
                by = rolled[bearer.id, stat] if isinstance(given, str) else given
                effects.change_stat(play, bearer, stat, by)
                if by < 0 and (left := bearer.amount(stat)) < 0:
                    shown = play.rules.stat(stat)
                    play.warnings.append(
                        f"{bearer}'s {shown.label} is below zero: {shown.spell(left)}."
                    )
        stats = ", ".join(
            f"{stat} {dice[stat]}"
            if isinstance(by, str)
            else f"{stat} {play.rules.stat(stat).spell(by, signed=True)}"
            for stat, by in self.stats.items()
        )
        return f"Adjusted for {play.named_crew(self.who)}: {stats}"
