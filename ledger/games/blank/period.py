from ledger.decisions import calendar
from ledger.rules.play import Play


class Open(calendar.Open):
    """Open a downtime period for everyone.

    Each gets the actions or days that the homebrew's [game] gives, or else one action. A period
    that is still open is closed first.
    """

    def length(self, play: Play) -> int:
        frame = play.rules.frame
        return super().length(play) or (frame and frame.days) or 0

    def usual_actions(self, play: Play, days: int) -> int:
        frame = play.rules.frame
        return (frame and frame.actions) or 1
