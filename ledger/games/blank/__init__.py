"""A game with no actions and no stats, for homebrew to fill."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ledger.game import Game

if TYPE_CHECKING:
    from ledger.decision import Decision


class Blank(Game):
    title = "Your own game"
    blurb = "no rules until `rules add` brings yours"

    def decisions(self) -> Sequence[type["Decision"]]:
        from ledger.games.blank.period import Open

        return (Open,)


GAME = Blank()
