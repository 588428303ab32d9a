"""Reading a long history a stretch at a time, on several cores."""

import gc
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

from ledger.store.history import History
from ledger.store.snapshots import TOPIC

T = TypeVar("T")
# The entries after the first number, up to and including the second.
Stretch = tuple[int, int]

# Below this many entries, starting a process takes longer than it saves.
SHORTEST = 10_000
# Each process holds the campaign's state.
_MOST_CORES = 4
_cores = 1


@contextmanager
def using_cores(count: int | None = None) -> Iterator[None]:
    """For a front end that owns its process. A library must not start others unasked, as each
    imports the program's main module again."""
    global _cores
    before, _cores = _cores, count or min(os.cpu_count() or 1, _MOST_CORES)
    try:
        yield
    finally:
        _cores = before


def stretches(history: History) -> list[Stretch]:
    """One for each core. Each starts at a snapshot that no later correction reaches back to."""
    store, head = history.store, history.head
    count = min(_cores, head // SHORTEST)
    if count < 2 or store.path is None:
        return [(0, head)]
    spans = [(it.place[0], it.number) for it in history.revision().corrections]
    cuts = [
        it
        for it in history.snapshots.numbers()
        if it < head and not any(reach <= it < number for reach, number in spans)
    ]
    # The last is a little shorter, as its process has the rest of the job to do as well.
    ideal = (head * at / (count - 0.1) for at in range(1, count))
    chosen = {min(cuts, key=lambda it: abs(it - place)) for place in ideal if cuts}
    readable = (it for it in chosen if history.snapshots.topic_of(it) == TOPIC)
    return list(pairwise([0, *sorted(readable), head]))


class Reading(NamedTuple):
    """Tells another process which history to read."""

    path: Path
    head: int
    head_hash: str

    @classmethod
    def of(cls, history: History) -> "Reading":
        return cls(history.store.path or Path(), history.head, history.head_hash)

    def take_up(self, history: History) -> None:
        """That process cannot see entries that are not committed yet."""
        if not history.holds(self.head, self.head_hash):
            raise LookupError(self.head)
        history.head, history.head_hash = self.head, self.head_hash


def each(
    parts: list[Stretch], here: Callable[[Stretch], T], elsewhere: Callable[[Stretch], T]
) -> list[T]:
    """The last is done in this process, and the others each in a new one, which gets `elsewhere`
    as a pickle. A part that fails there is done again here, where its error can be raised."""
    if len(parts) == 1:
        return [here(parts[0])]
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(len(parts) - 1, get_context("spawn"), _prepare) as pool:
        others = [pool.submit(elsewhere, it) for it in parts[:-1]]
        last = here(parts[-1])
        done = zip(parts, others, strict=False)
        return [*(here(part) if it.exception() else it.result() for part, it in done), last]


def _prepare() -> None:
    # Ctrl-C is for the first process to report.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(200_000)
