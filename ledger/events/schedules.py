"""Events about commands that wait for their day."""

from typing import Literal

from ledger.campaign import Campaign
from ledger.events.base import Creation, Event, Json, check_name_is_free


class ScheduleAdded(Creation):
    name: str
    first: int = 0
    every: int = 0
    who: str | None = None
    line: str
    command: str
    given: list[list[Json]]

    about = ("id", "who")

    def check(self, campaign: Campaign) -> None:
        check_name_is_free(campaign, self.id, self.name)


class ScheduleEnded(Event):
    """It is `done` when its one day has come, and `abandoned` when it is stopped."""

    schedule: str
    status: Literal["done", "abandoned"]

    about = ("schedule",)

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.schedule(self.schedule), status=self.status)
