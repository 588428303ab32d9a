"""The results of reading history. Some keep their view, to spell out the names in their JSON."""

from collections.abc import Iterator
from dataclasses import dataclass

from projections.history.audit import Audit
from projections.history.changes import Shown
from projections.history.entries import Telling
from projections.history.replay import Account
from projections.view import View


class Tellings:
    """Entries that are read as they are asked for: go through them once, before closing."""

    def __init__(self, view: View, entries: Iterator[Telling], whole: bool = False) -> None:
        self._view, self._entries, self._whole = view, entries, whole

    def __iter__(self) -> Iterator[Telling]:
        return self._entries

    def as_json(self) -> Iterator[object]:
        return (it.as_json(self._view, self._whole) for it in self._entries)


class FullEntry(Account):
    def __init__(self, view: View, account: Account) -> None:
        super().__init__(**vars(account))
        self._view = view

    def as_json(self) -> dict[str, object]:
        return {
            **self.telling.as_json(self._view, whole=True),
            "fields": self.fields,
            "original": self.original and self.original.as_json(self._view, whole=True),
            "related": [it.as_json(self._view) for it in self.related],
        }


class Findings(Audit):
    def __init__(self, view: View, audit: Audit) -> None:
        super().__init__(**vars(audit))
        self._view = view

    def as_json(self) -> dict[str, object]:
        return {
            "overrides": Tellings(self._view, iter(self.overrides)),
            "adjustments": Tellings(self._view, iter(self.adjustments)),
            "corrections": Tellings(self._view, iter(self.corrections)),
            "ghostwritten": Tellings(self._view, iter(self.ghostwritten)),
            "rerolls": self.rerolls,
            "players": self.players,
            "faces": [vars(it) | {"mean": it.mean} for it in self.faces],
        }


@dataclass(frozen=True)
class Difference:
    # The entries after which the two states stood.
    old: int
    new: int
    changes: list[Shown]

    def as_json(self) -> dict[str, object]:
        return {"from": self.old, "to": self.new, "changes": self.changes}
