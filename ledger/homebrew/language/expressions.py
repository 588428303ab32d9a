"""The types of a definition's fields, which check the names that its expressions use.

An amount is a number or an expression (syntax.py). A wording is text with names or expressions in
braces, such as `{who} owes {faction}`.
"""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from ledger import limits
from ledger.engine.fields import stat_key
from ledger.events.base import Record
from ledger.homebrew.language.evaluation import ARITHMETIC, Expression
from ledger.homebrew.language.names import COMMON, FUNCTIONS, OF_PROJECTS, SLOT, as_coins, is_plain
from ledger.text.amounts import Coins
from ledger.text.cleaning import clean_text
from ledger.text.names import counted, listing, nearest, slug
from ledger.text.syntax import Mistake, Node, parse, walk

# What a choice's effects call the answer: all of it, and its first and second picks.
ANSWER = ("choice", "first", "second")
# What effects call the roll: its total, its band, and how many bands it was shifted.
ROLLED = ("total", "band", "shifted")
NUMERIC = ("number", "amount", "stat", "flag")
_OFFERED = 200
_DECLARE = "declare it under [stats]"


class Part(Record):
    """A piece of a definition."""

    model_config = ConfigDict(strict=True)


class ReadBy:
    """Marks a field that one function reads. Unlike pydantic's own PlainValidator, it builds no
    schema for the field's type, which would be most of the time that an action takes to load.
    `shape` names what the field holds in the format's JSON Schema."""

    def __init__(self, read: Callable[[object, ValidationInfo], object], shape: str) -> None:
        self.read, self.shape = read, shape

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: object, handler: object) -> dict[str, str]:
        return {"shape": self.shape}


@dataclass
class Scope:
    """The names that a definition may use. Given as pydantic's context, it has them checked."""

    stats: Collection[str] = ()
    tables: Collection[str] = ()
    routines: Collection[str] = ()
    # The file's named values, and the house rules.
    values: Collection[str] = ()
    # For each, how many keys it takes, or 0 where it is itself at fault.
    lookups: Mapping[str, int] = field(default_factory=dict)
    coins: Coins | None = None
    budget: str = "actions"
    # The type of each option, or None where that is itself at fault or is not known here.
    options: Mapping[str, str | None] = field(default_factory=dict)
    # For each option that lists words.
    words: Mapping[str, Collection[str]] = field(default_factory=dict)
    locals: Collection[str] = ()
    # Those that shared effects set, which any action may then use.
    shared_locals: Collection[str] = ()
    bands: Collection[str] = ()
    rolls: bool = False
    in_choice: bool = False
    in_effect: bool = False

    def stats_and(self, *names: str) -> Collection[str]:
        """Without copying the stats, of which a file may declare thousands and use as many."""
        return ChainMap(dict.fromkeys(names), self._stats)

    def names_and(self, *names: str) -> Collection[str]:
        return ChainMap(dict.fromkeys([*self.locals, *names]), self._values, self._stats)

    @cached_property
    def _stats(self) -> dict[str, None]:
        return dict.fromkeys(self.stats)

    @cached_property
    def _values(self) -> dict[str, None]:
        return dict.fromkeys([*self.values, *COMMON])

    def numeric(self) -> list[str]:
        figures = (name for name, it in self.words.items() if "".join(it).isdecimal())
        return [*self.typed(*NUMERIC), *figures]

    def typed(self, *types: str) -> list[str]:
        return [name for name, kind in self.options.items() if kind is None or kind in types]


def known(name: str, names: Collection[str], what: str, hint: str = "") -> str:
    if name in names:
        return name
    if near := nearest(name, names):
        hint = f"did you mean {listing(near, 'or')}?"
    elif "-" in name and all(it in names or it.isdecimal() for it in name.split("-")):
        hint = f"for a difference, write {name.replace('-', ' - ')}"
    elif names and not hint:
        hint = f"choose from {listing(sorted(islice(names, _OFFERED)), 'or')}"
    raise ValueError(f'there is no {what} "{name}"' + (f"; {hint}" if hint else ""))


def check_expression(text: str, scope: Scope | None, may_roll: bool, numeric: bool) -> None:
    tree = parse(text)
    if not may_roll and any(it.kind == "call" and it.word == "dice" for it in walk(tree)):
        raise ValueError(
            "only an effect's amount may hold dice; give a number or a stat. "
            "A roll of 2d6 is dice = 2, sides = 6"
        )
    causes: dict[str, str] = {}
    for node, counts in _uses(tree, numeric) if scope else ():
        try:
            _check_node(node, scope or Scope(), may_roll, counts)
        except ValueError as error:
            placed = error if node is tree else Mistake(text, node.at, str(error))
            causes.setdefault(str(error), str(placed))
    if causes:
        raise ValueError(". Also, ".join(causes.values()).replace("?.", "?"))


