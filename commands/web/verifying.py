"""Verifying a served campaign. It reads all of history, so it takes no visit's turn."""

from contextvars import copy_context
from threading import Lock, Thread
from weakref import WeakKeyDictionary

from commands.service import Actor, Service
from commands.service.copies import Sound
from commands.web.site import Site
from ledger.errors import DowntimeError


class Verification(Thread):
    def __init__(self, location: str, actor: Actor, seal: str | None) -> None:
        # It only reads, so the server need not wait for it to stop.
        super().__init__(daemon=True)
        self.location, self.actor, self.seal = location, actor, seal
        self.sound: Sound | None = None
        self.fault: DowntimeError | None = None
        self._visit_context = copy_context()

    def run(self) -> None:
        self._visit_context.run(self._verify)

    def _verify(self) -> None:
        try:
            with Service.open(self.location, self.actor) as service:
                self.sound = service.verify(self.seal)
        except DowntimeError as error:
            self.fault = error


_LATEST: WeakKeyDictionary[Site, Verification] = WeakKeyDictionary()
_STARTING = Lock()


def latest(site: Site) -> Verification | None:
    return _LATEST.get(site)


def start(site: Site, actor: Actor, seal: str | None) -> Verification:
    """One at a time for a campaign. Whoever asks for the same again joins it."""
    with _STARTING:
        running = latest(site)
        if not (running and running.is_alive()):
            _LATEST[site] = running = Verification(site.location, actor, seal)
            running.start()
    if running.seal != seal:
        raise DowntimeError("Another check is under way.", "Try again once it ends.", "busy")
    return running
