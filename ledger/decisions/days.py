"""A day of the campaign, typed as its number or as its date."""

from contextlib import suppress
from typing import Annotated, Any, NewType

from ledger.engine.dates import pin_today, read_date
from ledger.engine.fields import read_number, within
from ledger.engine.house_rules import SET_START_DATE, date_of
from ledger.engine.resolve import BadField, Resolver
from ledger.errors import BadInput
from ledger.messages.parts import own_text

# Stored as a number. It is a type of its own so that a form does not ask for digits alone.
_DayNumber = NewType("_DayNumber", int)
Day = Annotated[_DayNumber, within(1)]


def read_day(resolver: Resolver, fields: dict[str, Any], field: str) -> dict[str, Any]:
    """The fields, with any date in this one turned into its day."""
    if (typed := fields.get(field)) is None:
        return fields
    with suppress(ValueError):
        return {**fields, field: read_number(typed)}
    if (start := date_of(resolver.then, 0) or date_of(resolver.today, 0)) is None:
        raise BadField(
            field,
            f'''"{own_text(str(typed)[:40])}" is not the number of a day.''',
            f"To give dates, give day 0 one with {SET_START_DATE}.",
        )
    try:
        when = read_date(pin_today(typed))
    except BadInput as error:
        raise BadField.of(field, error) from None
    if when <= start:
        raise BadField(field, f"{when} is not after day 0.", f"Give a date after {start}.")
    return {**fields, field: (when - start).days}
