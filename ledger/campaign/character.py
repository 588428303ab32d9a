from dataclasses import dataclass, field

from ledger.campaign.entity import Bearer, Condition, Holding
from ledger.campaign.records import Records
from ledger.text.names import fold

# What the crew owns together sits on a sheet of its own, which takes no actions.
PARTY = "c0"


@dataclass
class Character(Bearer):
    player: str = ""
    actions: int = 0
    days: int = 0
    # The entries that spent this period's actions or days, for a refusal to point at.
    spent: list[int] = field(default_factory=list)
    holdings: Records[Holding] = field(default_factory=Records)
    conditions: Records[Condition] = field(default_factory=Records)
    # Never in `all`.
    npc: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        # A snapshot gives them as plain mappings.
        self.holdings, self.conditions = Records(self.holdings), Records(self.conditions)

    @property
    def retired(self) -> bool:
        """Out of play, by death too."""
        return self.status in ("retired", "dead")

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def gone(self) -> str:
        """The sentence that refuses someone who is out of play."""
        return f"{self} {'is dead' if self.dead else 'has retired'}."

    @property
    def away(self) -> bool:
        return self.status == "away"

    def held(self, kind: str | None = None) -> list[Holding]:
        return [it for _, it in sorted(self.holdings.items()) if kind in (None, it.kind)]

    def suffered(self, kind: str | None = None) -> list[Condition]:
        return [it for _, it in sorted(self.conditions.items()) if kind in (None, it.kind)]

    def holding(self, name: str, kind: str | None = None) -> Holding | None:
        """Failing one of that very name, one that has it with or without a label."""
        found = self.holdings.named(name, kind) or self.holdings.known_as(name, kind)
        return next(iter(found), None)

    def condition(self, name: str, kind: str | None = None) -> Condition | None:
        return next(iter(self.conditions.named(name, kind)), None)


def record_key(name: str, kind: str) -> str:
    return f"{kind}:{fold(name)}"
