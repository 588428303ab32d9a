"""What schedules and triggers did within an entry, apart from what the entry itself did."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from glob import escape

from ledger.campaign import Cell
from ledger.events import StatChanged
from ledger.text.amounts import Amount
from projections.history.changes import Shown
from projections.history.entries import Telling
from projections.view import View

Sums = dict[Cell, Amount]
_SLOT = re.compile(r"\{[^{}]*\}")


class Causes:
    """Sums them up over entries. A posting is known by the name that its reason bears."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.sums: dict[str, Sums] = defaultdict(lambda: defaultdict(int))
        names = {it.name for it in view.campaign.schedules.all()}
        self._schedules = sorted(names, key=len, reverse=True)
        self._triggers = list(_trigger_reasons(view))

    def take_from(self, told: Telling) -> tuple[list[Shown], Sums]:
        """What is left: the changes that they had no part in, and the rest of those they had."""
        rest: Sums = defaultdict(int)
        for event in told.events:
            if (
                isinstance(event, StatChanged)
                and (cause := self._cause(event.reason))
                and self.view.knows_number(event.cell)
            ):
                self.sums[cause][event.cell] += event.by
                rest[event.cell] -= event.by
        for change in told.changes:
            if change.cell in rest:
                rest[change.cell] += change.after - change.before
        return [it for it in told.changes if it.cell not in rest], rest

    def _cause(self, reason: str) -> str:
        if schedule := next((it for it in self._schedules if reason.startswith(f"{it}, ")), ""):
            return schedule
        is_trigger = reason and any(fnmatchcase(reason, it) for it in self._triggers)
        return self.view.say(reason) if is_trigger else ""


def _trigger_reasons(view: View) -> Iterator[str]:
    """As patterns, since a trigger's reason is a wording."""
    for file in view.rules.homebrew.values():
        for name, trigger in file.triggers.items():
            pieces = _SLOT.split(trigger.reason or name.replace("-", " "))
            if any(map(str.strip, pieces)):
                yield "*".join(map(escape, pieces))
