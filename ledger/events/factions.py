"""Events about factions and standing with them."""

from ledger.campaign import Campaign, Cell
from ledger.events.base import Creation, Event, Posting, check_name_is_free


class FactionAdded(Creation):
    name: str
    kind: str = ""
    note: str = ""
    owner: str | None = None

    about = ("id", "owner")

    def check(self, campaign: Campaign) -> None:
        check_name_is_free(campaign, self.id, self.name)


class FactionFolded(Event):
    faction: str

    about = ("faction",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.faction(self.faction), status="abandoned")


class StandingChanged(Posting):
    """`who` is a character, or another faction."""

    by: int
    who: str
    faction: str

    about = ("who", "faction")

    @property
    def cell(self) -> Cell:
        return self.who, "standings", self.faction
