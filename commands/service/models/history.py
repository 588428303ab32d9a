"""How things came to be."""

from projections.history.audit import Audit, Reroll, Spread
from projections.history.recap_parts import Recap
from projections.history.replay import Account
from projections.history.why import Why

__all__ = ["Account", "Audit", "Recap", "Reroll", "Spread", "Why"]
