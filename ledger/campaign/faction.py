from dataclasses import dataclass, field

from ledger.campaign.entity import Entity


@dataclass
class Faction(Entity):
    """A group or a person that characters have standing with. A character may run it."""

    kind: str = ""
    note: str = ""
    owner: str | None = None
    stats: dict[str, int] = field(default_factory=dict)

    def stat(self, key: str) -> int:
        return self.stats.get(key, 0)
