from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ledger.campaign.entity import Entity, Memo

SETTINGS = "g0"


class StatDefinition(NamedTuple):
    """What `stat define` has said of a stat. None leaves it as its game has it."""

    label: str | None = None
    group: str | None = None
    least: int | None = None
    most: int | None = None
    coins: str | None = None
    visible: str | None = None
    changes_hands: bool | None = None
    rating: bool | None = None
    text: bool | None = None
    many: bool | None = None
    # These two are lists, with commas between.
    words: str | None = None
    also: str | None = None

    def stored(self) -> list[str | bool | int | None]:
        """Later settings are left off while unsaid, as in the entries that are older than they."""
        size = next(it for it in (6, 8, len(self)) if set(self[it:]) <= {None})
        return list(self[:size])


@dataclass
class Settings(Entity):
    """What belongs to the whole campaign: its game, house rules and calendar."""

    game: str = ""
    rules: dict[str, str] = field(default_factory=dict)
    # Each a `StatDefinition`.
    defined: dict[str, list[Any]] = field(default_factory=dict)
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
