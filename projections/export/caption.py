"""What an export says about itself."""

from ledger.engine.house_rules import date_of
from ledger.text.names import counted
from projections.view import View


def caption(view: View) -> str:
    """The game, the point in it that is being read, and the player whose view it is."""
    settings = view.campaign.settings
    period = f"downtime period {settings.period:,} {'under way' if settings.in_period else 'over'}"
    parts = [
        view.rules.game.title,
        settings.session and f"session {settings.session:,}",
        settings.period and period,
        settings.day and f"{counted(settings.day, 'day')} gone by",
        (date := date_of(view.campaign, settings.day)) and date.isoformat(),
        f"up to entry {view.last}",
        view.as_recorded and "as recorded then",
        view.viewer.name and f"as {view.viewer.name} sees it",
    ]
    return " · ".join(part for part in parts if isinstance(part, str))
