"""The holdings or the conditions on one sheet."""

from typing import TypeVar

from ledger.campaign.entity import Condition, Holding
from ledger.text.labels import bare_name, labelled
from ledger.text.names import fold
from ledger.text.plurals import plurals, same_thing

R = TypeVar("R", bound=Holding | Condition)

# Kinds whose names are someone's or something's own: Mr. William is not one of the Williams.
_PROPER = frozenset(
    {"ally", "business", "companion", "contact", "enemy", "friend", "hireling", "npc", "rival"}
)


class Records(dict[str, R]):
    """By `record_key`. One is found by its name alone without a search of the rest."""

    # For each folded name and its plurals, the keys that have borne it. Made when first asked for.
    _bearers: dict[str, set[str]] | None = None

    def __setitem__(self, key: str, record: R) -> None:
        super().__setitem__(key, record)
        if self._bearers is not None:
            _note_names(self._bearers, key, record)

    def named(self, name: str, kind: str | None = None) -> list[R]:
        """By that very name or, failing that, by its singular or plural."""
        known = self.known_as(name, kind)
        very = [it for it in known if fold(it.name) == fold(name)]
        return very or [it for it in known if _is_counted(it) and same_thing(it.name, name)]

    def known_as(self, name: str, kind: str | None = None) -> list[R]:
        """With or without its label: `Ring` and `Ring (cursed)` both find a cursed ring."""
        if self._bearers is None:
            self._bearers = {}
            for key, record in self.items():
                _note_names(self._bearers, key, record)
        keys = {key for it in (fold(name), *plurals(name)) for key in self._bearers.get(it, ())}
        found = (self[key] for key in sorted(keys) if key in self)
        return [it for it in found if kind in (None, it.kind) and _answers_to(it, name)]


def _is_counted(record: Holding | Condition) -> bool:
    return isinstance(record, Holding) and record.kind not in _PROPER


def _answers_to(record: Holding | Condition, name: str) -> bool:
    names = _names(record)
    return fold(name) in names or (
        _is_counted(record) and any(same_thing(it, name) for it in names)
    )


def _names(record: Holding | Condition) -> set[str]:
    if not record.note and not record.name.endswith(")"):
        return {fold(record.name)}
    bare = bare_name(record.name, record.note)
    return {fold(record.name), fold(bare), fold(labelled(bare, record.note))}


def _note_names(bearers: dict[str, set[str]], key: str, record: Holding | Condition) -> None:
    for name in _names(record):
        for form in (name, *plurals(name)):
            bearers.setdefault(form, set()).add(key)
