from ledger.decisions import calendar
from ledger.rules.play import Play


class Open(calendar.Open):
    """Open a downtime period for everyone.

    Each gets the actions or days that the homebrew's [game] gives, or else one action. A period
    that is still open is closed first.
    """

    def length(self, play: Play) -> int:
        return super().length(play) or play.rules.period_days

    def usual_actions(self, play: Play, days: int) -> int:
        return play.rules.period_actions or 1
