"""Showing a form again, with what was typed and why it was refused."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from commands.web.failures import status_of
from commands.web.visits import Visit
from commands.web.wording import advice, plain
from ledger.errors import BadInput, Forbidden, Refused


@dataclass
class Attempt:
    # Empty unless it was refused.
    message: str = ""
    hint: str = ""
    code: str = ""
    status: int = 200
    data: Mapping[str, object] = field(default_factory=dict)


@contextmanager
def attempt(visit: Visit) -> Iterator[Attempt]:
    """Catches what the person can put right on the same form. The rest gets a page of its own."""
    tried = Attempt()
    try:
        yield tried
    except (BadInput, Refused) as error:
        if isinstance(error, Forbidden) or error.code == "not-found":
            raise
        tried.message, tried.hint = plain(error.message), advice(error, visit.actor.gm)
        tried.code, tried.status, tried.data = error.code, status_of(error), error.data
