"""Typed access to what a game remembers, and to the data that it keeps on holdings."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Generic, TypeVar, cast, overload

from ledger.campaign.entity import Entity, Memo

T = TypeVar("T")
D = TypeVar("D")


class Slot(Generic[T]):
    """One thing that a game remembers about an entity, such as `Slot("out", CriticalFailure)`.

    It is stored as JSON, so a key is never renamed and its type only grows more permissive.
    """

    def __init__(self, key: str, kind: type[T]) -> None:
        self.key, self.kind = key, kind

    @overload
    def of(self, entity: Entity) -> T | None: ...
    @overload
    def of(self, entity: Entity, default: D) -> T | D: ...
    def of(self, entity: Entity, default: object = None) -> object:
        memo = self.memo(entity)
        return default if memo is None else typed(self.kind, memo.value)

    def memo(self, entity: Entity) -> Memo | None:
        """It carries the secrecy of the entry that left it, for `Play.aside` and its kin."""
        return entity.memory.get(self.key)


class Slots(Generic[T]):
    """A slot for each of many subjects: `Slots("ceiling:", int)[faction.id]`."""

    def __init__(self, prefix: str, kind: type[T]) -> None:
        self.prefix, self.kind = prefix, kind

    def __getitem__(self, subject: str) -> Slot[T]:
        return Slot(self.prefix + subject, self.kind)

    def each(self, entity: Entity) -> Iterator[tuple[T, Memo]]:
        """In the order of their subjects."""
        for key in sorted(it for it in entity.memory if it.startswith(self.prefix)):
            yield typed(self.kind, entity.memory[key].value), entity.memory[key]


def typed(kind: type[T], stored: object) -> T:
    """A stored JSON value as its type: a plain value, a NamedTuple or a pydantic model."""
    return cast(T, _reader(cast(Any, kind))(stored))


@cache
def _reader(kind: Any) -> Callable[[Any], object]:
    # Building a validator for every slot would cost each command more than all its reads.
    if hasattr(kind, "_fields"):
        return lambda stored: kind(*stored)
    read: Callable[[Any], object] = getattr(kind, "model_validate", kind)
    return read
