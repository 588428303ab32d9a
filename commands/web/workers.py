"""Handing slow work to another process."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path

WORKER = "commands.web.slow_work"


async def run_worker(module: str, order: object, scraps: Path) -> str:
    """Why it failed, or else nothing. Cancelling this ends the process.

    The order goes to its standard input, as a location may hold a password."""
    # It imports from where this process does, and keeps its scraps where they get deleted.
    places = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": str(scraps)}
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=PIPE,
        stdout=DEVNULL,
        stderr=PIPE,
        env=os.environ | places,
    )
    try:
        _, said = await worker.communicate(json.dumps(order).encode())
    finally:
        if worker.returncode is None:
            worker.kill()
            await worker.wait()
    if not worker.returncode:
        return ""
    return said.decode(errors="replace").strip() or "It was stopped before its end."
