"""Events about characters and what is on their sheets."""

from ledger.campaign import Campaign, Cell, Condition, Holding
from ledger.campaign.character import record_key
from ledger.errors import Refused
from ledger.events.base import Creation, Event, Json, Posting, check_name_is_free, reword
from ledger.messages.parts import command


class CharacterAdded(Creation):
    name: str
    player: str = ""
    npc: bool = False

    def check(self, campaign: Campaign) -> None:
        check_name_is_free(campaign, self.id, self.name)


class Renamed(Event):
    subject: str
    name: str

    about = ("subject",)

    def check(self, campaign: Campaign) -> None:
        check_name_is_free(campaign, self.subject, self.name)

    def apply(self, campaign: Campaign, entry: int) -> None:
        reword(campaign, campaign.entity(self.subject), self, "name", self.name)


class PlayerChanged(Event):
    who: str
    player: str

    about = ("who",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        reword(campaign, campaign.character(self.who), self, "player", self.player)


class CharacterRetired(Event):
    who: str
    retired: bool = True

    about = ("who",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.character(self.who), status="retired" if self.retired else "open")


class CharacterDied(Event):
    who: str

    about = ("who",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.character(self.who), status="dead")


class CharacterAway(Event):
    who: str
    away: bool = True

    about = ("who",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.character(self.who), status="away" if self.away else "open")


class StatChanged(Posting):
    """`who` is a character, or a faction that has numbers of its own."""

    who: str
    stat: str

    about = ("who",)

    @property
    def cell(self) -> Cell:
        return self.who, "stats", self.stat


class WoundsHealed(StatChanged):
    stat: str = "wounds"


class HoldingGained(Event):
    who: str
    name: str
    kind: str = "item"
    count: int = 1
    note: str = ""
    data: dict[str, Json] | None = None

    about = ("who",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        owner, key = campaign.character(self.who), record_key(self.name, self.kind)
        new = Holding(self.name, self.kind, self.count, self.note, self.data or {}, [*self.secret])
        if old := owner.holdings.get(key):
            # A secret gain only moves the count of what players already know.
            known = old if self.secret else new
            note = known.note or (old.note if not old.secret else "")
            new = known._replace(
                quantity=old.quantity + self.count, note=note, data=old.data | known.data
            )
        campaign.put(owner, "holdings", key, new)


class HoldingLost(Event):
    who: str
    name: str
    kind: str = "item"
    count: int = 1

    about = ("who",)

    def check(self, campaign: Campaign) -> None:
        owner = campaign.character(self.who)
        held = owner.holdings.get(record_key(self.name, self.kind))
        if held is None or held.quantity < self.count:
            has = held.quantity if held else 0
            raise Refused(
                f"{owner} has {has} of {self.name}, and cannot lose {self.count}.",
                f"{command('sheet', {'who': owner})} lists what they hold.",
                "too-few",
                has=has,
                takes=self.count,
            )

    def apply(self, campaign: Campaign, entry: int) -> None:
        owner, key = campaign.character(self.who), record_key(self.name, self.kind)
        left = owner.holdings[key].quantity - self.count
        held = owner.holdings[key]._replace(quantity=left)
        campaign.put(owner, "holdings", key, held if left else None)


class ConditionAdded(Event):
    """Replaces a condition of the same name and kind."""

    who: str
    name: str
    kind: str = "condition"
    note: str = ""
    data: dict[str, Json] | None = None

    about = ("who",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        condition = Condition(self.name, self.kind, self.note, self.data or {}, [*self.secret])
        key = record_key(self.name, self.kind)
        campaign.put(campaign.character(self.who), "conditions", key, condition)


class ConditionRemoved(Event):
    who: str
    name: str
    kind: str = "condition"

    about = ("who",)

    def check(self, campaign: Campaign) -> None:
        character = campaign.character(self.who)
        if record_key(self.name, self.kind) not in character.conditions:
            raise Refused(
                f"{character} does not have the condition {self.name}.",
                f"{command('sheet', {'who': character})} lists those that they have.",
                "no-such-condition",
            )

    def apply(self, campaign: Campaign, entry: int) -> None:
        key = record_key(self.name, self.kind)
        campaign.put(campaign.character(self.who), "conditions", key, None)
