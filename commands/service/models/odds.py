"""What a character can do, and what may come of it."""

from projections.odds.chances import Chance, Odds
from projections.odds.prospects import Prospects
from projections.state.options import Opening, Options

__all__ = ["Chance", "Odds", "Opening", "Options", "Prospects"]
