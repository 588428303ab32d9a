"""A period's actions, and the Critical Failure that ends them."""

from ledger.campaign import Character
from ledger.decisions import calendar
from ledger.games.r10 import memory
from ledger.rules import effects
from ledger.rules.play import Play

ACTIONS_A_WEEK = 3


class Open(calendar.Open):
    """Open a downtime period for everyone: three actions a week.

    A period that is still open is closed first.
    """

    def length(self, play: Play) -> int:
        days = super().length(play)
        if not days and self.actions is None:
            play.note("No length was given, so it lasts a week.")
            return 7
        return days

    def usual_actions(self, play: Play, days: int) -> int:
        return max(1, ACTIONS_A_WEEK * days // 7)


def take_action(play: Play, who: Character) -> None:
    failure = memory.CRITICAL_FAILURE.of(who)
    play.require(
        not play.settings.in_period or failure is None or failure.period != play.settings.period,
        f"{who} is done for this period, "
        f"after the Critical Failure in entry {failure and failure.entry}.",
        "start the next period with `downtime open`",
        tells_of=[memory.CRITICAL_FAILURE.memo(who)],
    )
    effects.spend(play, who)


def end_downtime(play: Play, who: Character) -> None:
    effects.forfeit_budget(play, who, "lost to a Critical Failure")
    effects.remember(
        play, who, memory.CRITICAL_FAILURE, memory.CriticalFailure(play.settings.period, play.entry)
    )
    play.note(f"{who} is done for this period.")
