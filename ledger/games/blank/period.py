from ledger.decisions import calendar
from ledger.rules.house_rules import PERIOD_ACTIONS, PERIOD_DAYS
from ledger.rules.play import Play


class Open(calendar.Open):
    """Open a downtime period for everyone.

    Each gets the actions or days that the house rules give, or the homebrew's [game], or else one
    action. A period that is still open is closed first.
    """

    def length(self, play: Play) -> int:
        return super().length(play) or PERIOD_DAYS.number(play.campaign, play.rules.period_days)

    def usual_actions(self, play: Play, days: int) -> int:
        return PERIOD_ACTIONS.number(play.campaign, play.rules.period_actions or 1)
