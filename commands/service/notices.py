"""Hearing the answer to a request, a query or a claim."""

from commands.service.actor import Actor
from commands.service.requests import visible
from commands.service.views import view_for
from ledger.ledger import Ledger
from ledger.requests.book import RequestBook
from projections.state.notices import Notice
from projections.state.notices import notices as read_notices


def notices(ledger: Ledger, actor: Actor) -> list[Notice]:
    """The actor's own, oldest first."""
    with ledger.one_thread:
        return read_notices(view_for(ledger, actor), actor.name)


def dismiss(ledger: Ledger, actor: Actor, request: int) -> None:
    """It does nothing if the actor has no such notice, as after a second tap."""
    with ledger.writing():
        found = visible(ledger, view_for(ledger, actor), request)
        if any(it.request == request for it in notices(ledger, actor)):
            found.dismiss(actor.name)
            RequestBook(ledger.store).keep(found)
