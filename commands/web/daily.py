"""Keeping the calendar up with the real one, where the house rule asks for that."""

import logging

from starlette.concurrency import run_in_threadpool

from commands.service import Actor
from commands.web.site import Site
from ledger.errors import DowntimeError

_CHECK_SECONDS = 60


async def advance_daily(site: Site) -> None:
    """A day that has been reached writes nothing, so several servers may do this."""
    said = ""
    async for _ in site.every(_CHECK_SECONDS):
        try:
            async with site.for_chore() as campaign:
                await run_in_threadpool(campaign.acting_as(Actor("the calendar")).advance_to_today)
        except DowntimeError as error:
            if said != (said := error.message):
                logging.getLogger("downtime").warning("The calendar stands still: %s", said)
