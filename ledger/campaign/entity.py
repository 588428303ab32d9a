"""What the entities of a campaign have in common."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from math import floor
from typing import Any, NamedTuple, Self

from ledger.campaign.details import Steps, text_of
from ledger.campaign.reads import Stats, note_read
from ledger.messages.parts import mention, stat_value
from ledger.text.amounts import Amount, exact

# The numbers of the secret entries that a thing stems from. It is hidden until all are revealed.
Secret = list[int]


class Holding(NamedTuple):
    name: str
    kind: str
    quantity: int
    note: str
    data: dict[str, Any]
    secret: Secret


class Condition(NamedTuple):
    name: str
    kind: str
    note: str
    data: dict[str, Any]
    secret: Secret

    @property
    def level(self) -> int:
        """0 if it is not the kind that has levels."""
        return int(self.data.get("level", 0))


class Memo(NamedTuple):
    """Something that a game has to remember, and that is no number on a sheet."""

    # JSON. A `Slot` gives it its type.
    value: Any
    secret: Secret


# The fields whose values are records. JSON gives them back as plain lists.
RECORDS: dict[str, Any] = {
    "holdings": Holding,
    "conditions": Condition,
    "memory": Memo,
    "homebrew": Memo,
    "covers": Memo,
}


@dataclass
class Entity:
    """Changed only through `Campaign.put`, and with JSON values only."""

    id: str
    name: str = ""
    status: str = "open"
    secret: Secret = field(default_factory=list)
    memory: dict[str, Memo] = field(default_factory=dict)
    # What players go on seeing of a field that a secret entry has changed.
    covers: dict[str, Memo] = field(default_factory=dict)

    def __str__(self) -> str:
        return mention(self.id)

    @property
    def finished(self) -> bool:
        return self.status in ("done", "abandoned", "resolved", "settled")

    @property
    def known_as(self) -> str:
        """Its name, leaving aside a rename that was made in secret."""
        return str(self.covers["name"].value) if "name" in self.covers else self.name

    @classmethod
    def load(cls, fields: dict[str, Any]) -> Self:
        for name, record in RECORDS.items():
            if values := fields.get(name):
                fields[name] = {key: record(*value) for key, value in values.items()}
        return cls(**fields)


@dataclass
class Bearer(Entity):
    """Whatever has stats of its own, and standing with factions."""

    stats: dict[str, Amount] = field(default_factory=dict)
    standings: dict[str, int] = field(default_factory=dict)
    # Its stats of words.
    details: dict[str, Steps] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.stats = stats = Stats((key, exact(value)) for key, value in self.stats.items())
        stats.sheet = self.id

    def amount(self, key: str) -> Amount:
        note_read(self.id, key)
        return self.stats.get(key, 0)

    def stat(self, key: str) -> int:
        """Rounded down, for a rule that counts in whole numbers."""
        return floor(self.amount(key))

    def detail(self, key: str) -> str:
        note_read(self.id, key)
        return text_of(self.details.get(key))

    def quote(self, key: str, words: object) -> str:
        """For a summary or a prompt: words that give away the value of one of its stats."""
        return stat_value(words, [(self.id, key)])


@lru_cache(maxsize=8192)
def origin(subject: str) -> int:
    """The entry that made a thing. An id is a letter for its kind, that number, and a role."""
    digits = re.match(r".(\d+)", subject)
    return int(digits[1]) if digits else 0
