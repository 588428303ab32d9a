"""Reading an expression into a tree. Nothing in one is ever run as Python.

    expression = either ["if" either "else" expression]
    either     = both {"or" both}
    both       = negation {"and" negation}
    negation   = "not" negation | sum [comparison sum]
    sum        = product {("+" | "-") product}
    product    = signed {("*" | "/" | "%") signed}
    signed     = ("+" | "-") signed | number [coin] | dice | 'text' | name {"." name}
                 | name "(" [expression {"," expression}] ")" | "(" expression ")"

A name may hold hyphens, so `a-b` is one name and `a - b` a difference. The words above are special
only where they could be no name, so a stat may be called `or`.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ledger import limits
from ledger.text.amounts import read_amount
from ledger.text.names import slug

LONGEST, DEEPEST, MOST_SIDES = 1000, 30, 1000
ROUNDINGS = ("floor", "ceil", "round")

_TOKEN = re.compile(
    r"""\s*(?:(?P<number>\d+\.\d+|\d+(?!\w|-[^\W\d]))|(?P<word>\w+(?:-[^\W\d]\w*)*)"""
    r"""|(?P<text>'[^']*'|"[^"]*")|(?P<sign>[<>=!]=|[-+*/%()<>=,.]))"""
)
_DICE = re.compile(r"(\d*)d(\d+)")
_SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "/", "‘": "'", "’": "'"})
_COMPARISONS = ("<", "<=", ">", ">=", "==", "=", "!=")
_JOINERS = ("and", "or", "if", "else")


class Node(NamedTuple):
    # number, coins, text, dice, name, call, or an operator. "negative" and "not" take one part.
    kind: str
    # Where it starts in the expression.
    at: int
    # A call's function, a coin, a text, or a name with its dots.
    word: str = ""
    # A number, or the sides of dice.
    number: Fraction = Fraction()
    parts: tuple["Node", ...] = ()


class Mistake(ValueError):
    def __init__(self, text: str, at: int, cause: str) -> None:
        end = "" if cause.endswith("?") else ","
        place = "at its end" if at >= len(text.rstrip()) else f"at character {at + 1}"
        shown = text if len(text) <= 60 else f"…{text[max(at - 25, 0) : at + 25]}…"
        super().__init__(f'in "{shown}", {place}: {cause}{end}'.removesuffix(","))


class _Token(NamedTuple):
    kind: str
    text: str
    at: int


@lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    if len(text) > LONGEST:
        raise ValueError(f"it has {len(text):,} characters, and the limit is {LONGEST:,}")
    parser = _Parser(text)
    tree = parser.expression()
    if parser.next.kind != "end":
        raise parser.mistake(f'"{parser.next.text}" needs a sign before it, such as + or *')
    _check_divisions(text, tree)
    return tree


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.parts)


