"""Entries as stored bytes: plain JSON, under a closed table of topics, chained by hashes."""

from binascii import hexlify
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from eventsourcing.persistence import StoredEvent
from pydantic_core import from_json

from ledger.errors import StoreError
from ledger.events.entry import Entry

# The version of everything that is stored: tables, topics and archives.
FORMAT = 1

# The topic that each kind of entry is written under. A stored topic is never renamed.
TOPICS = {
    "decision": "decision.v1",
    "late": "late.v1",
    "void": "void.v1",
    "amend": "amend.v1",
    "undo": "undo.v1",
    "redo": "redo.v1",
}

# Every topic that can be read, with the function that brings its JSON up to today's shape.
UPCASTERS: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = dict.fromkeys(
    TOPICS.values(), lambda fields: fields
)

SALVAGE = "`downtime salvage` makes a new campaign of the good entries. Or go back to a backup."

_UPGRADE = f"Upgrade Downtime if a newer version wrote it. If not, {SALVAGE}"

_HEAD = b'{"hash":"'
_BODY = len(_HEAD) + 64 + len(b'",')


class UnreadableEntry(StoreError):
    def __init__(self, number: int, cause: str, hint: str = SALVAGE) -> None:
        super().__init__(f"Entry {number} cannot be read: {cause}.", hint, "damaged", entry=number)


def stored_entry(stream: str, entry: Entry) -> StoredEvent:
    topic = TOPICS[entry.kind]
    body = entry.model_dump_json(exclude_defaults=True).encode()[1:]
    return StoredEvent(stream, entry.number, topic, _opening(topic, body) + body)


def read_entry(stored: StoredEvent) -> Entry:
    number, topic = stored.originator_version, stored.topic
    if not is_intact(stored):
        raise UnreadableEntry(number, "it has been changed since it was written")
    if topic not in UPCASTERS:
        cause = f'"{topic}" is a topic that this version does not know'
        raise UnreadableEntry(number, cause, _UPGRADE)
    try:
        fields = from_json(stored.state, cache_strings="keys")
        del fields["hash"]
        entry: Entry = Entry.__pydantic_validator__.validate_python(UPCASTERS[topic](fields))
    except (ValueError, TypeError, KeyError) as error:
        cause = "its contents are not what this version expects"
        raise UnreadableEntry(number, cause, _UPGRADE) from error
    if entry.number != number:
        raise UnreadableEntry(number, f"entry {entry.number} is in its place")
    return entry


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
