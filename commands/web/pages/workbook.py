"""The workbook and the other exports, in the actor's own view."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Literal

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

Form = Literal["workbook", "page", "csv", "archive"]
_SUFFIXES = {"workbook": ".xlsx", "page": ".html", "csv": ".zip", "archive": ".jsonl"}
_TYPES = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".html": "text/html",
    ".zip": "application/zip",
    ".jsonl": "application/jsonl",
}


@router.get("/downloads")
def downloads(visit: Visitor) -> Response:
    return page(visit, "downloads.html")


@router.get("/workbook")
def workbook(visit: Visitor, gm: bool = False, waiting: bool = False) -> Response:
    return export(visit, "workbook", gm, waiting)


@router.get("/export")
def export(visit: Visitor, form: Form, gm: bool = False, waiting: bool = False) -> Response:
    secrets = gm or form == "archive"
    if secrets:
        visit.service.require_gm("download a copy that holds secrets")
    return _Download(visit, form, secrets, waiting)


class _Download(Response):
    """The waiting is done as the answer is sent, when the visit has given its ledger back."""

    def __init__(self, visit: Visit, form: Form, secrets: bool, waiting: bool) -> None:
        super().__init__()
        viewer = Viewer(visit.actor, secrets, _SUFFIXES[form])
        self._site, self._viewer, self._waiting = site_of(visit.request), viewer, waiting
        self._head = visit.service.head_hash
        stem = Path(file_for(visit.service.banner().name)).stem
        # So that it is not sent to the players by mistake.
        self._name = f"{stem}{'-with-secrets' * secrets}{viewer.suffix}"
        self._not_yet = page(visit, "workbook.html", 202)
        again = link("/export", form=form, gm=secrets, waiting=True)
        self._not_yet.headers["Refresh"] = f"1; url={again}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        order = self._site.workbooks.order(self._viewer, self._head, self._waiting)
        with suppress(TimeoutError):
            await asyncio.wait_for(order.ready.wait(), limits.WORKBOOK_WAIT_SECONDS)
        if isinstance(order.result, DowntimeError):
            raise order.result
        answer: Response = self._not_yet
        if order.result:
            kind = _TYPES[self._viewer.suffix]
            answer = FileResponse(order.result, media_type=kind, filename=self._name)
        await answer(scope, receive, send)
