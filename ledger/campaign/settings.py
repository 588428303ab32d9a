from dataclasses import dataclass, field

from ledger.campaign.entity import Entity, Memo

SETTINGS = "g0"


@dataclass
class Settings(Entity):
    """What belongs to the whole campaign: its game, house rules and calendar."""

    game: str = ""
    rules: dict[str, str] = field(default_factory=dict)
    homebrew: dict[str, Memo] = field(default_factory=dict)
    # By entry number for a reveal to all. `secrecy` has the keys for one player.
    revealed: dict[str, bool] = field(default_factory=dict)
    session: int = 0
    # Days that have passed. An open period's days are added when it closes.
    day: int = 0
    period: int = 0
    in_period: bool = False
    period_days: int = 0
    period_actions: int = 0
