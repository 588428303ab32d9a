"""The two small notations of a definition. Both are read with patterns, and never evaluated.

An amount is a number, or a sum such as `1 + skill - 2 * heat`. A wording is text with names in
braces, such as `{who} owes {faction}`. A name is an option of the action, or else a stat.
"""

import re
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, ConfigDict, Field, PlainValidator, ValidationInfo

from ledger import limits
from ledger.events.base import Record
from ledger.rules.fields import read_number, stat_key
from ledger.text.cleaning import clean_text
from ledger.text.names import listing, nearest, slug

SLOT = re.compile(r"\{([^{}]*)\}")
# What a choice's effects call the answer: all of it, and its first and second picks.
ANSWER = ("choice", "first", "second")
NUMERIC = ("number", "stat", "flag")
MOST_SIDES = 1000
_OFFERED = 200

_TERM = re.compile(r"\s*([+-]?)\s*(?:(\d+)\s*\*\s*)?(\w+(?:-[^\W\d]\w*)*)\s*")
_DICE = re.compile(r"(\d*)d(\d+)")


class Part(Record):
    """A piece of a definition."""

    model_config = ConfigDict(strict=True)


@dataclass
class Scope:
    """The names that a definition may use. Given as pydantic's context, it has them checked."""

    stats: Collection[str] = ()
    tables: Collection[str] = ()
    budget: str = "actions"
    # The type of each option, or None where that is itself at fault.
    options: Mapping[str, str | None] = field(default_factory=dict)
    # For each option that lists words.
    words: Mapping[str, Collection[str]] = field(default_factory=dict)
    bands: Collection[str] = ()
    in_choice: bool = False

    def stats_and(self, *names: str) -> Collection[str]:
        """Without copying the stats, of which a file may declare thousands and use as many."""
        return ChainMap(dict.fromkeys(names), self._stats)

    @cached_property
    def _stats(self) -> dict[str, None]:
        return dict.fromkeys(self.stats)

    def typed(self, *types: str) -> list[str]:
        return [name for name, kind in self.options.items() if kind is None or kind in types]


def known(name: str, names: Collection[str], what: str, hint: str = "") -> str:
    if name in names:
        return name
    if near := nearest(name, names):
        hint = f"did you mean {listing(near, 'or')}?"
    elif names and not hint:
        hint = f"choose from {listing(sorted(islice(names, _OFFERED)), 'or')}"
    raise ValueError(f'there is no {what} "{name}"' + (f"; {hint}" if hint else ""))


def _all_known(used: Iterable[str], names: Collection[str], what: str, hint: str = "") -> None:
    causes = []
    for name in dict.fromkeys(used):
        try:
            known(name, names, what, hint)
        except ValueError as error:
            causes.append(str(error))
    if causes:
        raise ValueError(". Also, ".join(causes).replace("?.", "?"))


class Term(NamedTuple):
    """`times` a name, or that many dice of `sides`, or with neither the number itself."""

    times: int
    name: str = ""
    sides: int = 0


@lru_cache(maxsize=1024)
def terms(amount: int | str) -> tuple[Term, ...]:
    text, found, at = clean_text(str(amount), limits.NAME_LENGTH).replace("−", "-"), [], 0
    while at < len(text):
        term = _TERM.match(text, at)
        if not term or (at and not term[1]):
            raise ValueError(f'"{text}" is not a number, or a sum such as "1 + skill"')
        at, times, word = term.end(), read_number(f"{term[1]}{term[2] or 1}"), term[3].lower()
        if word.isdecimal():
            found.append(Term(times * read_number(word)))
        elif dice := _DICE.fullmatch(word):
            count, sides = int(dice[1] or 1), int(dice[2])
            if term[2] or not (1 <= count <= limits.DICE and 1 <= sides <= MOST_SIDES):
                raise ValueError(
                    f"write dice as 2d6, with up to {limits.DICE} dice of up to {MOST_SIDES} sides"
                )
            found.append(Term(times * count, sides=sides))
        else:
            found.append(Term(times, stat_key(word)))
    return tuple(found)


_DECLARE = "declare it under [stats]"


def _amount(after_roll: bool) -> PlainValidator:
    def read(value: object, info: ValidationInfo) -> int | str:
        if isinstance(value, bool) or not isinstance(value, int | str):
            raise ValueError('it must be a whole number, or a sum in quotes such as "1 + skill"')
        if any(term.sides for term in terms(value)) and not after_roll:
            raise ValueError(
                "only an effect's amount may hold dice; give a number or a stat. "
                "A roll of 2d6 is dice = 2, sides = 6"
            )
        if scope := info.context:
            total = ["total"] if after_roll and scope.bands else []
            names = scope.stats_and(*scope.typed(*NUMERIC), *total)
            used = (term.name for term in terms(value) if term.name)
            _all_known(used, names, "stat or numeric option", _DECLARE)
        return value

    return PlainValidator(read)


def _wording(text: str, info: ValidationInfo) -> str:
    if scope := info.context:
        names = scope.stats_and("who", *scope.options, *(ANSWER if scope.in_choice else ()))
        _all_known(map(slug, SLOT.findall(text)), names, "option or stat")
    return text


def _stat(name: str, info: ValidationInfo) -> str:
    scope, key = info.context, stat_key(name)
    return known(key, scope.stats_and(*scope.typed("stat")), "stat", _DECLARE) if scope else key


def _sheet(name: str, info: ValidationInfo) -> str:
    scope, key = info.context, stat_key(name)
    return known(key, ["who", "party", *scope.typed("character")], "sheet") if scope else key


def named_in(attribute: str, what: str) -> AfterValidator:
    """For a key that must be among the scope's `options`, `bands` or `tables`."""

    def read(name: str, info: ValidationInfo) -> str:
        key = stat_key(name)
        return known(key, getattr(info.context, attribute), what) if info.context else key

    return AfterValidator(read)


Whole = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int | str, _amount(after_roll=False)]
# In an effect, an amount may also hold dice (`d6 + 1`), and `total`, which is the roll's.
RolledAmount = Annotated[int | str, _amount(after_roll=True)]
Wording = Annotated[str, AfterValidator(clean_text), AfterValidator(_wording)]
# A stat, or an option that names one.
StatName = Annotated[str, AfterValidator(_stat)]
# Whose sheet: `who`, `party`, or an option that names a character.
Sheet = Annotated[str, AfterValidator(_sheet)]
OptionName = Annotated[str, named_in("options", "option")]
