"""What an action can say of itself, where its fields' types do not tell what would fit."""

from collections.abc import Iterable, Mapping
from typing import Protocol, runtime_checkable

from ledger.campaign import Campaign, Character


@runtime_checkable
class Suggesting(Protocol):
    @classmethod
    def suggestions(cls, campaign: Campaign, who: Character) -> Iterable[Mapping[str, str]]:
        """Fields as they would be typed, which are worth trying. The rule still judges them."""
