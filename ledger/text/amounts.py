"""Exact amounts: whole numbers, decimals and coins."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ledger import limits
from ledger.messages.parts import Message, either

# A whole amount is always an int, and is stored as one. Any other is stored as its digits.
Amount = int | Decimal

PLACES = 4
_DIGITS = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+"
_WHOLE = re.compile(r"([+-]?)(?:d(\d+)|(\d+)d?|(\d{1,3}(?:,\d{3})+))", re.IGNORECASE)
_DECIMAL = re.compile(rf"[+-]?(?:{_DIGITS})")
_COINS = re.compile(rf"\s*([+-]?)\s*({_DIGITS})\s*([^\W\d_]+)\s*,?")
# Where there is gold, nobody counts a purse in platinum or electrum.
_GOLD, _RARE = ("gp", "gold"), ("pp", "platinum", "ep", "electrum")
_TOO_LARGE = f"the limit for a number is 10^12 ({limits.NUMBER:,})"


def exact(amount: Amount | str) -> Amount:
    """The one form of an amount: 12 and not 12.0, 12.5 and not 12.50."""
    if isinstance(amount, int):
        return amount
    number = Decimal(amount)
    return int(number) if number == int(number) else number.normalize()


def as_number(amount: Amount) -> int | float:
    """For JSON. A float prints the same digits while there are at most 15: below 10^11."""
    return whole if (whole := int(amount)) == amount else float(amount)


def spell_amount(amount: Amount, coins: "Coins | None" = None, signed: bool = False) -> str:
    return coins.spell(amount, signed) if coins else f"{exact(amount):{'+' * signed},}"


def read_number(value: object) -> int:
    """Takes `-5`, `+2`, `1,200`, and dice as sheets print them: `3D` is 3 and `d8` is 8."""
    if type(value) is int and abs(value) <= limits.NUMBER:
        return value
    text = _signed(value)
    if not (found := _WHOLE.fullmatch(text)):
        raise ValueError(f'"{text[:40]}" is not a whole number')
    digits = (found[2] or found[3] or found[4]).replace(",", "")
    if len(digits) > 40 or int(digits) > limits.NUMBER:
        raise ValueError(_TOO_LARGE)
    return int(found[1] + digits)


def read_amount(value: object) -> Amount:
    """As `read_number`, and `12.5` too."""
    text = _signed(value)
    if _WHOLE.fullmatch(text):
        return read_number(text)
    if not _DECIMAL.fullmatch(text):
        raise ValueError(f'"{text[:40]}" is not a number such as 12, -3 or 1.5')
    if len(text.partition(".")[2].rstrip("0")) > PLACES:
        raise ValueError(f'"{text[:40]}" has more than {PLACES} decimals')
    return _checked(Decimal(text.replace(",", "")))


class Coin(NamedTuple):
    name: str
    worth: Amount


class Coins(NamedTuple):
    """The coins that a stat is counted in, largest first."""

    coins: tuple[Coin, ...]

    @property
    def smallest(self) -> Amount:
        return self.coins[-1].worth

    def read(self, value: object) -> Amount:
        """Takes `-3sp` and `+1gp 5sp`, where a sign holds until the next one, or a bare number."""
        text = _signed(value)
        if len(text) > limits.NAME_LENGTH or not _COINS.match(text):
            return read_amount(text)
        worths, total, sign, at = dict(self.coins), Decimal(), 1, 0
        while at < len(text):
            found = _COINS.match(text, at)
            if not found or found[3].casefold() not in worths:
                raise ValueError(f'"{text[:40]}" is not an amount in {", ".join(worths)}')
            sign = {"-": -1, "+": 1}.get(found[1], sign)
            total += sign * read_amount(found[2]) * worths[found[3].casefold()]
            at = found.end()
        return read_amount(f"{total:f}")

    def spell(self, amount: Amount, signed: bool = False) -> str:
        """In the largest coins first. What is less than the smallest shows as a fraction of it."""
        coins = list(self.coins)
        if any(it.name in _GOLD for it in coins):
            coins = [it for it in coins if it.name not in _RARE or it is coins[-1]]
        left, parts = Decimal(amount).copy_abs(), []
        for coin in coins:
            count = left / coin.worth if coin is coins[-1] else left // coin.worth
            left -= count * coin.worth
            parts += [f"{exact(round(count, PLACES)):,} {coin.name}"] if count else []
        sign = "-" if amount < 0 else "+" * signed
        unit = next((it for it in coins if it.worth <= 1), coins[0])
        return sign + (" ".join(parts) or f"0 {unit.name}")

    @property
    def told(self) -> Message:
        return either(str(self), ", ".join(f"{name} worth {worth}" for name, worth in self.coins))

    def __str__(self) -> str:
        return ",".join(f"{name}={worth}" for name, worth in self.coins)


@lru_cache(maxsize=64)
def read_coins(text: str) -> Coins:
    """Takes `gp=1,sp=0.1,cp=0.01`."""
    coins: dict[str, Amount] = {}
    for part in filter(str.strip, text.split(",")):
        name, _, worth = (it.strip().casefold() for it in part.partition("="))
        if not name.isalpha() or not worth:
            raise ValueError(
                f'"{part[:40]}" is not a coin\'s letters and its worth, with an equals sign between'
            )
        if name in coins:
            raise ValueError(f"{name} is given twice")
        if (amount := read_amount(worth)) <= 0:
            raise ValueError(f"{name} must be worth more than 0")
        coins[name] = amount
    if not coins:
        raise ValueError("it names no coin")
    return Coins(tuple(sorted(map(Coin._make, coins.items()), key=lambda it: -it.worth)))


def _signed(value: object) -> str:
    return str(value).strip().replace("−", "-")


def _checked(amount: Decimal) -> Amount:
    if amount.copy_abs() > limits.NUMBER:
        raise ValueError(_TOO_LARGE)
    return exact(amount)
