"""The holdings or the conditions on one sheet."""

from typing import TypeVar

from ledger.campaign.entity import Condition, Holding
from ledger.text.names import fold

R = TypeVar("R", bound=Holding | Condition)


class Records(dict[str, R]):
    """By `record_key`. One is found by its name alone without a search of the rest."""

    # For each folded name, the keys that have borne it. Made when first asked for.
    _bearers: dict[str, set[str]] | None = None

    def __setitem__(self, key: str, record: R) -> None:
        super().__setitem__(key, record)
        if self._bearers is not None:
            self._bearers.setdefault(fold(record.name), set()).add(key)

    def named(self, name: str, kind: str | None = None) -> list[R]:
        if self._bearers is None:
            self._bearers = {}
            for key, record in self.items():
                self._bearers.setdefault(fold(record.name), set()).add(key)
        found = (self[key] for key in sorted(self._bearers.get(fold(name), ())) if key in self)
        return [it for it in found if kind in (None, it.kind)]
