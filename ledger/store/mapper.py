"""The one mapper between events and stored bytes. A stored topic is looked up in a closed table,
where the library's own mapper would import whatever class it names."""

from binascii import hexlify
from collections.abc import Callable, Hashable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from pydantic_core import from_json

from ledger.errors import StoreError
from ledger.events.entry import INSTRUCTIONS, Entry
from ledger.messages.parts import command, own_text

# The version of everything that is stored: tables, topics and archives.
FORMAT = 1

SALVAGE = f"{command('salvage')} makes a new campaign of the good entries. Or go back to a backup."

_HEAD = b'{"hash":"'
_BODY = len(_HEAD) + 64 + len(b'",')


class Topic(NamedTuple):
    # What is written under it: an event's `kind` if it has one, and otherwise its class.
    kind: Hashable
    write: Callable[[Any], bytes]
    read: Callable[[StoredEvent], Any]


class ClosedMapper(Mapper[str]):
    def __init__(self, noun: str, topics: Mapping[str, Topic]) -> None:
        """`noun` is what a stream of these topics holds. A stored topic is never renamed."""
        super().__init__(JSONTranscoder())
        self._noun, self._topics = noun, topics

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        kind = getattr(domain_event, "kind", type(domain_event))
        name = next(name for name, topic in self._topics.items() if topic.kind == kind)
        state = self._topics[name].write(domain_event)
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, name, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        if not (topic := self._topics.get(stored_event.topic)):
            cause = f'"{own_text(stored_event.topic)}" is a topic that this version does not know'
            raise self._unreadable(stored_event, cause)
        try:
            return topic.read(stored_event)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            cause = "its contents are not what this version expects"
            raise self._unreadable(stored_event, cause) from error

    def _unreadable(self, row: StoredEvent, cause: str) -> StoreError:
        # Each request has a stream of its own, which ends in its number.
        own = str(row.originator_id).rpartition("#request-")[2]
        number = int(own) if self._noun == "request" and own.isdecimal() else row.originator_version
        advice = f"Upgrade Downtime if a newer version wrote it. If not, {SALVAGE}"
        return _unreadable_row(self._noun, number, cause, advice)


def _unreadable_row(noun: str, number: int, cause: str, advice: str = SALVAGE) -> StoreError:
    said = f"{noun.capitalize()} {number} cannot be read: {cause}."
    return StoreError(said, advice, "damaged", **{noun: number})


class Entered(NamedTuple):
    """An entry, as an event of a campaign's stream. It is plain JSON, chained by hashes."""

    originator_id: str
    originator_version: int
    entry: Entry

    @property
    def kind(self) -> str:
        return self.entry.kind


def topic_of(kind: str) -> str:
    return f"{kind}.v1"


def _write(event: Entered) -> bytes:
    body = event.entry.model_dump_json(exclude_defaults=True).encode()[1:]
    return _opening(topic_of(event.kind), body) + body


def _read(row: StoredEvent) -> Entered:
    number = row.originator_version
    if not is_intact(row):
        raise _unreadable_row("entry", number, "it has been changed since it was written")
    fields = from_json(row.state, cache_strings="keys")
    del fields["hash"]
    entry: Entry = Entry.__pydantic_validator__.validate_python(fields)
    if entry.number != number:
        raise _unreadable_row("entry", number, f"entry {entry.number} is in its place")
    return Entered(str(row.originator_id), number, entry)


TOPICS = {
    topic_of(kind): Topic(kind, _write, _read) for kind in ("decision", "late", *INSTRUCTIONS)
}
ENTRIES = ClosedMapper("entry", TOPICS)


def read_entry(row: StoredEvent) -> Entry:
    """For a row that is in no store."""
    entered: Entered = ENTRIES.to_domain_event(row)
    return entered.entry


def stated_hash(stored: StoredEvent) -> str:
    return stored_bytes(stored)[len(_HEAD) : len(_HEAD) + 64].decode(errors="replace")


def is_intact(stored: StoredEvent) -> bool:
    """Whether the bytes are still those that its hash was taken over."""
    state = stored_bytes(stored)
    return state.startswith(_opening(stored.topic, state[_BODY:]))


def stored_bytes(stored: StoredEvent) -> bytes:
    # SQLite lets whoever edits a row by hand put a value of any type in it.
    state: object = stored.state
    return state if isinstance(state, bytes) else str(state).encode()


def _opening(topic: str, body: bytes) -> bytes:
    """What is stored before an entry's own fields: its hash."""
    return b'%b%b",' % (_HEAD, hexlify(sha256(f"{topic}\n".encode() + body).digest()))
