"""What a downtime gives when it opens, and takes when it closes."""

from typing import Annotated

from pydantic import Field

from ledger.campaign import PARTY, Character
from ledger.decisions import calendar
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Positive, Who
from ledger.engine.figures import CHOICE
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.games.nkog import house_rules, purse
from ledger.games.nkog.sheet import JAIL
from ledger.messages.parts import command
from ledger.text.names import counted


class OpenWithRecovery(calendar.Open):
    """Open a downtime: actions, temporary coin, and the free recovery.

    A house rule says how many actions. A period that is still open is closed first.
    """

    example = ""

    def decide(self, play: Play) -> str:
        summary = super().decide(play)
        for who in play.campaign.crew():
            if who.stat("wounds"):
                play.note(f"{who} is wounded: the first recovery takes no action.")
        return summary


def arrive(play: Play, who: Character) -> None:
    period = f"period {play.settings.period}"
    owed = max(who.stat("wealth") - who.stat(purse.TEMPORARY), 0)
    effects.change_stat(play, who, purse.TEMPORARY, owed, f"wealth, for {period}")
    refill(play, who, f"the free recovery of {period}")
    served = min(who.stat(JAIL), who.actions)
    effects.change_stat(play, who, JAIL, -served, f"served in {period}")
    if served:
        effects.change_budget(play, who, -served, "lost in jail")


def refill(play: Play, who: Character, reason: str = "") -> None:
    """Raises Stamina and class resources to their `max-` stats, but not Wounds, coin or tokens."""
    for twin in sorted(who.stats):
        stat = twin.removeprefix("max-")
        if stat != twin and (stat == "stamina" or stat not in play.rules.known_stats):
            effects.change_stat(play, who, stat, max(who.stat(twin) - who.stat(stat), 0), reason)


def expire_temporary_coin(play: Play) -> None:
    for who in play.campaign.characters.live():
        with play.aside(who):
            left, reason = who.stat(purse.TEMPORARY), f"unspent in period {play.settings.period}"
            effects.change_stat(play, who, purse.TEMPORARY, -left, reason)


class BuyAction(Decision):
    """Buy another downtime action with coin.

    A house rule says how much.
    """

    command = "do buy-action"
    positional = ("who",)
    example = "Wick"

    who: Who = Field(description="The character.")
    count: Annotated[Positive, CHOICE] = Field(1, description="How many.")

    def decide(self, play: Play) -> str:
        who, actions = play.campaign.character(self.who), counted(self.count, "action")
        if who.id == PARTY:
            raise Refused(
                "The party takes no actions.",
                "Name a character.",
                code="not-for-the-party",
                field="who",
            )
        if not play.settings.in_period:
            raise Refused(
                "No downtime period is open.",
                f"Start one with {command('open')}.",
                code="no-period",
            )
        price = house_rules.ACTION_PRICE.number(play.campaign)
        purse.pay(play, who, self.count * price, f"Buying {actions}")
        effects.change_budget(play, who, self.count)
        return f"{who} buys {actions}"
