"""From a use case's result to the JSON that the command line prints for it."""

from collections.abc import Iterator
from decimal import Decimal

from ledger.messages.media import TERMINAL
from ledger.text.amounts import as_number
from projections.results import Result

_PLAIN = (int, float, type(None))


def as_json(result: object) -> object:
    """Dicts, lists, text and numbers, with each message as the command line words it."""
    if isinstance(result, str):
        return TERMINAL.render(result)
    if isinstance(result, _PLAIN):
        return result
    if isinstance(result, Decimal):
        return as_number(result)
    if isinstance(result, Result):
        return as_json(result.model_dump())
    if isinstance(result, list | tuple | Iterator):
        return [it if isinstance(it, _PLAIN) else as_json(it) for it in result]
    fields = result if isinstance(result, dict) else vars(result)
    return {key: it if isinstance(it, _PLAIN) else as_json(it) for key, it in fields.items()}
