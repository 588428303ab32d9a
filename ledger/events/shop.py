"""Events about what the shop sells."""

from ledger.campaign import Campaign, Cell
from ledger.events.base import Creation, Event, Posting, check_name_is_free, reword


class WareAdded(Creation):
    name: str
    kind: str = "item"
    note: str = ""
    price: dict[str, str]
    limited: bool = False
    level: int = 0

    def check(self, campaign: Campaign) -> None:
        check_name_is_free(campaign, self.id, self.name)


class WareEdited(Event):
    """None leaves a field as it was."""

    ware: str
    price: dict[str, str] | None = None
    limited: bool | None = None
    note: str | None = None
    level: int | None = None

    about = ("ware",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        ware = campaign.entity(self.ware)
        if self.price is not None:
            campaign.update(ware, price=dict.fromkeys(vars(ware)["price"]) | self.price)
        if self.limited is not None:
            campaign.update(ware, limited=self.limited)
        if self.level is not None:
            campaign.update(ware, level=self.level)
        if self.note is not None:
            reword(campaign, ware, self, "note", self.note)


class StockChanged(Posting):
    ware: str

    about = ("ware",)

    @property
    def cell(self) -> Cell:
        return self.ware, "stock", None


class WareRemoved(Event):
    ware: str

    about = ("ware",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.entity(self.ware), status="abandoned")
