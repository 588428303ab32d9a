"""Checking that a campaign is whole, unedited, and at one with its caches."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.errors import Refused
from ledger.events.entry import Entry
from ledger.integrity.seal import Seal
from ledger.store.history import History, apply_entry
from ledger.store.index import lent_tags, own_tags
from ledger.store.mapper import SALVAGE, TOPICS, is_intact, stated_hash
from ledger.store.revision import Revision
from ledger.store.snapshots import TOPIC as SNAPSHOT_TOPIC

_MERGE = "If another copy passes this check, `downtime merge THAT_COPY` brings its entries in."
_REBUILD = "History itself is whole. `downtime rebuild` remakes the caches."


class Unsound(Refused):
    def __init__(self, entry: int | None, message: str, hint: str = SALVAGE) -> None:
        super().__init__(message, hint, "unsound", entry=entry)
        self.entry = entry


class Verified(NamedTuple):
    entries: int
    corrections: int
    snapshots: int
    seal: Seal


def check_chain(history: History, seal: Seal | None = None) -> list[int]:
    """Checks the stored bytes alone. Returns the numbers of the corrections."""
    number, previous, corrections = 0, "", []
    for row in history.store.rows(0, history.head):
        number += 1
        if row.originator_version != number:
            raise Unsound(number, f"Entry {number} is missing.")
        if not is_intact(row):
            raise Unsound(number, f"Entry {number} has been changed since it was written.")
        link = f'"number":{number},' + (f'"previous":"{previous}"' if previous else "")
        if link.encode() not in row.state:
            raise Unsound(
                max(number - 1, 1),
                f"The chain breaks between entries {number - 1} and {number}: "
                "one of them has been replaced.",
            )
        previous = stated_hash(row)
        if seal and seal.entry == number and Seal.of(number, previous) != seal:
            raise _other_history(history, seal)
        if row.topic != TOPICS["decision"]:
            corrections.append(number)
    if seal and seal.entry > number:
        raise Unsound(
            number + 1,
            f"The seal covers {seal.entry} entries and the campaign ends at {number}: "
            f"everything from entry {number + 1} has been cut off, or was written in another copy.",
            _MERGE,
        )
    return corrections


def _other_history(history: History, seal: Seal) -> Unsound:
    for entry in history.stream():
        if entry.origin and entry.origin.mark == seal.digest:
            return Unsound(
                seal.entry,
                f"The seal is of another copy, whose entry {seal.entry} was merged into this one "
                f"as entry {entry.number}.",
                "Check it against that copy. `downtime seal` makes one for the merged history.",
            )
    return Unsound(
        seal.entry,
        f"The seal does not match entry {seal.entry}. It was made of a copy that has gone its own "
        "way, or of another campaign; or else history has been rewritten.",
        _MERGE,
    )


def verify(history: History, seal: Seal | None = None) -> Verified:
    numbers = check_chain(history, seal)
    entries = map(history.store.entry, numbers)
    revision = Revision(entry for entry in entries if entry.correction)
    recorded, corrected = _Recorded(history, revision), Campaign()
    for entry in revision.in_place(recorded.fold(history.stream(doing="Verifying"))):
        if revision.corrections and revision.stands(entry.number):
            apply_entry(corrected, entry, revision)
    corrected.pack_finished()
    recorded.campaign.pack_finished()
    if revision.corrections and recorded.campaign.changes_to(corrected):
        raise Unsound(
            numbers[0],
            "History as recorded and history as corrected end in different states. "
            f"The first correction is entry {numbers[0]}.",
        )
    recorded.check_caches()
    head = Seal.of(history.head, history.head_hash)
    return Verified(history.head, len(revision.corrections), recorded.snapshots, head)


class _Recorded:
    """Folds the stream as recorded, holding the caches against it on the way."""

    def __init__(self, history: History, revision: Revision) -> None:
        self.history = history
        self.campaign = Campaign()
        self.snapshots = 0
        self._due = set(history.snapshots.numbers())
        self._bad_snapshots = sorted(it for it in self._due if it > history.store.head()[0])
        # The index is held against the replay as a sum of hashes, so that memory stays level.
        self._position, self._sum = history.index.checksum()
        corrections = (it for it in revision.corrections if it.number <= self._position)
        self._lent = {pair for entry in corrections for pair in lent_tags(entry)}

    def fold(self, stream: Iterable[Entry]) -> Iterator[Entry]:
        for entry in stream:
            if entry.correction:
                self._check_net(entry)
            else:
                apply_entry(self.campaign, entry)
            if entry.number <= self._position:
                pairs = [(tag, entry.number) for tag in own_tags(entry)]
                self._sum -= sum(map(hash, pairs))
                self._lent.difference_update(pairs)
            if entry.number in self._due:
                self._check_snapshot(entry.number)
            yield entry

    def check_caches(self) -> None:
        if self._bad_snapshots:
            number = min(self._bad_snapshots)
            raise Unsound(
                number, f"The snapshot at entry {number} differs from a replay.", _REBUILD
            )
        # Past the head, another writer has moved the index on meanwhile.
        if self._position <= self.history.head and self._sum != sum(map(hash, self._lent)):
            raise Unsound(None, "The index differs from a replay.", _REBUILD)

    def _check_net(self, entry: Entry) -> None:
        assert entry.correction is not None
        with self.campaign.watched() as changes:
            apply_entry(self.campaign, entry)
        if changes != entry.correction.changes:
            raise Unsound(
                entry.number, f"Entry {entry.number} corrects a state that the campaign was not in."
            )

    def _check_snapshot(self, number: int) -> None:
        self.campaign.pack_finished()
        snapshot = self.history.snapshots.load(number)
        if snapshot and not self.campaign.changes_to(snapshot):
            self.snapshots += 1
        elif snapshot or self.history.snapshots.topic_of(number) == SNAPSHOT_TOPIC:
            self._bad_snapshots.append(number)
