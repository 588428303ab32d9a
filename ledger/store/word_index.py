"""Which entries may hold a word. It is a cache that only narrows a search: whoever asks must still
read each entry that it names, as their viewer sees it.

It lists all that an entry has ever said, under any correction, and every name that a thing has ever
had. So nothing that is written later can outdate a part of it, and each is made once.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, cast

from eventsourcing.persistence import EventStore, StoredEvent
from pydantic_core import from_json, to_json

from ledger.events.entry import Entry
from ledger.events.outcome import Outcome
from ledger.messages.parts import CLOSE, OPEN, mentioned, spell_out
from ledger.store.base import Store
from ledger.store.mapper import ClosedMapper, Topic
from ledger.text.names import fold, slug

# Change it whenever `_Part` lists something more: parts under another topic are made anew.
TOPIC = "words.v1"
# Entries in one part. Those after the last whole part are read directly.
PART = 250

# A name that runs into the letters beside it makes a word that cannot be known beforehand.
_RUN_TOGETHER = re.compile(rf"\w{OPEN}|{CLOSE}[\w{OPEN}]")
_STAMP_TEXTS = ("by", "written_by", "why", "override")

# From a word or an id, to entries' numbers or to ids, with spaces between them.
Listing = dict[str, str]
# `said`: a word's entries. `names`: a word's things. `about`: a thing's entries.
# `commands`: a command's entries. `any`: the entries that may hold any word, under "".
Column = Literal["said", "names", "about", "commands", "any"]
Part = dict[Column, Listing]


class Term(NamedTuple):
    """Folded text without spaces, and whether a word that holds it will do."""

    text: str
    fits: Callable[[str], object] = bool


class _Saved(NamedTuple):
    originator_id: str
    originator_version: int
    # The hashes of the entry before its first, and of its last.
    follows: str
    ends: str
    packed: bytes


def _write(part: _Saved) -> bytes:
    checksum = zlib.crc32(part.packed).to_bytes(4)
    return f"{part.follows:64}{part.ends}".encode() + checksum + part.packed


def _read(row: StoredEvent) -> _Saved:
    follows, ends, packed = row.state[:64].decode(), row.state[64:128].decode(), row.state[132:]
    if zlib.crc32(packed).to_bytes(4) != row.state[128:132]:
        raise ValueError("damaged")
    return _Saved(str(row.originator_id), row.originator_version, follows.strip(), ends, packed)


WORDS = ClosedMapper("part", {TOPIC: Topic(_Saved, _write, _read)})


class _Vocabulary:
    """Every word of the parts up to entry `last`, so that one which is in none unpacks none."""

    def __init__(self) -> None:
        self.last, self.ends = 0, ""
        self.texts: list[str] = []
        self.unknowable: set[int] = set()

    def take(self, saved: _Saved, part: Part) -> None:
        self.texts.append(_all_words(part))
        self.unknowable |= _unknowable(part)
        self.last, self.ends = saved.originator_version, saved.ends


def _all_words(part: Part) -> str:
    return " ".join([*part["said"], *part["names"]])


def _unknowable(part: Part) -> set[int]:
    return {*map(int, part["any"].get("", "").split())}


class WordIndex:
    def __init__(self, store: Store) -> None:
        self._store, self._stream = store, store.side_stream("words")
        self._events = EventStore(WORDS, store.snapshot_recorder)
        # Parts that the store lacks, by the hash of their last entry.
        self._unsaved: dict[str, _Saved] = {}
        self._vocabulary = _Vocabulary()

    def find(self, head: int, terms: Sequence[Term], command: str | None = None) -> set[int]:
        """The entries that may hold every term, and may have been made by that command."""
        known = self._vocabulary
        if terms and known.last <= head < known.last + PART and self._is_ours(known):
            newest = _part_of(self._store.entries(known.last, head))
            texts = [*known.texts, _all_words(newest)]
            if not all(any(term.text in it for it in texts) for term in terms):
                return known.unknowable | _unknowable(newest)
        found: list[set[str]] = [set() for _ in terms]
        named: list[set[str]] = [set() for _ in terms]
        made: set[str] = set()
        about: list[Listing] = []
        for part in self._parts(head):
            about.append(part["about"])
            made.update(part["commands"].get(command or "", "").split())
            for term, numbers, subjects in zip(terms, found, named, strict=True):
                numbers.update(_fitting(part["said"], term), part["any"].get("", "").split())
                subjects.update(_fitting(part["names"], term))
        for numbers, subjects in zip(found, named, strict=True):
            for listing in about:
                numbers.update(*(listing[it].split() for it in subjects.intersection(listing)))
        return {*map(int, set.intersection(*found, *([] if command is None else [made])))}

    def save(self, head: int) -> None:
        """Call it under the writer lock."""
        covered = len(self._saved(head)) * PART
        if covered + PART > head:
            return
        self.clear(covered)
        self._events.put([*map(self._whole_part, range(covered + PART, head + 1, PART))])
        self._unsaved.clear()

    def lags(self, head: int) -> bool:
        return len(self._saved(head)) < head // PART

    def clear(self, after: int = 0) -> None:
        self._store.sql(
            f"DELETE FROM {self._store.snapshots_table}"
            " WHERE originator_id = ? AND originator_version > ?",
            [self._stream, after],
        )

    def _parts(self, head: int) -> Iterator[Part]:
        saved = self._saved(head)
        saved += map(self._whole_part, range((len(saved) + 1) * PART, head + 1, PART))
        if not self._is_ours(self._vocabulary):
            self._vocabulary = _Vocabulary()
        for part in saved:
            unpacked = from_json(zlib.decompress(part.packed))
            if part.originator_version == self._vocabulary.last + PART:
                self._vocabulary.take(part, unpacked)
            yield unpacked
        yield _part_of(self._store.entries(len(saved) * PART, head))

    def _is_ours(self, known: _Vocabulary) -> bool:
        return bool(known.last) and self._store.hash_of(known.last) == known.ends

    def _saved(self, head: int) -> list[_Saved]:
        """From the first part, for as long as they are sound and of this very history."""
        store = self._store
        sound: list[_Saved] = []
        with store.optional():
            follows = ""
            for part in cast(Iterator[_Saved], self._events.get(self._stream, lte=head)):
                if part.follows != follows or part.originator_version != (len(sound) + 1) * PART:
                    break
                sound.append(part)
                follows = part.ends
        # Each follows on from the one before, so the last vouches for them all.
        while sound and sound[-1].ends != store.hash_of(len(sound) * PART):
            sound.pop()
        return sound

    def _whole_part(self, last: int) -> _Saved:
        ends = self._store.hash_of(last) or ""
        if ends not in self._unsaved:
            entries = list(self._store.entries(last - PART, last))
            packed = zlib.compress(to_json(_part_of(entries)))
            self._unsaved[ends] = _Saved(self._stream, last, entries[0].previous, ends, packed)
        return self._unsaved[ends]


def _fitting(listing: Listing, term: Term) -> Iterator[str]:
    for word, listed in listing.items():
        if term.text in word and term.fits(word):
            yield from listed.split()


def _part_of(entries: Iterable[Entry]) -> Part:
    part = _Part()
    for entry in entries:
        part.take(entry)
    return {
        name: {key: " ".join(listed) for key, listed in column.items()}
        for name, column in part.columns.items()
    }


class _Part:
    def __init__(self) -> None:
        names: list[Column] = ["said", "names", "about", "commands", "any"]
        self.columns: dict[Column, dict[str, set[str]]] = {it: defaultdict(set) for it in names}
        # Most sentences come again and again.
        self._words: dict[str, list[str]] = {}

    def take(self, entry: Entry) -> None:
        number = str(entry.number)
        self._list("commands", [slug(entry.command), *entry.command.split()], number)
        self._say([getattr(entry, it) for it in _STAMP_TEXTS], number)
        self._take_outcome(entry.outcome, number)
        if said := entry.correction:
            self._list("about", [change[0] for change in said.net], number)
            for target, outcome in (*said.restated.items(), *said.reworded.items()):
                self._take_outcome(outcome, str(target))
            for target in said.targets if said.stamp else ():
                self._say([said.stamp.get(it) for it in _STAMP_TEXTS], str(target))

    def _take_outcome(self, outcome: Outcome, number: str) -> None:
        self._list("about", outcome.subjects(), number)
        self._say([outcome.summary, *outcome.notes], number)
        for event in outcome.events:
            fields = vars(event)
            self._say([fields.get("text"), fields.get("name")], number)
            # Only an event that makes a thing or renames it gives it a name.
            if (name := fields.get("name")) and (
                named := fields.get("id") or fields.get("subject")
            ):
                self._list("names", self._words_of(name), named)

    def _say(self, texts: Iterable[str | None], number: str) -> None:
        for text in filter(None, texts):
            self._list("said", self._words_of(text), number)
            if OPEN in text:
                self._list("about", mentioned(text), number)
                if _RUN_TOGETHER.search(text):
                    self._list("any", [""], number)

    def _words_of(self, text: str) -> list[str]:
        if text not in self._words:
            # A thread has no name but its number.
            plain = spell_out(text, lambda it: f" thread {it[1:]} " if it[0] == "t" else " ")
            self._words[text] = fold(plain).split()
        return self._words[text]

    def _list(self, column: Column, keys: Iterable[str], value: str) -> None:
        listing = self.columns[column]
        for key in keys:
            listing[key].add(value)
