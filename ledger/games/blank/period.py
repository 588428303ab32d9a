from ledger.decisions import calendar
from ledger.engine.house_rules import PERIOD_DAYS
from ledger.engine.play import Play


class OpenByHouseRules(calendar.Open):
    """Open a downtime period for everyone.

    Each gets the actions or days that the house rules give, or the homebrew's own, or else one
    action. A period that is still open is closed first.
    """

    def length(self, play: Play) -> int:
        usual = PERIOD_DAYS.number(play.campaign, play.rules.game.period_days)
        return super().length(play) or usual
