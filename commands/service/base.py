"""What all use cases share: the campaign, and who is asking."""

from commands.service.actor import Actor
from ledger.errors import Forbidden
from ledger.ledger import Ledger


class UseCases:
    def __init__(self, ledger: Ledger, actor: Actor) -> None:
        self.ledger, self.actor = ledger, actor

    def _require_gm(self, doing: str) -> None:
        if not self.actor.gm:
            raise Forbidden(f"Only a GM can {doing}.", "Ask your GM.")
