"""The event that changes a stat of words."""

from ledger.campaign import Campaign, Cell
from ledger.campaign.details import How, with_step
from ledger.events.base import Event


class DetailChanged(Event):
    """To set no words clears it. `add` and `remove` are for a list."""

    who: str
    stat: str
    words: str = ""
    how: How = "set"
    reason: str = ""

    about = ("who",)

    @property
    def cell(self) -> Cell:
        return self.who, "details", self.stat

    def apply(self, campaign: Campaign, entry: int) -> None:
        owner = campaign.bearer(self.who)
        steps = with_step(owner.details.get(self.stat), self.how, self.words, self.secret)
        campaign.put(owner, "details", self.stat, steps)
