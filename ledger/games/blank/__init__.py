"""A game with no actions and no stats, for homebrew to fill."""

from ledger.rules.game import Game
from ledger.rules.play import Play


class Blank(Game[Play]):
    title = "Your own game"
    blurb = "no rules until `rules add` brings yours"
    commands = {
        "open": "period.Open",
    }


GAME = Blank()
