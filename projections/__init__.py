"""The read side: sheets, tallies, standings and history, rebuilt from the ledger."""

from projections.view import View

__all__ = ["View"]
