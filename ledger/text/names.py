"""Matching what people type to the names in a campaign."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import PurePath
from typing import TypeVar

from ledger.errors import BadInput
from ledger.messages.parts import own_text

T = TypeVar("T")

# Letters with a stroke have no decomposition, and phones curl apostrophes.
PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_LISTED = 8
# How many characters the suggestions for one file may compare, and how many of them are left.
_RATION = 200_000
_ration: ContextVar[int | None] = ContextVar("ration", default=None)


class NoMatch(BadInput):
    code = "not-found"


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """The form in which names are compared: no case, no accents, single spaces."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(unicodedata.normalize("NFC", bare).translate(PLAIN).split())


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """`Max HP`, `max_hp` and `max-hp` all give `max-hp`."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in fold(name).replace("'", ""))
    return "-".join("".join(kept).split())


def plain_file_name(file: str) -> str:
    """A browser numbers the downloads of one file: `signup (2).csv`."""
    return slug(re.sub(r"\s*\(\d+\)$", "", PurePath(file).stem))


def has_later_word(name: str, typed: str, whole: bool = False) -> bool:
    """Whether a word of the name, after its first, begins with what was typed, or is all of it."""
    name, wanted = fold(name), fold(typed)
    if not wanted or wanted not in name:
        return False
    return bool(re.search(rf" [^\w ]?{re.escape(wanted)}" + r"(?!\w)" * whole, name))


def match(
    typed: str, candidates: Iterable[tuple[str, T]], what: str, hint: str = "", later: bool = True
) -> T:
    """The candidate with this name, or the only one that begins with it, "the" aside. Failing
    those, and with `later`, the only one with a later word that does: Ilse for Doc Ilse."""
    named = list(candidates)
    wanted = fold(typed)
    found = [pair for pair in named if fold(pair[0]) == wanted]
    if not found and wanted:
        found = [pair for pair in named if fold(pair[0]).startswith(wanted)]
    if not found and wanted:
        found = [pair for pair in named if fold(pair[0]).startswith(f"the {wanted}")]
    if not found and later:
        found = [pair for pair in named if has_later_word(pair[0], typed)]
        found = [pair for pair in found if has_later_word(pair[0], typed, whole=True)] or found
    if len(found) == 1:
        return found[0][1]
    if found:
        raise BadInput(
            f'"{own_text(typed)}" could be {listing([name for name, _ in found], "or")}.',
            "Type more of the name.",
            "ambiguous",
            typed=typed,
            names=[name for name, _ in found[:_LISTED]],
        )
    names = [name for name, _ in named]
    if near := nearest(typed, names):
        hint = f"Did you mean {listing(near, 'or')}?"
    elif names:
        hint = f"Choose from {listing(names, 'or')}. {hint}".strip()
    raise NoMatch(f'There is no {what} "{own_text(typed)}".', hint, typed=typed, near=near)


def match_word(typed: str, words: Iterable[str], what: str, hint: str = "") -> str:
    """As `match`, for keys such as `critical-failure`."""
    return match(slug(typed) or typed, ((word, word) for word in words), what, hint)


@contextmanager
def rationed_suggestions() -> Iterator[None]:
    """For a file, each of whose slips would be held against every name. The first slips get
    their "Did you mean", and the rest go without."""
    token = _ration.set(_RATION)
    try:
        yield
    finally:
        _ration.reset(token)


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    if (left := _ration.get()) is not None and left <= 0:
        return []
    wanted = fold(typed)
    by_fold = {fold(name): name for name in names}
    if left is not None:
        _ration.set(left - len(wanted) - sum(map(len, by_fold)))
    close = get_close_matches(wanted, by_fold, n=3)
    close += [name for name in by_fold if len(wanted) > 2 and wanted in name and name not in close]
    return [by_fold[name] for name in close[:3]]


def one_slip_apart(a: str, b: str) -> bool:
    """Whether one letter added, dropped, changed or swapped turns `a` into `b`."""
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    return a != b and (a[1:] in (b, b[1:]) or a == b[1:] or swapped)


def listing(items: Iterable[object], last: str = "and") -> str:
    listed = list(items)
    if len(listed) > _LISTED:
        listed[_LISTED - 1 :] = [f"{len(listed) - _LISTED + 1} more"]
    words = [str(item) for item in listed]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    """With a full stop, unless it has an ending of its own."""
    return text if text.rstrip("\"'”’)").endswith((*".?!…。？！؟",)) else f"{text}."


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, length: int = 60) -> str:
    """On one line."""
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"
