"""What an export says about itself."""

from ledger.text.names import counted
from projections.view import View


def caption(view: View) -> str:
    """The game, and the point in it that is being read."""
    table = view.campaign.table
    period = f"downtime period {table.period:,} {'under way' if table.in_period else 'over'}"
    parts = [
        view.rules.game.title,
        table.session and f"session {table.session:,}",
        table.period and period,
        table.day and f"{counted(table.day, 'day')} gone by",
        f"up to entry {view.last}",
        view.as_recorded and "as recorded then",
    ]
    return " · ".join(part for part in parts if isinstance(part, str))
