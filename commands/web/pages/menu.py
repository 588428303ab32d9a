from fastapi import APIRouter, Response

from commands.web.rendering import page
from commands.web.visits import Visitor

router = APIRouter(include_in_schema=False)


@router.get("/menu")
def menu(visit: Visitor) -> Response:
    return page(visit, "menu.html", players=visit.service.players() if visit.actor.gm else [])
