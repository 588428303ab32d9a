"""Telling a rating from a purse or a tally, in a game whose skills the table names."""

from typing import Any

from ledger.campaign import Campaign, Character
from ledger.engine.game import Stat
from ledger.engine.in_force import Rules
from ledger.text.amounts import Amount

# What tables call the things that they count. As a name's last word, it marks no skill.
_COUNTED = frozenset({
    "gold", "silver", "copper", "platinum", "gp", "sp", "cp", "pp", "coin", "credit", "cash",
    "money", "fund", "manna", "scrip", "debt", "owed", "wealth", "purse", "gem", "loot",
    "xp", "exp", "experience", "level", "point", "token", "hp", "health", "wound", "stress",
    "heat", "ammo", "fuel", "ration", "supply", "supplies",
})  # fmt: skip


def could_be_a_rating(stat: Stat, value: Amount, groups: tuple[str, ...], values: range) -> bool:
    """Whether it stands among the game's ratings, and has a rating's name and size."""
    words = stat.key.split("-")
    return (
        stat.group in groups
        and value in values
        and not (stat.coins or stat.words or stat.size or stat.changes_hands)
        and words[0] != "max"
        and _COUNTED.isdisjoint((words[-1], words[-1].removesuffix("s")))
    )


def is_rating(campaign: Campaign, rules: Rules[Any], who: Character, key: str) -> bool:
    """On this sheet, where a stat with a maximum is a pool that is spent."""
    if f"max-{key}" in who.stats:
        return False
    return rules.game.can_roll(rules.stat(key), rules.value(campaign, who, key))
