"""What a character can do, and what may come of it."""

from projections.odds.chances import Chance, Odds
from projections.odds.figures import charted, percent, tenths
from projections.odds.prospects import Prospects
from projections.state.options import MOST_VALUES, Opening, Options, Prospect

__all__ = [
    "MOST_VALUES",
    "Chance",
    "Odds",
    "Opening",
    "Options",
    "Prospect",
    "Prospects",
    "charted",
    "percent",
    "tenths",
]
