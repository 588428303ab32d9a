"""Checking that a campaign is whole, unedited, and at one with its caches."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import starmap
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.errors import DowntimeError, Refused
from ledger.events.entry import Entry
from ledger.integrity.seal import Seal
from ledger.messages.parts import command
from ledger.store import open_store
from ledger.store.history import History, apply_entry
from ledger.store.index import lent_tags, own_tags
from ledger.store.index_table import pair_digest
from ledger.store.mapper import SALVAGE, is_intact, stated_hash, topic_of
from ledger.store.parallel_reads import Reading, Stretch, each, stretches
from ledger.store.revision import Revision
from ledger.store.snapshots import TOPIC as SNAPSHOT_TOPIC

_DECISION = topic_of("decision")
_MERGE = (
    "If another copy passes this check, "
    f"{command('merge', {'other': 'THAT_COPY'})} brings its entries in."
)
_REBUILD = f"History itself is whole. {command('rebuild')} remakes the caches."


class Unsound(Refused):
    def __init__(self, entry: int | None, message: str, hint: str = SALVAGE) -> None:
        super().__init__(message, hint, "unsound", entry=entry)
        self.entry = entry


class Verified(NamedTuple):
    entries: int
    corrections: int
    snapshots: int
    seal: Seal


class _Checked(NamedTuple):
    corrections: int
    snapshots: int
    # The entries of the snapshots that differ from the replay.
    bad_snapshots: list[int]
    # The sum of the digests of the pairs that the index should hold, so that memory stays level.
    tags: int


class _Uncut(Exception):
    """History cannot be checked in these stretches after all, as a cache has misled us."""


def check_chain(
    history: History, seal: Seal | None = None, stretch: Stretch | None = None
) -> list[int]:
    """Checks the stored bytes alone. Returns the numbers of the corrections."""
    number, last = stretch or (0, history.head)
    previous, corrections = history.store.hash_of(number) if number else "", []
    for row in history.store.rows(number, last):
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
        if row.topic != _DECISION:
            corrections.append(number)
    if seal and seal.entry > number and last == history.head:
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
                f"Check it against that copy. {command('seal')} makes one for the merged history.",
            )
    return Unsound(
        seal.entry,
        f"The seal does not match entry {seal.entry}. It was made of a copy that has gone its own "
        "way, or of another campaign; or else history has been rewritten.",
        _MERGE,
    )


def verify(history: History, seal: Seal | None = None) -> Verified:
    """Each stretch starts from a snapshot, which the stretch before it holds against its replay.
    Whatever is amiss is looked for again from the start, so that the first fault is named."""
    position, saved = history.index.position(), cache(history.index.checksum)

    def check(stretch: Stretch) -> _Checked:
        # While the other processes start.
        saved()
        return _check(history, seal, position, stretch)

    try:
        parts, apart = stretches(history), partial(_check_file, Reading.of(history), seal, position)
        found = each(parts, check, apart) if len(parts) > 1 else []
    except (DowntimeError, _Uncut):
        found = []
    if not found or any(it.bad_snapshots for it in found):
        found = [check((0, history.head))]
    ahead = [it for it in history.snapshots.numbers() if it > history.store.head()[0]]
    if number := min([*found[0].bad_snapshots, *ahead], default=0):
        raise Unsound(number, f"The snapshot at entry {number} differs from a replay.", _REBUILD)
    # Otherwise another writer has moved the index on meanwhile.
    if saved()[0] == position <= history.head and saved()[1] != sum(it.tags for it in found):
        raise Unsound(None, "The index differs from a replay.", _REBUILD)
    return Verified(
        history.head,
        sum(it.corrections for it in found),
        sum(it.snapshots for it in found),
        Seal.of(history.head, history.head_hash),
    )


def _check_file(reading: Reading, seal: Seal | None, position: int, stretch: Stretch) -> _Checked:
    with open_store(reading.path) as store:
        reading.take_up(history := History(store))
        return _check(history, seal, position, stretch)


def _check(history: History, seal: Seal | None, position: int, stretch: Stretch) -> _Checked:
    after, last = stretch
    numbers = check_chain(history, seal, stretch)
    revision = Revision(it for it in map(history.store.entry, numbers) if it.correction)
    corrected = history.snapshots.load(after) if after else Campaign()
    if corrected is None or (after and any(it.place[0] <= after for it in revision.corrections)):
        raise _Uncut
    recorded = _Recorded(history, revision, corrected.copy(), position)
    for entry in revision.in_place(recorded.fold(history.stream(after, last, "Verifying"))):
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
    tags = recorded.tags + sum(starmap(pair_digest, recorded.lent))
    return _Checked(len(revision.corrections), recorded.snapshots, recorded.bad_snapshots, tags)


class _Recorded:
    """Folds the stream as recorded, holding the caches against it on the way."""

    def __init__(
        self, history: History, revision: Revision, campaign: Campaign, position: int
    ) -> None:
        """The index has been saved up to entry `position`."""
        self.history, self.campaign, self._position = history, campaign, position
        self.snapshots = self.tags = 0
        self.bad_snapshots: list[int] = []
        self._due = set(history.snapshots.numbers())
        corrections = (it for it in revision.corrections if it.number <= position)
        # The tags that corrections put on older entries, and that those lack by themselves.
        self.lent = {pair for entry in corrections for pair in lent_tags(entry)}

    def fold(self, stream: Iterable[Entry]) -> Iterator[Entry]:
        for entry in stream:
            if entry.correction:
                self._check_net(entry)
            else:
                apply_entry(self.campaign, entry)
            if entry.number <= self._position:
                pairs = [(tag, entry.number) for tag in own_tags(entry)]
                self.tags += sum(starmap(pair_digest, pairs))
                self.lent.difference_update(pairs)
            if entry.number in self._due:
                self._check_snapshot(entry.number)
            yield entry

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
            self.bad_snapshots.append(number)
