"""A served file's daily backup."""

import asyncio
import logging
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import WeakKeyDictionary

from commands.service.backups import folder_of, has_daily
from commands.web.site import Site
from commands.web.workers import WORKER, run_worker

_CHECK_SECONDS = 600
# For each site that is backed up: why the last try failed, or else nothing.
failures: WeakKeyDictionary[Site, str] = WeakKeyDictionary()
# One at a time, however many campaigns a server has.
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def back_up_daily(site: Site) -> None:
    if not (site.backs_up and (folder := folder_of(site.location))):
        return
    failures[site] = ""
    stopping = asyncio.create_task(site.stopping.wait())
    async for _ in site.every(_CHECK_SECONDS):
        work = asyncio.create_task(_back_up(site, folder))
        await asyncio.wait([work, stopping], return_when=asyncio.FIRST_COMPLETED)
        work.cancel()
        await asyncio.wait([work])


async def _back_up(site: Site, folder: Path) -> None:
    today, cause = date.today(), ""
    try:
        if not has_daily(folder, today):
            async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
                with TemporaryDirectory() as scraps:
                    order = ["backup", site.location, "the server", True, today.isoformat()]
                    cause = await run_worker(WORKER, order, Path(scraps))
    except OSError as error:
        cause = f"{error.strerror}."
    if cause and cause != failures[site]:
        logging.getLogger("downtime").warning("Today's backup failed: %s", cause)
    failures[site] = cause.rpartition("\n")[2]
