"""Leaving play, for a while or for good, is a break in any training."""

from ledger.decisions import characters
from ledger.engine.play import Play
from ledger.games.metronis import activity


class SendFromTraining(characters.SendAway):
    """Mark a character as away: left out of new periods, and of what everyone does.

    What falls due for them still does. Trait training starts again.
    """

    def decide(self, play: Play) -> str:
        summary = super().decide(play)
        _break_off(play, self.who, "time away")
        return summary


class RetireFromTraining(characters.RetireCharacter):
    __doc__ = characters.RetireCharacter.__doc__

    def decide(self, play: Play) -> str:
        summary = super().decide(play)
        if not self.back:
            _break_off(play, self.who, "out of play")
        return summary


def _break_off(play: Play, who: str, reason: str) -> None:
    for project in activity.underway(play.campaign, play.campaign.character(who)):
        with play.aside(project):
            activity.break_off(play, project, reason)
