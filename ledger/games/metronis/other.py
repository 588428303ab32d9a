from ledger.campaign import Character
from ledger.decisions import other
from ledger.engine.play import Play
from ledger.games.metronis.activity import take_days


class Other(other.Other):
    """Spend days on anything else, with no roll. They are a break in any activity under way."""

    def spend(self, play: Play, who: Character, count: int) -> None:
        take_days(play, who, count)
