"""A file that has been checked and stored. Its parts are read only as they are asked for."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from ledger.actions import Action, Effect, RandomTable
from ledger.actions.model import Addition
from ledger.actions.scene import Book
from ledger.homebrew.declarations import Bounds, DeclaredStat, Frame, Setting, Trigger
from ledger.homebrew.pack import section
from ledger.homebrew.templates import filled_in
from ledger.text.amounts import read_coins
from ledger.text.names import slug

T = TypeVar("T")

_COUNTED = re.compile(r"""used\(\s*\\?['"]([^'"\\]*)""")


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
        self.text, self._raw = text, tomllib.loads(text)
        raw = self._raw
        self.game = Frame.model_validate(raw["game"]) if "game" in raw else None
        self.standing = Bounds.model_validate(raw["standing"]) if "standing" in raw else None
        self.settings = self._section("settings", Setting.model_validate)
        self.stats = self._section("stats", DeclaredStat.model_validate)
        self.tables = self._section("tables", RandomTable.model_validate)
        self.triggers = self._section("triggers", Trigger.model_validate)
        self._templates = self._section("templates", dict).raw
        self.actions = self._section("actions", lambda it: Action.model_validate(self._whole(it)))
        self.extend = self._section("extend", lambda it: Addition.model_validate(self._whole(it)))

    def replaces(self, action: str) -> bool:
        raw = self.actions.raw[action]
        return isinstance(raw, dict) and bool(raw.get("replaces"))

    def help_of(self, action: str) -> str:
        """Without reading the rest of the action."""
        whole = self._whole(self.actions.raw[action])
        return str(whole["help"]).strip() if isinstance(whole, dict) else ""

    @cached_property
    def book(self) -> Book:
        coins = next((it.coins for it in self.stats.values() if it.coins), None)
        return Book(
            values=self._section("values", lambda it: it),
            lookups=self._section("lookups", dict),
            coins=read_coins(coins) if coins else None,
            tables=self.tables,
            routines=self._section(
                "effects", lambda it: TypeAdapter(list[Effect]).validate_python(it)
            ),
            tracks={key: it for key, it in self.stats.items() if it.size is not None},
            counted={slug(it) for it in _COUNTED.findall(self.text)},
        )

    def _whole(self, action: object) -> object:
        return filled_in(action, self._templates)

    def _section(self, name: str, read: Callable[[Any], T]) -> Section[T]:
        return Section(section(self._raw, name), read)


@lru_cache(maxsize=32)
def load(text: str) -> Loaded:
    return Loaded(text)
