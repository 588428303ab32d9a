"""The house rule on how much of its worth a thing sells for."""

from contextlib import suppress

from ledger.campaign import Campaign
from ledger.engine.game import Game, HouseRule, P
from ledger.errors import BadInput
from ledger.messages.parts import own_text
from ledger.text.amounts import Amount, exact, read_amount

_KEY = "sale-share"


class _Share(HouseRule):
    @property
    def takes(self) -> str:
        return "a number from 0 to 1, such as 0.5 for half"

    def read(self, typed: str) -> str:
        with suppress(ValueError):
            if 0 <= (share := read_amount(typed)) <= 1:
                return str(share)
        raise BadInput(
            f'{self.key} cannot be "{own_text(typed[:40])}".',
            f"Give {self.takes}.",
            "bad-setting",
            field="settings",
            setting=self.key,
        )


def sale_rules(game: Game[P]) -> list[HouseRule]:
    """Empty where homebrew has a rule of that name, which keeps its own meaning."""
    if any(rule.key == _KEY for rule in game.house_rules):
        return []
    return [_Share(_KEY, "The part of its worth that a thing sells for.", (), game.sale_share)]


def sale_share(campaign: Campaign, game: Game[P], kind: str) -> Amount:
    if kind in game.full_worth:
        return 1
    return exact(next((rule.value(campaign) for rule in sale_rules(game)), game.sale_share))
