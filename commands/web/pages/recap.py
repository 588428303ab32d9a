from fastapi import APIRouter, Response

from commands.web.kept_pages import kept
from commands.web.rendering import page
from commands.web.visits import Visitor

router = APIRouter(include_in_schema=False)


@router.get("/recap")
@kept
def recap(visit: Visitor, session: int | None = None, chat: bool = False) -> Response:
    latest = visit.service.latest_session()
    session = latest if session is None else session
    if chat:
        messages = visit.service.recap_to_post(session)
        return page(visit, "recap_for_chat.html", session=session, messages=messages)
    return page(visit, "recap.html", news=visit.service.recap_to_read(session), latest=latest)
