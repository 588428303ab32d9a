"""Typed access to what a game remembers, which is stored as JSON under a key."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from ledger.campaign import Entity, Memo
from ledger.rules import effects
from ledger.rules.play import Play

T = TypeVar("T")


@dataclass(frozen=True)
class Slot(Generic[T]):
    """One key of an entity's memory, and the type of what it holds.

    A model is stored as an object and a `NamedTuple` as a list. Old campaigns hold both the key
    and the shape, so a type may only gain fields that have defaults, a `NamedTuple` at its end.
    """

    key: str
    kind: type[T]

    def about(self, subject: str) -> "Slot[T]":
        """For what is remembered once for each of several things, such as factions."""
        return Slot(f"{self.key}:{subject}", self.kind)

    def get(self, entity: Entity) -> T | None:
        memo = self.memo(entity)
        return None if memo is None else self.read(memo)

    def read(self, memo: Memo) -> T:
        return self._adapter.validate_python(memo.value)

    def memo(self, entity: Entity) -> Memo | None:
        """It carries the value's secrecy, for `Play.aside` and `Play.draw_on`."""
        return entity.memory.get(self.key)

    def set(self, play: Play, entity: Entity, value: T | None) -> None:
        """None forgets."""
        plain = None if value is None else self._adapter.dump_python(value)
        effects.remember(play, entity, self.key, plain)

    def forget(self, play: Play, entity: Entity) -> None:
        self.set(play, entity, None)

    @property
    def _adapter(self) -> TypeAdapter[T]:
        kind: type = self.kind
        return _adapter_for(kind)


@cache
def _adapter_for(kind: type) -> TypeAdapter[Any]:
    """Built on first use, so that a command pays only for the types that it reads."""
    return TypeAdapter(kind)
