"""Dice where a number goes: `2d6+1`, `2d20kh1`, `2d6 × 10`, `3d6 sp`."""

import re
from functools import lru_cache
from typing import NamedTuple

from pydantic import Field

from ledger import limits
from ledger.dice.formula import Formula, Term
from ledger.dice.handful import Handful
from ledger.engine.decision import Decision
from ledger.engine.fields import Faces, Number
from ledger.engine.game import Stat
from ledger.text.amounts import Amount, exact
from ledger.text.syntax import Node, parse

_A_DIE = re.compile(r"(?<![a-wyz])d\d", re.IGNORECASE)
_TIMES = re.compile(r"×|(?<=[\d)])\s*x(?=\s*[\d(])")
_COIN = re.compile(r"(.*[\d)])\s*([^\W\d_]+)")
_KEPT = re.compile(r"(\d*d\d+)k([hl])(\d*)")
_HOW = "write dice as 2d6+1, 2d20kh1 or 2d6*10"


class RolledForAmount(Decision):
    """A decision whose rolls have totals, and no results."""

    dice: Faces | None = Field(None, description="Faces rolled at the table, such as 4,6,2.")
    total: Number | None = Field(None, description="A total worked out at the table.")


class DiceAmount(NamedTuple):
    # As it is stored, and can be typed again.
    text: str
    formula: Formula
    coin: str = ""
    # -1 if it takes away, so that the table's total for `-2d6` is 7 and not -7.
    sign: int = 1

    def worth(self, stat: Stat, total: int) -> Amount:
        """Raises ValueError if the stat has no such coin."""
        if not self.coin:
            return self.sign * total
        if not stat.coins or self.coin not in dict(stat.coins.coins):
            raise ValueError(f'"{self.coin}" is not one of its coins')
        return exact(self.sign * total * dict(stat.coins.coins)[self.coin])

    def __str__(self) -> str:
        dice = self.formula.describe()
        if len(self.formula.terms) > 1 or self.formula.plus:
            dice = f"({dice})"
        return f"{'+' if self.sign > 0 else '-'}{dice} {self.coin}".strip()


def has_dice(typed: object) -> bool:
    return isinstance(typed, str) and bool(_A_DIE.search(typed))


@lru_cache(maxsize=256)
def read_dice_amount(typed: str) -> DiceAmount:
    """Raises ValueError, with the cause."""
    text, coin = _tidied(typed), ""
    if (found := _COIN.fullmatch(text)) and found[2] not in ("kh", "kl"):
        text, coin = found[1], found[2]
    formula = read_formula(text)
    sign = -1 if all(it.times < 0 for it in formula.terms) else 1
    text = "+" * (text[0] not in "+-") + "".join(text.split())
    return DiceAmount(f"{text} {coin}".strip(), formula * sign, coin, sign)


def read_formula(typed: str) -> Formula:
    """Raises ValueError, with the cause."""
    # In homebrew a hyphen can be part of a name.
    formula = _formula(parse(re.sub(r"(?<=\w)-", " - ", _tidied(typed))))
    if not formula.terms:
        raise ValueError(f"it has no dice; {_HOW}")
    if not all(it.times for it in formula.terms):
        raise ValueError("dice times 0 come to nothing")
    if len(formula.sides) > limits.DICE:
        raise ValueError(f"it has {len(formula.sides):,} dice, and the limit is {limits.DICE}")
    if max(map(abs, formula.span)) > limits.NUMBER:
        raise ValueError("it could come to more than the limit of 10^12")
    return formula


def _tidied(typed: str) -> str:
    if len(typed) > limits.NAME_LENGTH:
        raise ValueError(f"it is longer than the limit of {limits.NAME_LENGTH} characters")
    return _TIMES.sub("*", typed.strip().casefold().replace("−", "-"))


def _formula(node: Node) -> Formula:
    if node.kind == "number" and node.number.denominator == 1:
        return Formula(plus=int(node.number))
    if node.kind == "negative":
        return _formula(node.parts[0]) * -1
    if node.kind == "sum":
        return sum(map(_formula, node.parts), Formula())
    if node.kind == "*":
        number, other = sorted(map(_formula, node.parts), key=lambda it: len(it.terms))
        if not number.terms:
            return other * number.plus
    # The parser makes `2d6` a call whose numbers start where it does, and has checked those.
    if node.word == "dice" and node.parts and node.parts[0].at == node.at:
        count, sides = (int(it.number) for it in node.parts)
        return Formula((Term(Handful((sides,) * count, count, ()), 1),))
    if node.kind == "name" and (kept := _KEPT.fullmatch(node.word)):
        dice, keep = read_formula(kept[1]).sides, int(kept[3] or 1)
        if not 1 <= keep <= len(dice):
            raise ValueError(f"of {kept[1]}, from 1 to {len(dice)} can be kept")
        return Formula((Term(Handful(dice, keep if kept[2] == "h" else -keep, ()), 1),))
    raise ValueError(f"dice can be added, taken away and multiplied by whole numbers; {_HOW}")
