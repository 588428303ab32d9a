"""Events about time, and the budgets that a period gives."""

from ledger.campaign import Campaign, Cell
from ledger.errors import Refused
from ledger.events.base import Event, Posting


class SessionStarted(Event):
    title: str = ""

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.add(campaign.settings, "session", None, 1)


class PeriodOpened(Event):
    days: int = 0
    actions: int = 0

    def apply(self, campaign: Campaign, entry: int) -> None:
        settings = campaign.settings
        campaign.update(
            settings,
            period=settings.period + 1,
            in_period=True,
            period_days=self.days,
            period_actions=self.actions,
        )
        for character in campaign.characters.unordered():
            if character.spent:
                campaign.put(character, "spent", None, [])


class PeriodClosed(Event):
    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.settings, in_period=False, period_days=0, period_actions=0)


class TimePassed(Event):
    days: int

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.add(campaign.settings, "day", None, self.days)


class ActionsChanged(Posting):
    """Actions granted, lost or lapsed."""

    by: int
    who: str

    about = ("who",)

    @property
    def cell(self) -> Cell:
        return self.who, "actions", None

    def check(self, campaign: Campaign) -> None:
        character, budget = campaign.character(self.who), self.cell[1]
        if (left := getattr(character, budget)) + self.by < 0:
            raise Refused(
                f"{character} has {left} {budget} left, and cannot lose {-self.by}.",
                f"Take {left} or fewer.",
                "no-budget",
                unit=budget,
                left=left,
                takes=-self.by,
            )


class ActionSpent(ActionsChanged):
    by: int = -1

    def apply(self, campaign: Campaign, entry: int) -> None:
        character = campaign.character(self.who)
        campaign.add(character, self.cell[1], None, self.by)
        if character.spent[-1:] != [entry]:
            campaign.put(character, "spent", None, [*character.spent[-19:], entry])


class DaysChanged(ActionsChanged):
    """Days granted, lost or lapsed."""

    @property
    def cell(self) -> Cell:
        return self.who, "days", None


class DaysSpent(DaysChanged, ActionSpent):
    pass
