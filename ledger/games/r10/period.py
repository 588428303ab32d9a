"""A period's actions, and the Critical Failure that ends them."""

from ledger.campaign import Character
from ledger.decisions import calendar
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.play import Play
from ledger.games.r10 import house_rules, memory
from ledger.messages.parts import command


class OpenByTheWeek(calendar.Open):
    """Open a downtime period for everyone, with actions by the week.

    A house rule says how many. A period that is still open is closed first.
    """

    def length(self, play: Play) -> int:
        days = super().length(play)
        if not days and self.actions is None:
            play.note("No length was given, so it lasts a week.")
            return 7
        return days

    def usual_actions(self, play: Play, days: int) -> int:
        return max(1, house_rules.ACTIONS_PER_WEEK.number(play.campaign) * days // 7)


class TakesNoAction(Decision):
    """A character who is done for the period can still have a part in it."""


def require_not_done(play: Play, who: Character, way_out: str = "") -> None:
    """A Critical Failure also bars help that would cost no action."""
    failure = memory.CRITICAL_FAILURE.of(who)
    play.require(
        not play.settings.in_period or failure is None or failure.period != play.settings.period,
        f"{who} is done for this period, "
        f"after the Critical Failure in entry {failure and failure.entry}.",
        way_out or f"name someone else, start the next period with {command('open')}",
        tells_of=[memory.CRITICAL_FAILURE.memo(who)],
        code="done-for-the-period",
        who=who.id,
        entry=failure and failure.entry,
    )


def end_downtime(play: Play, who: Character) -> None:
    effects.forfeit_budget(play, who, "lost to a Critical Failure")
    effects.remember(
        play, who, memory.CRITICAL_FAILURE, memory.CriticalFailure(play.settings.period, play.entry)
    )
    play.note(f"{who} is done for this period.")
