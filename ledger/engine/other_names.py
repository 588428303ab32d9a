"""Another name where a stat goes: `strength=15` sets STR, and makes no second stat."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ledger.campaign.entity import Bearer
from ledger.engine.coins import purses_with
from ledger.engine.game import Stat
from ledger.engine.in_force import Rules
from ledger.errors import BadInput
from ledger.messages.parts import command
from ledger.text.names import slug


def stat_called(rules: Rules[Any], key: str, sheets: Iterable[Bearer] = ()) -> str:
    """The stat's own key. On a sheet that has some of a stray stat by that name, it is that."""
    if not (meant := rules.other_names.get(key)) or purses_with(rules, key):
        return key
    owners = list(sheets)
    if not (having := [it for it in owners if it.amount(key)]):
        return meant
    if len(having) == len(owners):
        return key
    raise BadInput(
        f"{key} is another name for {rules.stat(meant).label}, and also a stat on "
        f"{having[0].name}'s sheet.",
        how_to_join(key, meant),
        "ambiguous",
    )


def how_to_join(stray: str, meant: str) -> str:
    move = command("set", {"who": "WHO", "stats": {stray: "0", meant: "VALUE"}})
    return f"{move} makes them one, and {command('stat define', {'name': stray})} keeps them apart."


def meanings_of(stats: Iterable[Stat]) -> dict[str, list[tuple[str, str]]]:
    """By name: each stat that it stands for or is a coin of, and that in words."""
    found = defaultdict(list)
    for stat in stats:
        found[stat.key].append((stat.key, "a stat"))
        for name in stat.also:
            found[name].append((stat.key, f"another name for {stat.label}"))
        for coin in stat.coins.coins if stat.coins else ():
            found[slug(coin.name)].append(("", f"a coin of {stat.label}"))
    return found


def clash_of(meanings: dict[str, list[tuple[str, str]]], name: str, key: str) -> str:
    """Why a name cannot be given to this stat, if it cannot."""
    return next(
        (f"{name} is already {what}" for it, what in meanings.get(name, ()) if it != key), ""
    )
