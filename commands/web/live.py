"""Telling open pages that something has changed, and never what."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi import APIRouter, Request
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from commands.service import Actor, Service
from commands.web import limits
from commands.web.site import Site
from commands.web.visits import signed_in, site_of
from ledger.errors import DowntimeError

router = APIRouter(include_in_schema=False)

# The store is asked this often, since the command line and other servers write to it too.
_POLL_SECONDS = 0.5
_SERVER = Actor("the server")


class Pulse:
    """One look at the store serves all the open pages."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.streams: Counter[str] = Counter()
        # What pages were made from, and who can sign in.
        self.mark, self.members = "", ""
        self.beat = asyncio.Event()

    async def run(self) -> None:
        async for _ in self.site.every(_POLL_SECONDS):
            if self.streams.total():
                with suppress(DowntimeError):
                    # Behind a crowd of visits, open pages would hear nothing for as long.
                    async with self.site.campaign(out_of_turn=True) as campaign:
                        await run_in_threadpool(self._look, campaign.acting_as(_SERVER))
                beat, self.beat = self.beat, asyncio.Event()
                beat.set()

    def _look(self, service: Service) -> None:
        self.mark, self.members = service.change_mark(), repr(service.members())


@router.get("/events")
async def events(request: Request) -> EventSourceResponse:
    site = site_of(request)
    pulse: Pulse = request.app.state.pulse

    async def member() -> str:
        async with site.campaign() as campaign:
            return (await run_in_threadpool(signed_in, request, campaign)).member.name

    name = await member()

    def is_full() -> bool:
        return pulse.streams.total() >= limits.STREAMS or pulse.streams[name] >= limits.STREAMS_EACH

    if is_full():
        raise limits.TooMany("Too many pages are open.", "Close one of them.")

    async def changes() -> AsyncIterator[dict[str, str]]:
        if is_full():
            return
        pulse.streams[name] += 1
        mark, members = "", None
        try:
            with suppress(DowntimeError):
                while True:
                    await pulse.beat.wait()
                    if members != (members := pulse.members):
                        await member()
                    if mark != (mark := pulse.mark):
                        yield {"data": mark}
        finally:
            pulse.streams[name] -= 1

    return EventSourceResponse(changes())
