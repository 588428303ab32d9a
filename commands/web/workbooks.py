"""Workbooks and other exports that are being made, or wait to be fetched. A long campaign's
takes longer than a proxy waits for an answer, so the work outlives the visit that asked for it."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from commands.service import Actor
from commands.web import limits
from commands.web.workers import WORKER, run_worker
from ledger.errors import DowntimeError, StoreError


class Viewer(NamedTuple):
    actor: Actor
    # Whether a GM has asked for the copy that holds secrets.
    secrets: bool
    # It says which form of export.
    suffix: str


class Order:
    """One viewer's export."""

    def __init__(self, head: str) -> None:
        # The hash of the newest entry when it was asked for.
        self.head = head
        self.ready = asyncio.Event()
        self.result: Path | DowntimeError | None = None


class Workbooks:
    """One is made at a time, and a viewer waits for one of each form at most."""

    def __init__(self, location: str) -> None:
        self._location = location
        self._turn = asyncio.Lock()
        self._orders: dict[Viewer, Order] = {}
        self._tasks: dict[Viewer, asyncio.Task[None]] = {}

    def order(self, viewer: Viewer, head: str, waiting: bool) -> Order:
        """Someone who has been `waiting` gets what they waited for, whatever has been written."""
        known = self._orders.get(viewer)
        if known and (waiting or not known.result):
            return known
        if known and known.head == head and isinstance(known.result, Path):
            return known
        if known:
            self._tasks[viewer].cancel()
        self._orders[viewer] = order = Order(head)
        self._tasks[viewer] = asyncio.create_task(self._fill(viewer, order))
        return order

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _fill(self, viewer: Viewer, order: Order) -> None:
        try:
            with TemporaryDirectory() as folder:
                async with self._turn:
                    order.result = await self._write(viewer, Path(folder, f"export{viewer.suffix}"))
                order.ready.set()
                await asyncio.sleep(limits.WORKBOOK_KEPT_SECONDS)
        except OSError as error:
            order.result = StoreError(f"No file was made: {error}", code="no-workbook")
            order.ready.set()
        finally:
            if self._orders[viewer] is order:
                del self._orders[viewer], self._tasks[viewer]

    async def _write(self, viewer: Viewer, path: Path) -> Path | StoreError:
        actor = viewer.actor
        wanted = ["export", self._location, actor.name, actor.gm, viewer.secrets, str(path)]
        if cause := await run_worker(WORKER, wanted, path.parent):
            return StoreError(f"No file was made: {cause}", code="no-workbook")
        return path
