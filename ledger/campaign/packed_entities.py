"""Finished entities pile up for ever, so they are packed away and unpacked only on demand.
A command then costs the same in an old campaign as in a new one."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import from_json, to_json

from ledger.campaign.entity import Entity, origin
from ledger.text.names import fold

# A box holds what this many entries in a row have made.
_SPAN = 2048


class Box(NamedTuple):
    # Every name that it has held, one a line, for a search that unpacks nothing.
    names: str
    packed: bytes


class PackedEntities:
    def __init__(self, boxes: Mapping[int, Box] | None = None) -> None:
        self.boxes = dict(boxes or {})

    def get(self, subject: str) -> str | None:
        """Its fields, as JSON."""
        return self._unpack(origin(subject) // _SPAN).get(subject)

    def items(self, newest_first: bool = False) -> Iterator[tuple[str, str]]:
        for number in sorted(self.boxes, reverse=newest_first):
            contents = self._unpack(number).items()
            yield from sorted(contents, key=lambda it: (origin(it[0]), it[0]), reverse=newest_first)

    def may_hold(self, name: str) -> bool:
        line = f"\n{fold(name)}\n"
        return any(line in box.names for box in self.boxes.values())

    def put(self, entities: Mapping[str, Entity | None]) -> None:
        """None takes one off the shelf."""
        by_box: dict[int, list[str]] = defaultdict(list)
        for subject in entities:
            by_box[origin(subject) // _SPAN].append(subject)
        for number, subjects in by_box.items():
            contents = dict(self._unpack(number))
            names = set(self.boxes[number].names.split("\n")) if number in self.boxes else {""}
            for subject in subjects:
                if entity := entities[subject]:
                    filled = {name: it for name, it in vars(entity).items() if it or it == 0}
                    contents[subject] = to_json(filled).decode()
                    names.add(fold(entity.name))
                else:
                    contents.pop(subject, None)
            packed = zlib.compress(to_json(sorted(contents.items())), 1)
            self.boxes[number] = Box("\n".join(sorted(names)) + "\n", packed)

    def differing(self, other: "PackedEntities") -> Iterator[str]:
        for number in self.boxes.keys() | other.boxes.keys():
            if self.boxes.get(number) != other.boxes.get(number):
                ours, theirs = self._unpack(number), other._unpack(number)
                yield from (subject for subject, _ in ours.items() ^ theirs.items())

    def _unpack(self, number: int) -> dict[str, str]:
        return _contents(self.boxes[number].packed) if number in self.boxes else {}


@lru_cache(maxsize=16)
def _contents(packed: bytes) -> dict[str, str]:
    return dict(from_json(zlib.decompress(packed)))
