"""Showing a form again, with what was typed and why it was refused."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from commands.service.forms.refusals import refusal_of
from commands.web.failures import status_of
from commands.web.remedies import Notice, notice
from commands.web.visits import Visit
from ledger.errors import BadInput, Forbidden, Refused


@dataclass
class Attempt:
    refusal: Notice | None = None
    code: str = ""
    status: int = 200
    data: Mapping[str, object] = field(default_factory=dict)


@contextmanager
def attempt(visit: Visit, back: str = "", command: str = "") -> Iterator[Attempt]:
    """Catches what the person can put right on the same form. The rest gets a page of its own.
    `back` is where that form is, if it is not where it posts to."""
    tried = Attempt()
    try:
        yield tried
    except (BadInput, Refused) as error:
        if isinstance(error, Forbidden) or error.code == "not-found":
            raise
        refusal = refusal_of(visit.service, error, command)
        tried.refusal = notice(refusal, back or visit.address)
        tried.code, tried.status, tried.data = error.code, status_of(error), error.data
