from ledger.campaign import Character
from ledger.decisions import other
from ledger.engine.play import Play
from ledger.games.metronis.activity import require_upright, take_days


class OtherDays(other.Other):
    """Spend days on anything else, with no roll. They are a break in any activity under way."""

    def spend(self, play: Play, who: Character, count: int) -> None:
        require_upright(play, who)
        take_days(play, who, count)
