from pathlib import Path
from typing import Self

from commands.service.actor import Actor
from commands.service.keeping import Keeping
from commands.service.members import Member, Members
from commands.service.reading import Reading
from commands.service.scripts import Scripts
from commands.service.serving import Serving
from commands.service.settling import Settling
from commands.service.shopping import Shopping
from ledger.ledger import Ledger


class Service(Settling, Shopping, Reading, Serving, Members, Scripts, Keeping):
    """Everything that one actor can do with one campaign."""

    @classmethod
    def open(cls, location: str | Path, actor: Actor) -> Self:
        return cls(Ledger.open(location), actor)

    def remove_member(self, player: str) -> Member:
        """Their waiting requests are withdrawn too."""
        member = super().remove_member(player)
        self.withdraw_all_of(member.player)
        return member

    def close(self) -> None:
        self.ledger.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
