"""The workbook, in the actor's own view."""

import asyncio
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter, Response
from starlette.responses import FileResponse
from starlette.types import Receive, Scope, Send

from commands.filenames import file_for
from commands.web import limits
from commands.web.addresses import link
from commands.web.rendering import page
from commands.web.visits import Visit, Visitor, site_of
from commands.web.workbooks import Viewer
from ledger.errors import DowntimeError

router = APIRouter(include_in_schema=False)

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.get("/workbook")
def workbook(visit: Visitor, gm: bool = False, waiting: bool = False) -> Response:
    if gm:
        visit.service.require_gm("download the workbook that holds secrets")
    return _Download(visit, Viewer(visit.actor, gm), waiting)


class _Download(Response):
    """The waiting is done as the answer is sent, when the visit has given its ledger back."""

    def __init__(self, visit: Visit, viewer: Viewer, waiting: bool) -> None:
        super().__init__()
        self._site, self._viewer, self._waiting = site_of(visit.request), viewer, waiting
        self._head = visit.service.head_hash
        self._name = Path(file_for(visit.service.banner().name)).with_suffix(".xlsx").name
        self._not_yet = page(visit, "workbook.html", 202)
        again = link("/workbook", gm=viewer.secrets, waiting=True)
        self._not_yet.headers["Refresh"] = f"1; url={again}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        order = self._site.workbooks.order(self._viewer, self._head, self._waiting)
        with suppress(TimeoutError):
            await asyncio.wait_for(order.ready.wait(), limits.WORKBOOK_WAIT_SECONDS)
        if isinstance(order.result, DowntimeError):
            raise order.result
        answer: Response = self._not_yet
        if order.result:
            answer = FileResponse(order.result, media_type=_XLSX, filename=self._name)
        await answer(scope, receive, send)
