"""The read side: sheets, tallies, standings and history, rebuilt from the ledger.

docs/python.md names the public API. Everything else may change.
"""

from projections.sheets import sheet
from projections.view import View

__all__ = ["View", "sheet", "summary"]


def summary(view: View, entry: int) -> str:
    """What an entry did, in one line."""
    from projections.replay import show

    return show(view, entry).telling.summary
