"""The read side: sheets, tallies, standings and history, rebuilt from the ledger.

docs/python.md names the public API. Everything else may change.
"""

from typing import TYPE_CHECKING

from projections.view import View

if TYPE_CHECKING:
    from projections.state.sheets import Sheet

__all__ = ["View", "sheet", "summary"]


def sheet(view: View, who: str) -> "Sheet":
    from projections.state import sheets

    return sheets.sheet(view, who)


def summary(view: View, entry: int) -> str:
    """What an entry did, in one line."""
    from projections.history.replay import show

    return show(view, entry).telling.summary
