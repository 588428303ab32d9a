"""The schedules that run, each with the forms that change it and stop it."""

from fastapi import APIRouter, Response

from commands.service.forms.schedules import running
from commands.web.rendering import page
from commands.web.visits import Visitor

router = APIRouter(include_in_schema=False)


@router.get("/schedules")
def schedules(visit: Visitor) -> Response:
    return page(visit, "schedules.html", tab="/record", running=running(visit.service))
