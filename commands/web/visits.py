"""Who is asking. A route names `Visitor` to get a service for whoever is signed in."""

import hmac
from collections.abc import AsyncIterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Request
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException

from commands.service import Actor, Service
from commands.service.members import holder
from commands.web.site import Site
from ledger.errors import Forbidden, NotSignedIn
from ledger.ledger import Ledger

# A GM's browser keeps here the player whose view of the site it shows.
SEEING_AS = "downtime-as"
# All that a GM can do while seeing the site as a player.
_ALWAYS = ("/see-as", "/sign-out", "/api/odds")
_NO_FORM = FormData()


@dataclass
class Visit:
    request: Request
    # For the member, or for the player whom a GM is seeing the site as.
    service: Service
    member: Actor
    secret: str
    # What was posted, if it was a form.
    form: FormData

    @property
    def actor(self) -> Actor:
        return self.service.actor

    @property
    def form_token(self) -> str:
        """Another site can make a browser send its cookie, but cannot work this out from it."""
        return sha256(f"form {self.secret}".encode()).hexdigest()[:32]

    def typed(self, name: str) -> str:
        value = self.form.get(name)
        return value.strip() if isinstance(value, str) else ""


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def client_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def _ledger(request: Request) -> AsyncIterator[Ledger]:
    # First, so that a slow sender holds no ledger.
    await request.body()
    async with site_of(request).ledger() as ledger:
        try:
            yield ledger
            return
        except (RequestValidationError, HTTPException) as error:
            # The sender's fault is no reason to close the ledger, which is slow to open again.
            fault = error
    raise fault


OpenLedger = Annotated[Ledger, Depends(_ledger, scope="function")]


def signed_in(request: Request, ledger: Ledger) -> tuple[Actor, str]:
    """The member, and the secret that shows it."""
    site = site_of(request)
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    bearer = scheme.lower() == "bearer"
    secret = token.strip() if bearer else request.cookies.get(site.cookie, "")
    try:
        return holder(ledger, secret, "token" if bearer else "browser"), secret
    except NotSignedIn:
        if secret:
            site.failed_sign_ins.count(client_of(request))
        raise


async def _visit(request: Request, ledger: OpenLedger) -> Visit:
    member, secret = await run_in_threadpool(signed_in, request, ledger)
    player = unquote(request.cookies.get(SEEING_AS, "")) if member.gm else ""
    service = Service(ledger, Actor(player, gm=False) if player else member)
    request.state.visit = visit = Visit(request, service, member, secret, _NO_FORM)
    if request.method in ("GET", "HEAD"):
        return visit
    site_of(request).writes.count(member.name)
    if player and request.url.path not in _ALWAYS:
        raise Forbidden(f"You are only looking as {player}.", "Go back to the GM's view first.")
    by_cookie = secret == request.cookies.get(site_of(request).cookie)
    # Another site's page cannot send JSON without the browser asking this server first.
    is_json = request.headers.get("content-type", "").startswith("application/json")
    if not is_json:
        visit.form = await request.form(max_part_size=2**21)
    if by_cookie and not is_json:
        sent = visit.typed("token").encode(errors="replace")
        if not hmac.compare_digest(sent, visit.form_token.encode()):
            raise Forbidden("This form is out of date, or not this site's.", "Reload the page.")
    return visit


Visitor = Annotated[Visit, Depends(_visit)]
