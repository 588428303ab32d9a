"""One served campaign: where it is reached, and its open ledgers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool

from commands.service import Actor, Service
from commands.web import limits
from commands.web.workbooks import Workbooks
from ledger.errors import DowntimeError, StoreError

# How many visits are served at once; the others wait. Each holds the campaign's state in memory.
LEDGERS = 4
# Until a visit has been found to be someone's.
_STRANGER = Actor("a stranger", gm=False)


class Site:
    def __init__(self, location: str, url: str, hosts: tuple[str, ...] = ()) -> None:
        """`hosts` are names that it answers to, besides the URL's own."""
        self.location, self.url = location, url.rstrip("/")
        parts = urlsplit(self.url)
        self.secure = parts.scheme == "https"
        self.hosts = {"localhost", parts.hostname, *hosts}
        self.failed_sign_ins = limits.PerMinute(limits.FAILED_SIGN_INS, "failed sign-ins")
        self.writes = limits.PerMinute(limits.WRITES, "writes")
        self.workbooks = Workbooks(location)
        self.stopping = asyncio.Event()
        self._idle: list[Service] = []
        self._turns = asyncio.Semaphore(LEDGERS)

    def answers_to(self, host: str | None) -> bool:
        """An address in figures is no other site's name, so any will do."""
        try:
            return host in self.hosts or bool(ip_address(host or ""))
        except ValueError:
            return False

    @asynccontextmanager
    async def campaign(self, out_of_turn: bool = False) -> AsyncIterator[Service]:
        """For one visit at a time. It is kept open, with its connection and its state, so the next
        visit only reads what has been appended since."""
        async with nullcontext() if out_of_turn else self._turns:
            service = self._idle.pop() if self._idle else None
            service = service or await run_in_threadpool(Service.open, self.location, _STRANGER)
            sound = False
            try:
                await run_in_threadpool(service.refresh)
                yield service
                sound = True
            except DowntimeError as error:
                sound = not isinstance(error, StoreError)
                raise
            finally:
                self._idle.append(service) if sound else service.close()

    async def every(self, seconds: float) -> AsyncIterator[None]:
        """Until the server stops. Such work is not cancelled, as a thread may be in a ledger."""
        while not self.stopping.is_set():
            yield
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), seconds)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
