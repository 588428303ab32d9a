from fastapi import APIRouter, Response

from commands.service import recaps
from commands.web.rendering import page
from commands.web.visits import Visitor

router = APIRouter(include_in_schema=False)


@router.get("/recap")
def recap(visit: Visitor, session: int | None = None, chat: bool = False) -> Response:
    latest = recaps.latest_session(visit.service)
    session = latest if session is None else session
    if chat:
        messages = recaps.to_post(visit.service, session)
        return page(visit, "recap_for_chat.html", session=session, messages=messages)
    return page(visit, "recap.html", news=recaps.to_read(visit.service, session), latest=latest)
