"""A game with no actions and no stats, for homebrew to fill."""

from ledger.rules.game import Game
from ledger.rules.house_rules import PERIOD_ACTIONS, PERIOD_DAYS
from ledger.rules.play import Play


class Blank(Game[Play]):
    title = "Your own game"
    blurb = "no rules until `rules add` brings yours"
    version = 4
    house_rules = (PERIOD_ACTIONS, PERIOD_DAYS)
    commands = {
        "open": "period.Open",
    }


GAME = Blank()
