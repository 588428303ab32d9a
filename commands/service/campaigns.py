"""Starting a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from commands.service.actor import Actor
from commands.service.permissions import require_gm
from commands.service.receipts import EntryReport, entry_report
from ledger.events.entry import Stamp
from ledger.ledger import Ledger


class _Rehearsed(Exception):
    """Ends a founding as a failure would, so that nothing is kept."""


@contextmanager
def founding(location: str | Path, dry_run: bool) -> Iterator[Ledger]:
    with suppress(_Rehearsed), Ledger.founding(location) as ledger:
        yield ledger
        if dry_run:
            raise _Rehearsed


def init(
    ledger: Ledger, actor: Actor, name: str, game: str, stamp: Stamp | None = None
) -> EntryReport:
    """Writes the first entry. It is never secret, as all others stem from it."""
    require_gm(actor, "start a campaign")
    public = (stamp or Stamp(by=actor.name)).model_copy(update={"secret": False, "seen_by": ()})
    return entry_report(ledger, ledger.decide("init", {"name": name, "game": game}, public))
