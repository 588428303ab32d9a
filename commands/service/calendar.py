"""The calendar, as far as the actor may see it."""

from commands.service.service import Service
from projections.state.calendar import Calendar, calendar


def calendar_page(
    service: Service, period: int | None = None, start: int | None = None, skipped: int = 0
) -> Calendar:
    return calendar(service.view(), period, start, skipped)
