"""Starting a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from commands.service.actor import Actor
from commands.service.base import UseCases
from commands.service.receipts import EntryReport, entry_report
from ledger.events.entry import Stamp
from ledger.ledger import Ledger


class _Rehearsed(Exception):
    """Ends a founding as a failure would, so that nothing is kept."""


class Founding(UseCases):
    @classmethod
    @contextmanager
    def founding(
        cls, location: str | Path, actor: Actor, *, dry_run: bool = False
    ) -> Iterator[Self]:
        """A service that awaits its `init`. The campaign comes to exist if the block succeeds."""
        with suppress(_Rehearsed), Ledger.founding(location) as ledger:
            yield cls(ledger, actor)
            if dry_run:
                raise _Rehearsed

    def init(self, name: str, game: str, stamp: Stamp | None = None) -> EntryReport:
        """Writes the first entry. It is never secret, as all others stem from it."""
        self._require_gm("start a campaign")
        stamp = stamp or Stamp(by=self.actor.name)
        public = stamp.model_copy(update={"secret": False, "seen_by": ()})
        receipt = self.ledger.decide("init", {"name": name, "game": game}, public)
        return entry_report(self.ledger, receipt)
