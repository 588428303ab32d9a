"""Events about rolls, choices, threads and notes."""

from typing import Literal

from ledger.campaign import Campaign
from ledger.errors import Refused
from ledger.events.base import Creation, Event, Json
from ledger.messages.parts import command

# Rolled by the ledger, or what the table reported: its faces, its total or the outcome alone.
RollSource = Literal["ledger", "dice", "total", "result"]


class RollMade(Event):
    # Tells the rolls of one entry apart.
    role: str = "roll"
    who: str | None = None
    source: RollSource
    pool: str
    sides: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    total: int | None = None
    working: str = ""
    # The band that the dice gave, and the one that counts once the game has shifted it.
    rolled: str = ""
    band: str = ""
    label: str = ""

    about = ("who",)


class ChoiceOffered(Creation):
    who: str
    prompt: str
    options: list[list[str]]
    least: int = 1
    most: int = 1
    refers: str = ""
    command: str
    given: dict[str, Json]
    data: dict[str, Json]

    about = ("id", "who")


class ChoiceMade(Event):
    """`choice` is None when the answer came with the roll. No picks means that it lapsed."""

    who: str
    choice: str | None = None
    picks: tuple[str, ...] = ()

    about = ("who", "choice")

    def apply(self, campaign: Campaign, entry: int) -> None:
        if self.choice:
            campaign.update(campaign.entity(self.choice), status="settled")


class ThreadOpened(Creation):
    text: str
    kind: str = ""
    who: str | None = None
    due: int | None = None

    about = ("id", "who")


class ThreadResolved(Event):
    thread: str

    about = ("thread",)

    def check(self, campaign: Campaign) -> None:
        if (thread := campaign.thread(self.thread)).finished:
            raise Refused(
                f"Thread {thread.label} is already resolved.",
                f"{command('threads')} lists those that are open.",
                "thread-resolved",
            )

    def apply(self, campaign: Campaign, entry: int) -> None:
        campaign.update(campaign.thread(self.thread), status="resolved")


class NoteMade(Event):
    text: str
    who: str | None = None

    about = ("who",)