def _uses(node: Node, counts: bool) -> Iterator[tuple[Node, bool]]:
    """Each node, and whether it is taken as a number."""
    yield node, counts
    for part in node.parts:
        yield from _uses(part, node.kind in ("sum", "negative", "*", "/", "%"))


def _check_node(node: Node, scope: Scope, after_roll: bool, counts: bool) -> None:
    if node.kind == "text":
        check_wording(node.word, scope)
    elif node.kind == "coins":
        coins = [it.name for it in scope.coins.coins] if scope.coins else []
        known(node.word, coins, "coin", "a sign such as + or * may be missing before it")
    elif node.kind == "call":
        _check_call(node, scope)
    elif node.kind == "name" and as_coins(node.word, scope.coins) is None:
        first, *rest = node.word.removeprefix("was." * scope.rolls).split(".")
        options = scope.numeric() if counts and not rest else scope.options
        rolled = ROLLED if scope.rolls and (after_roll or scope.in_effect or not counts) else ()
        names = scope.names_and(*options, *rolled, *(ANSWER if scope.in_choice else ()))
        known(first, names, "stat or numeric option" if counts else "name", _DECLARE)
        for name in rest:
            own = (*scope.typed("stat", "word"), *OF_PROJECTS, "actions-left", "days-left")
            known(name, scope.stats_and(*own), "stat", _DECLARE)


def _check_call(node: Node, scope: Scope) -> None:
    takes = {name: it[:2] for name, it in ARITHMETIC.items()} | FUNCTIONS
    if node.word in scope.lookups:
        takes = {node.word: (scope.lookups[node.word] or 1, scope.lookups[node.word] or 2)}
    elif node.word not in takes:
        known(node.word, [*scope.lookups, *takes], "function or look-up table")
    least, most = takes[node.word]
    if not least <= len(node.parts) <= most:
        wanted = counted(most, "argument") if least == most else f"{least} to {most} arguments"
        raise ValueError(f"{node.word} takes {wanted}, not {len(node.parts)}")


def check_wording(text: str, scope: Scope | None) -> None:
    causes = []
    for slot in dict.fromkeys(SLOT.findall(text)) if scope else ():
        assert scope is not None
        answer, rolled = ANSWER * scope.in_choice, ROLLED * scope.rolls
        try:
            if is_plain(slot):
                known(
                    slug(slot), scope.names_and(*scope.options, *answer, *rolled), "option or stat"
                )
            elif slug(slot) not in scope.stats_and(*scope.options):
                check_expression(slot, scope, may_roll=False, numeric=False)
        except ValueError as error:
            causes.append(str(error))
    if causes:
        raise ValueError(". Also, ".join(causes).replace("?.", "?"))


def _expression(may_roll: bool, numeric: bool = True) -> ReadBy:
    def read(value: object, info: ValidationInfo) -> Expression:
        if isinstance(value, bool) or not isinstance(value, int | float | str):
            raise ValueError('it must be a number, or an expression in quotes such as "1 + skill"')
        check_expression(clean_text(str(value)), info.context, may_roll, numeric)
        return value

    return ReadBy(read, "Expression")


def _wording(text: str, info: ValidationInfo) -> str:
    check_wording(text, info.context)
    return text


def _stat(name: str, info: ValidationInfo) -> str:
    scope, key = info.context, stat_key(name)
    if scope is None or SLOT.search(name):
        return _wording(name, info) if SLOT.search(name) else key
    return known(key, scope.stats_and(*scope.typed("stat", "word")), "stat", _DECLARE)


def _sheet(name: str, info: ValidationInfo) -> str:
    scope, key = info.context, stat_key(name)
    if scope is None:
        return key
    named = scope.typed("character", "characters", "faction")
    return known(key, ["who", "party", "everyone", *named, *scope.locals], "sheet")


def named_in(attribute: str, what: str) -> AfterValidator:
    """For a key that must be among the scope's `options`, `bands`, `tables` or `routines`."""

    def read(name: str, info: ValidationInfo) -> str:
        key = stat_key(name)
        return known(key, getattr(info.context, attribute), what) if info.context else key

    return AfterValidator(read)


Whole = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[Expression, _expression(may_roll=False)]
# In an effect, an amount may also hold dice (`d6 + 1`), and the names in ROLLED.
RolledAmount = Annotated[Expression, _expression(may_roll=True)]
# These may come to a text or a sheet too.
Formula = Annotated[Expression, _expression(may_roll=False, numeric=False)]
RolledFormula = Annotated[Expression, _expression(may_roll=True, numeric=False)]
Wording = Annotated[str, AfterValidator(clean_text), AfterValidator(_wording)]
# A stat, an option that names one, or a wording that spells one: `{track}-xp`.
StatName = Annotated[str, AfterValidator(_stat)]
# Whose sheet: `who`, `party`, `everyone`, or an option that names characters or a faction.
Sheet = Annotated[str, AfterValidator(_sheet)]
OptionName = Annotated[str, named_in("options", "option")]
