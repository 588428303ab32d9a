"""Taking up an invitation, signing out, and a GM's look at the site as a player."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from commands.service import Service, members
from commands.web.rendering import bare_page, go_to
from commands.web.site import Site
from commands.web.visits import SEEING_AS, OpenLedger, Visitor, client_of, site_of
from ledger.errors import NotSignedIn

router = APIRouter(include_in_schema=False)


@router.get("/join/{invitation}")
def invitation_page(invitation: str, request: Request, ledger: OpenLedger) -> Response:
    """It uses nothing up, as a chat app fetches a link to show its preview."""
    with _counting_failures(request):
        actor = members.holder(ledger, invitation, "invitation")
    return bare_page("join.html", actor=actor, banner=Service(ledger, actor).banner())


@router.post("/join/{invitation}")
def join(invitation: str, request: Request, ledger: OpenLedger) -> Response:
    with _counting_failures(request):
        secret = members.accept(ledger, invitation)
    response, site = go_to("/"), site_of(request)
    _set_cookie(response, site, site.cookie, secret)
    _set_cookie(response, site, SEEING_AS, "")
    return response


@router.post("/sign-out")
def sign_out(visit: Visitor) -> Response:
    members.sign_out(visit.service.ledger, visit.secret)
    response, site = go_to("/"), site_of(visit.request)
    for name in (site.cookie, SEEING_AS):
        _set_cookie(response, site, name, "")
    return response


@router.post("/see-as")
def see_as(visit: Visitor) -> Response:
    """With no player, back to the GM's own view."""
    own = Service(visit.service.ledger, visit.member)
    player = own.player_to_see_as(visit.typed("player"))
    response = go_to("/")
    _set_cookie(response, site_of(visit.request), SEEING_AS, quote(player))
    return response


def _set_cookie(response: Response, site: Site, name: str, value: str) -> None:
    lasts = members.BROWSER_SECONDS if value else 0
    response.set_cookie(name, value, lasts, secure=site.secure, httponly=True, samesite="lax")


@contextmanager
def _counting_failures(request: Request) -> Iterator[None]:
    try:
        yield
    except NotSignedIn:
        site_of(request).failed_sign_ins.count(client_of(request))
        raise
