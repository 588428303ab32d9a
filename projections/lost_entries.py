"""What can be told of the entries that `salvage` left out, so that they can be typed again."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from eventsourcing.persistence import StoredEvent
from pydantic_core import from_json

from ledger.campaign import KINDS, Campaign
from ledger.errors import StoreError
from ledger.events import Creation
from ledger.messages.parts import spell_out
from ledger.store.mapper import read_entry, stored_bytes

_SUMMARY = re.compile(r'"summary":"((?:[^"\\]|\\.)*)')


@dataclass(frozen=True)
class Leftover:
    entry: int
    summary: str
    # A damaged entry's summary may be wrong, and the fields below are unknown.
    damaged: bool = False
    secret: bool | None = None
    why: str | None = None
    by: str | None = None
    time: str | None = None


def leftovers(rows: Iterable[StoredEvent], campaign: Campaign) -> Iterator[Leftover]:
    """`campaign` is the one that was salvaged, which knows the older names."""
    names: dict[str, str] = {}

    def name(subject: str) -> str:
        known = subject[:1] in KINDS and campaign.peek(subject)
        return names.get(subject) or (known and known.name) or "(unknown)"

    for row in rows:
        try:
            entry = read_entry(row)
        except StoreError:
            yield Leftover(row.originator_version, spell_out(_words(row), name), damaged=True)
            continue
        outcome = entry.outcome
        names |= {
            it.id: getattr(it, "name", "") for it in outcome.events if isinstance(it, Creation)
        }
        said, secret = spell_out(outcome.summary, name), entry.secret or bool(outcome.secret)
        yield Leftover(entry.number, said, False, secret, entry.why, entry.by, entry.time)


def _words(row: StoredEvent) -> str:
    found = _SUMMARY.search(stored_bytes(row).decode(errors="replace"))
    with suppress(ValueError):
        return str(from_json(f'"{found[1] if found else ""}"'))
    return ""
