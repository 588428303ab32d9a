"""A coin's name where a stat goes: `gp=5` is 5 gp of the purse, and no second currency."""

from collections.abc import Iterable
from typing import Any

from ledger.campaign.entity import Bearer
from ledger.engine.game import Stat
from ledger.engine.in_force import Rules
from ledger.errors import BadInput
from ledger.messages.parts import command, either
from ledger.text.amounts import Amount, read_amount
from ledger.text.names import listing, slug


def purses_with(rules: Rules[Any], key: str) -> list[Stat]:
    """The stats that have a coin of this name, unless it is a known stat's name too."""
    if key in rules.known_stats:
        return []
    return [
        stat
        for stat in rules.known_stats.values()
        if stat.coins and not stat.derived and not stat.key.startswith("max-")
        if any(slug(it.name) == key for it in stat.coins.coins)
    ]


def purse_of(rules: Rules[Any], key: str, sheets: Iterable[Bearer] = ()) -> Stat | None:
    """None if it names no coin. On a sheet that has some of a stat by that name, it is the stat."""
    if not (purses := purses_with(rules, key)):
        return None
    owners = list(sheets)
    if having := [it for it in owners if it.amount(key)]:
        if len(having) == len(owners):
            return None
        raise BadInput(
            f"{key} is a coin of {purses[0].label}, and also a stat on {having[0].name}'s sheet.",
            f"For the coin, {_in_purse(purses[0], key, 'write')}. {how_to_mend(purses[0], key)}",
            "ambiguous",
        )
    if len(purses) > 1:
        raise BadInput(
            f"{key} is a coin of {listing([it.label for it in purses])}.",
            f"Say which, {_in_purse(purses[0], key, 'as in')}.",
            "ambiguous",
        )
    return purses[0]


def _in_purse(purse: Stat, key: str, lead: str) -> str:
    return f"{lead} " + either(f"{purse.key}=5{key}", f"“5 {key}” under {purse.label}")


def how_to_mend(purse: Stat, key: str) -> str:
    move = command("adjust", {"who": "WHO", "stats": {key: "-N", purse.key: f"+N{key}"}})
    keep = command("stat define", {"name": key})
    return f"{move} moves that stat into the purse, and {keep} keeps it apart."


def read_in_coin(purse: Stat, key: str, typed: object) -> Amount:
    """What so many of the coin are worth. Raises ValueError, with the cause."""
    assert purse.coins is not None
    coin = next(it.name for it in purse.coins.coins if slug(it.name) == key)
    try:
        count = read_amount(typed)
    except ValueError:
        return purse.read(typed)
    return purse.read(f"{count if isinstance(count, int) else format(count, 'f')} {coin}")
