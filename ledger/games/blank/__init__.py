"""A game with no actions and no stats, for homebrew to fill."""

from ledger.engine.game import Game
from ledger.engine.house_rules import PERIOD_ACTIONS, PERIOD_DAYS
from ledger.engine.play import Play


class Blank(Game[Play]):
    title = "Your own game"
    blurb = "no rules until you add your own"
    version = 4
    house_rules = (PERIOD_ACTIONS, PERIOD_DAYS)
    commands = {
        "open": "period.OpenByHouseRules",
    }


GAME = Blank()
