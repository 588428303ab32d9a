"""What a thing is worth. It is kept in the holding's data, so it goes wherever the thing does,
and things of different worth stay apart."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from ledger.campaign import Campaign, Holding
from ledger.engine.in_force import Rules
from ledger.engine.sale_share import sale_share
from ledger.text.amounts import Amount, exact
from ledger.text.names import listing

WORTH = "worth"
_LEAST_PART = Decimal("0.0001")


def worth_of(held: Holding) -> dict[str, Amount]:
    """Of one, by stat. Empty if it has none."""
    return {key: exact(digits) for key, digits in sorted(held.data.get(WORTH, {}).items())}


def without_worth(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: it for key, it in data.items() if key != WORTH}


def with_worth(data: Mapping[str, Any], worth: Mapping[str, Amount]) -> dict[str, Any]:
    digits = {key: str(exact(worth[key])) for key in sorted(worth) if worth[key] > 0}
    return without_worth(data) | ({WORTH: digits} if digits else {})


def total_worth(things: Iterable[Holding]) -> dict[str, Amount]:
    total: dict[str, Amount] = {}
    for held in things:
        for key, amount in worth_of(held).items():
            total[key] = exact(total.get(key, 0) + amount * held.quantity)
    return total


def spell_worth(rules: Rules[Any], worth: Mapping[str, Amount]) -> str:
    stats = map(rules.stat, sorted(worth))
    return listing(it.spell(worth[it.key]) + f" {it.label}" * (not it.coins) for it in stats)


def proceeds(
    campaign: Campaign,
    rules: Rules[Any],
    worth: Mapping[str, Amount],
    kind: str,
    count: int,
    full: bool = False,
) -> dict[str, Amount]:
    """What so many things of that worth sell for, rounded down to what can be paid."""
    times = count * (1 if full else sale_share(campaign, rules.game, kind))
    part: dict[str, Amount] = {}
    for stat in map(rules.stat, sorted(worth)):
        unit = 1 if stat.whole else stat.coins.smallest if stat.coins else _LEAST_PART
        whole = Decimal(worth[stat.key] * times) / unit
        part[stat.key] = exact(int(whole) * unit)
    return part
