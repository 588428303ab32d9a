"""Workbooks that are being made, or wait to be fetched. A long campaign's takes longer than a
proxy waits for an answer, so the work outlives the visit that asked for it."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from commands.service import Actor
from commands.web import limits
from ledger.errors import DowntimeError, StoreError


class Viewer(NamedTuple):
    actor: Actor
    # Whether a GM has asked for the workbook that holds secrets.
    secrets: bool


class Order:
    """One viewer's workbook."""

    def __init__(self, head: str) -> None:
        # The hash of the newest entry when it was asked for.
        self.head = head
        self.ready = asyncio.Event()
        self.result: Path | DowntimeError | None = None


class Workbooks:
    """One is made at a time, and a viewer waits for one at most."""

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
                    order.result = await self._write(viewer, Path(folder, "workbook.xlsx"))
                order.ready.set()
                await asyncio.sleep(limits.WORKBOOK_KEPT_SECONDS)
        except OSError as error:
            order.result = StoreError(f"No workbook was made: {error}", code="no-workbook")
            order.ready.set()
        finally:
            if self._orders[viewer] is order:
                del self._orders[viewer], self._tasks[viewer]

    async def _write(self, viewer: Viewer, path: Path) -> Path | StoreError:
        # It imports from where this process does, and keeps its scraps where they get deleted.
        places = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": str(path.parent)}
        writer = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "commands.web.workbook_writer"),
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=PIPE,
            env=os.environ | places,
        )
        wanted = [self._location, viewer.actor.name, viewer.actor.gm, viewer.secrets, str(path)]
        try:
            _, said = await writer.communicate(json.dumps(wanted).encode())
        finally:
            if writer.returncode is None:
                writer.kill()
                await writer.wait()
        if writer.returncode:
            cause = said.decode(errors="replace").strip()
            return StoreError(f"No workbook was made: {cause}", code="no-workbook")
        return path
