"""Which secret entries were written for one player."""

from ledger.events.entry import NEW_AUDIENCES, seen_tag
from ledger.store.history import History
from ledger.text.names import fold


def addressed_to(history: History, player: str) -> set[int]:
    """By `seen_by`, under the amends that stand. It reads no entry but the amended ones."""
    found = set(history.tagged(seen_tag(player)))
    if amends := history.tagged(NEW_AUDIENCES):
        revision = history.revision(amends[0] - 1)
        corrections = (history.entry(it).correction for it in amends)
        for target in {said.targets[0] for said in corrections if said}:
            found.discard(target)
            if fold(player) in map(fold, revision.amended(history.entry(target)).seen_by):
                found.add(target)
    return found
