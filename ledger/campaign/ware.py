from dataclasses import dataclass, field

from ledger.campaign.entity import Entity
from ledger.text.amounts import Amount, exact


@dataclass
class Ware(Entity):
    """Something that the shop sells."""

    kind: str = "item"
    note: str = ""
    # For each stat, the digits of what one costs.
    price: dict[str, str] = field(default_factory=dict)
    # If not, it never runs out, and `stock` is 0.
    limited: bool = False
    stock: int = 0
    # The least level of whoever buys it.
    level: int = 0

    @property
    def cost(self) -> dict[str, Amount]:
        return {stat: exact(self.price[stat]) for stat in sorted(self.price)}
