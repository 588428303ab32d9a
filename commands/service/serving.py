"""What stands at the top of every page, and what tells an open page that it is out of date."""

from typing import NamedTuple

from commands.service.viewing import Viewing
from commands.service.writing import Writing
from ledger.campaign.secrecy import find_player
from ledger.engine.house_rules import ADVANCE_DAILY, date_of


class Banner(NamedTuple):
    name: str
    when: str
    # How many requests wait for this actor, or on their behalf.
    requests: int
    mark: str


class Serving(Writing, Viewing):
    def banner(self) -> Banner:
        from projections.state.requests import waiting_count

        view = self.view()
        settings = view.campaign.settings
        date = date_of(view.campaign, settings.day)
        when = [
            view.rules.game.title,
            f"period {settings.period:,} is open" if settings.in_period else "no period is open",
            date.isoformat() if date else f"day {settings.day:,}" * bool(settings.day),
        ]
        said = " · ".join(filter(None, when))
        return Banner(settings.name, said, waiting_count(view), self.change_mark())

    def change_mark(self) -> str:
        """It differs once anything has been written. It is no hash of an entry, which would let
        a player test guesses at a secret one."""
        from ledger.requests.queue import Queue

        return f"{self.ledger.history.head}.{Queue.of(self.ledger.store).version}"

    def player_to_see_as(self, typed: str) -> str:
        self._require_gm("see the campaign as someone else")
        return typed and find_player(self.ledger.campaign, typed)

    def advance_to_today(self) -> None:
        """Only under the house rule that asks for it."""
        campaign = self.ledger.campaign
        if ADVANCE_DAILY.value(campaign) == "on" and date_of(campaign, 0):
            self.record("advance", {"until": "today"})
