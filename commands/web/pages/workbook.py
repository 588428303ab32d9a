"""The workbook, in the actor's own view."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Response
from starlette.responses import FileResponse
from starlette.types import Receive, Scope, Send

from commands.filenames import file_for
from commands.web.limits import TooMany
from commands.web.visits import Visit, Visitor, site_of
from ledger.errors import StoreError

router = APIRouter(include_in_schema=False)

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.get("/workbook")
def workbook(visit: Visitor) -> Response:
    return _Download(visit)


class _Download(Response):
    """The work is done as the answer is sent, when the visit has given its ledger back."""

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._site, self._actor = site_of(visit.request), visit.actor
        self._member = visit.member.name
        self._name = Path(file_for(visit.service.banner().name)).with_suffix(".xlsx").name

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        waiting = self._site.awaiting_workbooks
        if self._member in waiting:
            raise TooMany("Your workbook is being made.", "It will arrive by itself.")
        waiting.add(self._member)
        try:
            with TemporaryDirectory() as folder:
                path = Path(folder, "workbook.xlsx")
                async with self._site.workbook_turn:
                    await self._write(path)
                answer = FileResponse(path, media_type=_XLSX, filename=self._name)
                await answer(scope, receive, send)
        finally:
            waiting.discard(self._member)

    async def _write(self, path: Path) -> None:
        # It imports from where this process does, and keeps its scraps where they get deleted.
        places = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": str(path.parent)}
        writer = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "commands.web.workbook_writer"),
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=PIPE,
            env=os.environ | places,
        )
        order = [self._site.location, self._actor.name, self._actor.gm, str(path)]
        try:
            _, said = await writer.communicate(json.dumps(order).encode())
        finally:
            if writer.returncode is None:
                writer.kill()
        if writer.returncode:
            raise StoreError(f"No workbook was made: {said.decode(errors='replace').strip()}")
