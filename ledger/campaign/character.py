from dataclasses import dataclass, field

from ledger.campaign.entity import Condition, Entity, Holding
from ledger.names import fold

# What the crew owns together sits on a sheet of its own, which takes no actions.
PARTY = "c0"


@dataclass
class Character(Entity):
    player: str = ""
    actions: int = 0
    days: int = 0
    # The entries that spent this period's actions or days, for a refusal to point at.
    spent: list[int] = field(default_factory=list)
    stats: dict[str, int] = field(default_factory=dict)
    standings: dict[str, int] = field(default_factory=dict)
    holdings: dict[str, Holding] = field(default_factory=dict)
    conditions: dict[str, Condition] = field(default_factory=dict)

    @property
    def retired(self) -> bool:
        return self.status == "retired"

    def stat(self, key: str) -> int:
        return self.stats.get(key, 0)

    def held(self, kind: str | None = None) -> list[Holding]:
        return [it for _, it in sorted(self.holdings.items()) if kind in (None, it.kind)]

    def suffered(self, kind: str | None = None) -> list[Condition]:
        return [it for _, it in sorted(self.conditions.items()) if kind in (None, it.kind)]

    def holding(self, name: str, kind: str | None = None) -> Holding | None:
        return next((it for it in self.held(kind) if fold(it.name) == fold(name)), None)

    def condition(self, name: str, kind: str | None = None) -> Condition | None:
        return next((it for it in self.suffered(kind) if fold(it.name) == fold(name)), None)


def record_key(name: str, kind: str) -> str:
    return f"{kind}:{fold(name)}"
