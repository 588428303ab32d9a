"""Finding stored entries in the bytes of a file that SQLite or `restore` cannot read.

An entry carries its own hash, so one that is found whole can be believed wherever it lay. The
layout of pages and records is that of https://www.sqlite.org/fileformat.html.
"""

import re
from collections.abc import Iterator
from mmap import mmap

from eventsourcing.persistence import StoredEvent

from ledger.store.mapper import TOPICS, is_intact

Bytes = bytes | mmap

_USUAL_PAGE = 4096
_PAGE_SIZES = [2**it for it in range(9, 17)]
# A record's header gives the types of its four columns. The stream's name has eight letters.
_RECORD = re.compile(
    rb"[\x05-\x09]\x1d[\x01-\x04\x09].(?P<size>[\x80-\xff]{0,4}[\x00-\x7f])"
    rb'.{8}(?P<number>.{0,4}?)(?P<topic>%b)(?=\{"hash":")'
    % "|".join(map(re.escape, TOPICS)).encode(),
    re.DOTALL,
)
_LINE = re.compile(rb'"entry":(\d{1,13}),"topic":"([^"\n]{1,50})","state":([^\n]*)')
_NUMBER = re.compile(rb'"number":(\d{1,13}),"(?:previous|time)"')
_SEALED = re.compile(rb'"seal":"seal-(\d{1,13})-')


def in_archive(data: Bytes) -> Iterator[StoredEvent]:
    for line in _LINE.finditer(data):
        yield _row(int(line[1]), line[2], line[3].rstrip().removesuffix(b"}"))


def sealed_count(data: Bytes) -> int:
    """How many entries an archive says that it holds, or 0."""
    found = _SEALED.search(data[:200])
    return int(found[1]) if found else 0


def in_pages(data: Bytes) -> Iterator[StoredEvent]:
    """It needs neither the file's header nor the tree that joins the pages."""
    stated = int.from_bytes(data[16:18])
    sizes = [it for it in _PAGE_SIZES if it == (65536 if stated == 1 else stated)]
    # The header may be the damaged part.
    page = max({*sizes, _USUAL_PAGE}, key=lambda size: sum(map(is_intact, _records(data, size))))
    return _records(data, page)


def _records(data: Bytes, page: int) -> Iterator[StoredEvent]:
    free = _free_pages(data, page)
    for found in _RECORD.finditer(data):
        # A free page can hold what a write that was rolled back left there.
        if found.start() // page + 1 in free:
            continue
        column_type = 0
        for byte in found["size"]:
            column_type = column_type << 7 | byte & 0x7F
        key = found.end() - found.start()
        state = _payload(data, page, found.start(), key + (column_type - 12) // 2)[key:]
        yield _row(int.from_bytes(found["number"]) or 1, found["topic"], state)


def _payload(data: Bytes, page: int, start: int, size: int) -> bytes:
    """A long record keeps its start in its own page, and the rest in a chain of others."""
    most, least = page - 35, (page - 12) * 32 // 255 - 23
    if size <= most:
        return data[start : start + size]
    local = least + (size - least) % (page - 4)
    local = local if local <= most else least
    payload, link, seen = bytearray(data[start : start + local]), start + local, set()
    while len(payload) < size and (number := _integer(data, link)) and number not in seen:
        seen.add(number)
        link = (number - 1) * page
        payload += data[link + 4 : link + page]
    return bytes(payload[:size])


def _free_pages(data: Bytes, page: int) -> set[int]:
    """None, unless the list of them is as long as the header says."""
    free: set[int] = set()
    trunk = _integer(data, 32)
    while trunk and trunk not in free:
        start = (trunk - 1) * page
        leaves = range(min(_integer(data, start + 4), page // 4))
        free |= {trunk, *(_integer(data, start + 8 + 4 * it) for it in leaves)}
        trunk = _integer(data, start)
    return free if len(free) == _integer(data, 36) else set()


def _integer(data: Bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4])


def _row(number: int, topic: bytes, state: bytes) -> StoredEvent:
    row = StoredEvent("", number, topic.decode(errors="replace"), state)
    # The hash covers the number within the entry, and not the one that it is filed under.
    if is_intact(row) and (own := _NUMBER.search(state)):
        return StoredEvent("", int(own[1]), row.topic, state)
    return row
