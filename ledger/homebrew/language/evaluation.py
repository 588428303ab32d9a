"""Working an expression out. The arithmetic is exact, and it never fails: a rule may be past its
roll by now. Dividing by 0 gives 0, and a text counts as 1 unless it is empty."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from ledger import limits
from ledger.campaign import Entity
from ledger.homebrew.language.work import Work
from ledger.text.amounts import PLACES, Amount, exact
from ledger.text.names import slug
from ledger.text.syntax import Node, parse

# A list comes of several characters: `helpers.tinker`. Truth is 1 or 0.
Value = Fraction | str | Entity | tuple["Value", ...]
Expression = int | float | str

ZERO, ONE = Fraction(), Fraction(1)
# Between two roundings, nothing needs finer parts than this.
_FINEST = 10**24
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Rung(Fraction):
    """The value of a stat whose values have names. It equals its word too."""

    word = ""


def flat(values: Iterable[Value]) -> Iterator[Value]:
    for value in values:
        yield from flat(value) if isinstance(value, tuple) else [value]


def number(value: Value) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if isinstance(value, tuple):
        return _bounded(sum(map(number, value), ZERO))
    if isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 13:
        return Fraction(int(value))
    return Fraction(bool(value))


def amount(value: Value) -> Amount:
    """Rounded down to the decimals that a stat can hold."""
    return exact(Decimal(floor(number(value) * 10**PLACES)).scaleb(-PLACES))


def text(value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(text, value))
    if isinstance(value, Entity):
        return value.name
    if isinstance(value, Rung):
        return value.word
    return value if isinstance(value, str) else str(amount(value))


def _rounded(value: Value, places: Value = ZERO) -> Fraction:
    """A half goes up."""
    scale = 10 ** max(min(floor(number(places)), PLACES), 0)
    return Fraction(floor(number(value) * scale + Fraction(1, 2)), scale)


# By name: the fewest and the most arguments, and the function.
ARITHMETIC: dict[str, tuple[int, int, Callable[..., Value]]] = {
    "min": (1, 99, lambda *all: min(map(number, flat(all)), default=ZERO)),
    "max": (1, 99, lambda *all: max(map(number, flat(all)), default=ZERO)),
    "sum": (1, 99, lambda *all: number(all)),
    "count": (1, 99, lambda *all: Fraction(sum(bool(number(it)) for it in flat(all)))),
    "abs": (1, 1, lambda it: abs(number(it))),
    "floor": (1, 1, lambda it: Fraction(floor(number(it)))),
    "ceil": (1, 1, lambda it: Fraction(ceil(number(it)))),
    "round": (1, 2, _rounded),
}


class Evaluator(ABC):
    """A subclass says what names and the other functions mean."""

    def __init__(self) -> None:
        self.work = Work.current()

    @abstractmethod
    def named(self, path: str) -> Value: ...

    @abstractmethod
    def called(self, function: str, arguments: list[Value]) -> Value: ...

    @abstractmethod
    def worded(self, wording: str) -> str: ...

    @abstractmethod
    def worth(self, coin: str) -> Fraction: ...

    def value(self, expression: Expression) -> Value:
        if isinstance(expression, int):
            return Fraction(expression)
        return self.of(parse(str(expression)))

    def of(self, node: Node) -> Value:
        if not self.work.step() and node.parts:
            return ZERO
        self.work.depth += 1
        try:
            return self._of(node)
        finally:
            self.work.depth -= 1

    def _of(self, node: Node) -> Value:
        parts = node.parts
        match node.kind:
            case "number":
                return node.number
            case "coins":
                return _bounded(node.number * self.worth(node.word))
            case "text":
                return self.worded(node.word)
            case "name":
                return self.named(node.word)
            case "call":
                arguments = [self.of(it) for it in parts]
                if node.word in ARITHMETIC:
                    return ARITHMETIC[node.word][2](*arguments)
                return self.called(node.word, arguments)
            case "if":
                return self.of(parts[0] if self._holds(parts[1]) else parts[2])
            case "and" | "or":
                return Fraction((all if node.kind == "and" else any)(map(self._holds, parts)))
            case "not":
                return Fraction(not self._holds(parts[0]))
            case "negative":
                return -number(self.of(parts[0]))
            case "sum":
                return number(tuple(map(self.of, parts)))
        return _between(node.kind, self.of(parts[0]), self.of(parts[1]))

    def _holds(self, node: Node) -> bool:
        return bool(number(self.of(node)))


def _between(sign: str, left: Value, right: Value) -> Fraction:
    if sign in ("==", "!="):
        if isinstance(left, tuple) and isinstance(right, str) and str in map(type, left):
            # A list of words equals each of them.
            return Fraction(any(_between("==", it, right) for it in flat(left)) == (sign == "=="))
        if isinstance(left, str) or isinstance(right, str):
            left, right = (it.word if isinstance(it, Rung) else it for it in (left, right))
        worded = isinstance(left, str | Entity) and isinstance(right, str | Entity)
        same = slug(text(left)) == slug(text(right)) if worded else _same_number(left, right)
        return Fraction(same == (sign == "=="))
    a, b = number(left), number(right)
    if sign in _ORDERS:
        return Fraction(_ORDERS[sign](a, b))
    if sign == "*":
        return _bounded(a * b)
    return _bounded(a / b if sign == "/" else a % b) if b else ZERO


def _same_number(left: Value, right: Value) -> bool:
    """A word equals no number but the one that it spells."""
    word = any(isinstance(it, str) and it and not it.isdecimal() for it in (left, right))
    return not word and number(left) == number(right)


def _bounded(value: Fraction) -> Fraction:
    if value.denominator > _FINEST:
        value = value.limit_denominator(_FINEST)
    return max(Fraction(-limits.NUMBER), min(value, Fraction(limits.NUMBER)))
