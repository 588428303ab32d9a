"""Dataclasses for the modules that routine commands load.

`dataclass` compiles up to six methods for each class at each start, which came to an eighth of a
routine command. These compile only `__init__`, and share the rest.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(field_specifiers=(field,))
def mutable(cls: type[T]) -> type[T]:
    return _dataclass(cls, hashable=False)


@dataclass_transform(field_specifiers=(field,), kw_only_default=True)
def keyworded(cls: type[T]) -> type[T]:
    return _dataclass(cls, hashable=False, kw_only=True)


@dataclass_transform(field_specifiers=(field,), frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    """Hashable. It is mypy that keeps its fields from being changed."""
    return _dataclass(cls, hashable=True)


def _dataclass(made: type[T], hashable: bool, kw_only: bool = False) -> type[T]:
    cls: Any = made
    # Without a docstring, `dataclass` works one out from the signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
    dataclass(cls, eq=False, repr=False, kw_only=kw_only)
    values = attrgetter("__class__", *(it.name for it in fields(cls)))
    cls.__eq__ = lambda one, other: (
        values(one) == values(other) if type(one) is type(other) else NotImplemented
    )
    cls.__hash__ = (lambda one: hash(values(one))) if hashable else None
    cls.__repr__ = _spell
    return made


def _spell(one: Any) -> str:
    shown = (f"{it.name}={getattr(one, it.name)!r}" for it in fields(one) if it.repr)
    return f"{type(one).__qualname__}({', '.join(shown)})"
