"""Dates of the real world, as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime

from ledger.errors import BadInput
from ledger.messages.parts import own_text

_FORMATS = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_YEAR_LAST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})")


def pin_today(typed: object) -> object:
    """For `Decision.resolved`: a rule reads no clock, so an entry stores the date itself."""
    return date.today().isoformat() if str(typed).strip().lower() == "today" else typed


def read_date(typed: object) -> date:
    text = " ".join(str(typed).replace(",", " ").split())
    for form in _FORMATS:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    readings = set()
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        for month, day in ((first, second), (second, first)):
            with suppress(ValueError):
                readings.add(date(year, month, day))
    if len(readings) == 1:
        return readings.pop()
    if readings:
        early, late = sorted(readings)
        raise BadInput(
            f"{text} could be {early.day} {early:%B} or {late.day} {late:%B}.",
            f"Put the year first: {early} or {late}.",
            "ambiguous-date",
            dates=[str(early), str(late)],
        )
    raise BadInput(
        f'''"{own_text(text[:40])}" is not a date.''',
        "Give one such as 2026-03-25, or “today”.",
        "bad-date",
    )
