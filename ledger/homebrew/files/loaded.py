"""A file that has been checked and stored. Its parts are read only as they are asked for."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from ledger import limits
from ledger.engine.game import Game, P, Stat
from ledger.homebrew.files.declarations import DeclaredStat, Frame, Setting, StandingBounds, Trigger
from ledger.homebrew.files.notices import Notice
from ledger.homebrew.files.templates import filled_in, section
from ledger.homebrew.language import Action, Effect, RandomTable
from ledger.homebrew.language.evaluation import amount, number
from ledger.homebrew.language.model import Addition
from ledger.homebrew.language.names import Names
from ledger.homebrew.language.scene import Book
from ledger.text.amounts import read_coins
from ledger.text.cleaning import clean_text
from ledger.text.names import slug

T = TypeVar("T")

_COUNTED = re.compile(r"""used\(\s*\\?['"]([^'"\\]*)""")
_ASKED = re.compile(r"""given\(\s*\\?['"]([^'"\\]*)""")
_SOUGHT = re.compile(r"""(?:has\(|holding *=|take *=) *\\?(['"])([^\n]{1,200}?)\\?\1""")


class Section(Mapping[str, T], Generic[T]):
    def __init__(self, raw: Mapping[str, object], read: Callable[[Any], T]) -> None:
        self.raw, self._read = {slug(key): it for key, it in raw.items()}, read
        self._done: dict[str, T] = {}

    def __getitem__(self, key: str) -> T:
        if key not in self._done:
            self._done[key] = self._read(self.raw[key])
        return self._done[key]

    def __contains__(self, key: object) -> bool:
        return key in self.raw

    def __iter__(self) -> Iterator[str]:
        return iter(self.raw)

    def __len__(self) -> int:
        return len(self.raw)


class Loaded:
    def __init__(self, text: str) -> None:
        self.text = text
        self._raw = raw = tomllib.loads(text)
        self._written: Section[dict[str, Any]] = self._section("actions", dict)
        self.game = Frame.model_validate(raw["game"]) if "game" in raw else None
        self.standing = (
            StandingBounds.model_validate(raw["standing"]) if "standing" in raw else None
        )
        self.settings = self._section("settings", Setting.model_validate)
        self.stats = self._section("stats", DeclaredStat.model_validate)
        self.tables = self._section("tables", RandomTable.model_validate)
        self.triggers = self._section("triggers", Trigger.model_validate)
        self.notices = self._section("notices", Notice.model_validate)
        self._templates = self._section("templates", dict).raw
        self.actions = self._section("actions", lambda it: Action.model_validate(self._whole(it)))
        self.extend = self._section("extend", lambda it: Addition.model_validate(self._whole(it)))

    def replaces(self, action: str) -> bool:
        return bool(self._written[action].get("replaces"))

    def help_of(self, action: str) -> str:
        """Without reading the rest of the action."""
        return clean_text(str(self._field(action, "help")))

    def is_gms(self, action: str) -> bool:
        by = self._field(action, "by") or "character"
        return bool(self._field(action, "gm_only")) or by != "character"

    def may_tick(self, action: str) -> bool:
        """Whether a clock may be among its effects, without reading them."""
        written = repr(self._whole(self._written[action]))
        return "'clock':" in written or ("'do':" in written and "clock" in self.text)

    def declared_stats(self, names: Names) -> Iterator[Stat]:
        says_what_passes = any(it.changes_hands for it in self.stats.values())
        says_what_rolls = any(it.rating for it in self.stats.values())
        offered = set() if says_what_rolls else self._offered()
        # A group stands for its stored stats, and for its derived ones only if it has no other.
        with_stored = {it.group for it in self.stats.values() if it.derived is None}
        for key, declared in self.stats.items():
            stat = declared.as_stat(key, names.fixed)
            left_out = stat.derived and stat.group in with_stored
            in_group = slug(stat.group) in offered and not left_out
            if declared.rating is None and (key in offered or in_group):
                stat = replace(stat, rating=True)
            if declared.changes_hands is None and says_what_passes:
                stat = replace(stat, changes_hands=False)
            yield stat

    def _offered(self) -> set[str]:
        """The stats and groups in any option's `among`."""
        written = (*self._written.values(), *self._templates.values(), *self.extend.raw.values())
        return {
            slug(name)
            for terms in written
            for option in section(terms, "options").values()
            if isinstance(option, dict)
            for name in option.get("among", ())
        }

    def over(self, game: Game[P], names: Names, stats: Iterable[Stat]) -> Game[P]:
        """The game with this file's stats and budget, as if it had declared them itself."""
        game = copy(game)
        for each in stats:
            stat, declared = (each,), self.stats[each.key]
            game.known_stats += stat
            game.stats += stat * ("character" in declared.on)
            game.party_stats += stat * ("party" in declared.on)
            game.faction_stats += stat * ("faction" in declared.on)
        if self.standing:
            game.standing_bounds = self.standing.least, self.standing.most
        if frame := self.game:
            days, actions = (
                int(number(names.value(it or 0))) for it in (frame.days, frame.actions)
            )
            game.period_days = min(max(days, 0), limits.STEP_DAYS)
            game.period_actions = max(actions, 1)
            game.title, game.budget = frame.title or game.title, "days" if frame.days else "actions"
            game.blurb, game.credit = frame.blurb or game.blurb, frame.credit or game.credit
            game.lasting += tuple(frame.lasting)
            game.full_worth += tuple(frame.full_worth)
            if frame.sale_share is not None:
                game.sale_share = str(amount(Fraction(str(frame.sale_share))))
        return game

    def _field(self, action: str, name: str) -> object:
        whole = self._whole(self._written[action])
        return whole.get(name) if isinstance(whole, dict) else None

    def written(self, action: str) -> list[object]:
        """An action and what this file adds to it, as TOML gave them, with their templates."""
        return [self._whole(it[action]) for it in (self._written, self.extend.raw) if action in it]

    def meanings(self, name: str) -> list[object]:
        """As `written`, for whatever else an action can set off by this name."""
        found = [it.get(name) for it in self._shared]
        stat = self.stats.raw.get(name)
        return found + [stat.get(it) for it in ("derived", "full") if isinstance(stat, dict)]

    @cached_property
    def _shared(self) -> list[Mapping[str, object]]:
        return [self._section(name, dict).raw for name in ("values", "effects", "tables")]

    @cached_property
    def book(self) -> Book:
        coins = next((it.coins for it in self.stats.values() if it.coins), None)
        return Book(
            values=self._section("values", lambda it: it),
            lookups=self._section("lookups", dict),
            coins=read_coins(coins) if coins else None,
            tables=self.tables,
            routines=self._section("effects", lambda it: _effects().validate_python(it)),
            tracks={key: it for key, it in self.stats.items() if it.is_watched},
            counted={slug(it) for it in _COUNTED.findall(self.text)},
            asked={slug(it) for it in _ASKED.findall(self.text)},
            sought={wording for _, wording in _SOUGHT.findall(self.text)},
        )

    def _whole(self, action: object) -> object:
        return filled_in(action, self._templates)

    def _section(self, name: str, read: Callable[[Any], T]) -> Section[T]:
        return Section(section(self._raw, name), read)


@cache
def _effects() -> TypeAdapter[list[Effect]]:
    return TypeAdapter(list[Effect])


@lru_cache(maxsize=32)
def load(text: str) -> Loaded:
    return Loaded(text)
