"""Spending and gaining, in one line."""

from fastapi import APIRouter, Response

from commands.service.forms.filling import send_fields
from commands.service.forms.purses import COMMAND, purse_fields, purses
from commands.web.addresses import link
from commands.web.pages.recording import to_outcome
from commands.web.refusals import Attempt, attempt
from commands.web.rendering import page
from commands.web.visits import Visit, Visitor

router = APIRouter(include_in_schema=False)


@router.get("/purse")
def purse(visit: Visitor, who: str) -> Response:
    return _drawn(visit, who, Attempt())


@router.post("/purse")
def change_purse(visit: Visitor, who: str) -> Response:
    with attempt(visit, link("/purse", who=who), COMMAND) as tried:
        fields = purse_fields(who, visit.typed("stat"), visit.typed("amount"), visit.typed("way"))
        return to_outcome(visit, send_fields(visit.service, COMMAND, fields, visit.sent))
    return _drawn(visit, who, tried)


def _drawn(visit: Visit, who: str, tried: Attempt) -> Response:
    shown = {"purses": purses(visit.service, who), "tried": tried}
    return page(visit, "purse.html", tried.status, tab="/record", **shown)
