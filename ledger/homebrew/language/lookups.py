"""Look-up tables, by one key or two."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf

from ledger.homebrew.language.evaluation import Value, number, text
from ledger.text.names import slug

# By a key as the file has it: a result, or with two keys another such table.
Rows = dict[str, object]

OTHERWISE = "else"
_NUMBER = r"-?\d{1,13}(?:\.\d{1,4})?"
_RANGE = re.compile(rf"({_NUMBER})(?:\s*(?:\.\.|-|–|to)\s*({_NUMBER})|\s*(\+)|\s*(-|or less))?")


@lru_cache(maxsize=4096)
def span_of(key: str) -> tuple[Fraction | float, Fraction | float] | None:
    """`3`, `1-4`, `17+` and `0 or less` are numbers. Any other key is a word."""
    if not (found := _RANGE.fullmatch(key.strip())):
        return None
    first = Fraction(found[1])
    return -inf if found[4] else first, inf if found[3] else Fraction(found[2] or first)


def look_up(rows: object, keys: Sequence[Value]) -> object:
    """0 where no row fits."""
    for key in keys:
        if not isinstance(rows, dict):
            return 0
        word = text(key)
        figure = number(key) if isinstance(key, Fraction) or word.isdecimal() else None
        rows = rows.get(next((it for it in rows if _fits(it, word, figure)), OTHERWISE), 0)
    return 0 if isinstance(rows, dict) else rows


def check_rows(rows: Rows) -> int:
    """Returns how many keys it takes."""
    spans = sorted((span, key) for key in rows if (span := span_of(key)))
    for (span, key), (before, other) in zip(spans, [((inf, -inf), ""), *spans], strict=False):
        if span[0] > span[1]:
            raise ValueError(f"the range {key} runs backwards")
        if other and span[0] <= before[1]:
            raise ValueError(f"the rows {other} and {key} overlap")
    depths = {1 + check_rows(it) if isinstance(it, dict) else 1 for it in rows.values()}
    if len(depths) != 1 or max(depths) > 2:
        raise ValueError("it needs rows, each a result or each a table of results by a second key")
    return depths.pop()


def _fits(row: str, word: str, figure: Fraction | None) -> bool:
    if figure is not None and (span := span_of(row)):
        return span[0] <= figure <= span[1]
    return slug(row) == slug(word)
