"""The turn from downtime to a mission and back, and the reserves that are carried across."""

from typing import Annotated

from pydantic import Field

from ledger.decisions import calendar
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Name, Ref, Who
from ledger.engine.play import Play
from ledger.games.lancer import memory
from ledger.games.lancer.reserves import expiring
from ledger.games.lancer.sheet import RESERVE
from ledger.messages.parts import command


class OpenWithVenue(calendar.Open):
    """Open a downtime for everyone: one action each, or as the house rule says.

    For a very long one, give more actions. A period that is still open is closed first.
    """

    example = "--no-venue"

    no_venue: bool = Field(False, description="There is nowhere to get a drink.")

    def opened(self, play: Play) -> None:
        effects.remember(play, play.settings, memory.NO_VENUE, self.no_venue or None)
        if self.no_venue:
            play.note("There is nowhere to get a drink.")
        expire = play.setting("reserves") == "expire"
        if expire and play.settings.period > 1 and any(map(expiring, play.campaign.crew())):
            play.warnings.append(
                "Reserves from before are still held. If a mission has been played since, "
                f"{command('do end-mission')} expires them: do that before anyone acts."
            )


class UseReserve(Decision):
    """Use up a reserve. It takes no action."""

    command = "do use-reserve"
    positional = ("who", "reserve")
    example = 'Kestrel "Orbital survey"'

    who: Who = Field(description="The character.")
    reserve: Annotated[Name, Ref("holding", only=RESERVE)] = Field(description="The reserve.")

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        held = effects.find_holding(who, self.reserve, RESERVE)
        effects.take(play, who, held)
        return f"{who} uses a reserve: {held.name}"


class EndMission(Decision):
    """End the mission. Unused reserves expire.

    Permanent bonuses, such as a Skill Point, stay. A house rule can keep every reserve until it is
    used.
    """

    gm_only = True

    command = "do end-mission"

    def decide(self, play: Play) -> str:
        if play.setting("reserves") == "keep":
            return "The mission ends, and reserves are kept"
        for who in play.campaign.characters.live():
            for held in expiring(who):
                with play.aside(who):
                    effects.take(play, who, held, held.quantity)
        return "The mission ends, and unused reserves expire"
