"""The holdings or the conditions on one sheet."""

from typing import TypeVar

from ledger.campaign.entity import Condition, Holding
from ledger.text.labels import bare_name, labelled
from ledger.text.names import fold

R = TypeVar("R", bound=Holding | Condition)


class Records(dict[str, R]):
    """By `record_key`. One is found by its name alone without a search of the rest."""

    # For each folded name, the keys that have borne it. Made when first asked for.
    _bearers: dict[str, set[str]] | None = None

    def __setitem__(self, key: str, record: R) -> None:
        super().__setitem__(key, record)
        if self._bearers is not None:
            _note_names(self._bearers, key, record)

    def named(self, name: str, kind: str | None = None) -> list[R]:
        return [it for it in self.known_as(name, kind) if fold(it.name) == fold(name)]

    def known_as(self, name: str, kind: str | None = None) -> list[R]:
        """With or without its label: `Ring` and `Ring (cursed)` both find a cursed ring."""
        if self._bearers is None:
            self._bearers = {}
            for key, record in self.items():
                _note_names(self._bearers, key, record)
        found = (self[key] for key in sorted(self._bearers.get(fold(name), ())) if key in self)
        return [it for it in found if kind in (None, it.kind) and fold(name) in _names(it)]


def _names(record: Holding | Condition) -> set[str]:
    if not record.note and not record.name.endswith(")"):
        return {fold(record.name)}
    bare = bare_name(record.name, record.note)
    return {fold(record.name), fold(bare), fold(labelled(bare, record.note))}


def _note_names(bearers: dict[str, set[str]], key: str, record: Holding | Condition) -> None:
    for name in _names(record):
        bearers.setdefault(name, set()).add(key)