def addends(node: Node) -> list[tuple[int, Node]]:
    """The terms of a sum, each with its sign."""
    if node.kind != "sum":
        return [(1, node)]
    return [(-1, it.parts[0]) if it.kind == "negative" else (1, it) for it in node.parts]


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.depth = text, 0
        self.tokens = list(self._tokens(text.translate(_SIGNS)))[::-1]

    @property
    def next(self) -> _Token:
        return self.tokens[-1]

    def mistake(self, cause: str) -> Mistake:
        return Mistake(self.text, self.next.at, cause)

    def take(self, *texts: str) -> _Token | None:
        return self.tokens.pop() if self.next.text.lower() in texts else None

    def expect(self, text: str) -> None:
        if not self.take(text):
            raise self.mistake(f'"{text}" is missing')

    def expression(self) -> Node:
        self._deeper()
        value = self._joined("or")
        if self.take("if"):
            test = self._joined("or")
            self.expect("else")
            value = Node("if", value.at, parts=(value, test, self.expression()))
        self.depth -= 1
        return value

    def _deeper(self) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.mistake(f"it nests past the limit of {DEEPEST} levels")

    def _joined(self, word: str) -> Node:
        parts = [self._joined("and") if word == "or" else self._negation()]
        while self.take(word):
            parts.append(self._joined("and") if word == "or" else self._negation())
        return parts[0] if len(parts) == 1 else Node(word, parts[0].at, parts=tuple(parts))

    def _negation(self) -> Node:
        after = self.tokens[-2:][0]
        starts = after.kind in ("number", "word", "text") or after.text == "("
        if starts and after.text not in _JOINERS and (token := self.take("not")):
            self._deeper()
            node = Node("not", token.at, parts=(self._negation(),))
            self.depth -= 1
            return node
        left = self._sum()
        if not (token := self.take(*_COMPARISONS)):
            return left
        node = Node("==" if token.text == "=" else token.text, left.at, parts=(left, self._sum()))
        if self.next.text in _COMPARISONS:
            raise self.mistake('join two comparisons with "and"')
        return node

    def _sum(self) -> Node:
        parts = [self._product()]
        while token := self.take("+", "-"):
            term = self._product()
            parts.append(term if token.text == "+" else Node("negative", token.at, parts=(term,)))
        return parts[0] if len(parts) == 1 else Node("sum", parts[0].at, parts=tuple(parts))

    def _product(self) -> Node:
        node, depth = self._signed(), self.depth
        while token := self.take("*", "/", "%"):
            self._deeper()
            node = Node(token.text, token.at, parts=(node, self._signed()))
        self.depth = depth
        return node

    def _signed(self) -> Node:
        negative, at = False, self.next.at
        while token := self.take("+", "-"):
            negative ^= token.text == "-"
        return Node("negative", at, parts=(self._atom(),)) if negative else self._atom()

    def _atom(self) -> Node:
        kind, text, at = self.next
        if self.take("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if kind in ("end", "sign"):
            raise self.mistake("a number or a name is missing")
        self.tokens.pop()
        if kind == "text":
            return Node("text", at, text[1:-1])
        if kind == "number":
            return self._number(text, at)
        if dice := _DICE.fullmatch(text.lower()):
            return self._dice(dice, at)
        if self.take("("):
            return Node("call", at, slug(text), parts=self._arguments())
        path = [text]
        while self.take("."):
            if self.next.kind != "word":
                raise self.mistake("a name is missing after the dot")
            path.append(self.tokens.pop().text)
        return Node("name", at, ".".join(map(slug, path)))

    def _number(self, text: str, at: int) -> Node:
        try:
            number = Fraction(read_amount(text))
        except ValueError as error:
            raise Mistake(self.text, at, str(error)) from None
        if self.next.kind == "word" and self.next.text.lower() not in _JOINERS:
            return Node("coins", at, self.tokens.pop().text.casefold(), number)
        return Node("number", at, number=number)

    def _dice(self, dice: re.Match[str], at: int) -> Node:
        count, sides = int(dice[1] or 1), int(dice[2])
        if not (1 <= count <= limits.DICE and 1 <= sides <= MOST_SIDES):
            cause = f"write dice as 2d6, with up to {limits.DICE} dice of up to {MOST_SIDES} sides"
            raise Mistake(self.text, at, cause)
        numbers = (Node("number", at, number=Fraction(it)) for it in (count, sides))
        return Node("call", at, "dice", parts=tuple(numbers))

    def _arguments(self) -> tuple[Node, ...]:
        if self.take(")"):
            return ()
        found = [self.expression()]
        while self.take(","):
            found.append(self.expression())
        self.expect(")")
        return tuple(found)

    def _tokens(self, text: str) -> Iterator[_Token]:
        at = 0
        while found := _TOKEN.match(text, at):
            kind, at = found.lastgroup or "", found.end()
            yield _Token(kind, found[kind], found.start(kind))
        if rest := text[at:].lstrip():
            cause = (
                "this quote is never closed" if rest[0] in "'\"" else f'"{rest[0]}" has no meaning'
            )
            raise Mistake(self.text, len(text) - len(rest), cause)
        yield _Token("end", "", len(text))


def _check_divisions(text: str, node: Node) -> None:
    """A half or a tenth is exact in decimals. Any other division has to say how it is rounded."""
    if node.kind == "call" and node.word in ROUNDINGS:
        return
    if node.kind == "/":
        divisor = node.parts[1]
        if divisor.kind != "number" or not divisor.number or 10**4 % divisor.number:
            raise Mistake(text, node.at, "say how this is rounded: floor(…), ceil(…) or round(…)")
    for part in node.parts:
        _check_divisions(text, part)
