"""Commands in processes of their own. They are forked from one that has done the imports."""

import multiprocessing
import os
from contextlib import contextmanager

from tests.driver import GM

_context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
_PRELOADED = (
    "commands.cli.write.entries commands.cli.write.run ledger.corrections.plan"
    " ledger.decisions.sheets ledger.store.sqlite ledger.store.postgres charset_normalizer wcwidth"
)
_context.set_forkserver_preload([__name__, *_PRELOADED.split()])
# Only a test that is about to fail waits this long.
PATIENCE = 120


def _work(pipe, environment, lines):
    os.environ.update(environment)
    pipe.send("ready")
    pipe.recv()
    for line in lines:
        pipe.send(GM().attempt(line))


class Writer:
    """Reports each command's result once the command has ended."""

    def __init__(self, lines):
        self._pipe, theirs = _context.Pipe()
        environment = {it: os.environ[it] for it in ("DOWNTIME_CAMPAIGN", "DOWNTIME_USER")}
        self._process = _context.Process(target=_work, args=(theirs, environment, lines))
        self._process.start()
        theirs.close()

    def go(self):
        self._pipe.send("go")

    def next(self):
        assert self._pipe.poll(PATIENCE)
        return self._pipe.recv()

    def rest(self):
        results = []
        try:
            while True:
                results.append(self.next())
        except (EOFError, OSError):
            return results

    def kill(self):
        """With SIGKILL."""
        self._process.kill()
        self._process.join()


@contextmanager
def at_once(*jobs):
    """A writer for each list of lines. None begins until all are ready."""
    writers = [Writer(lines) for lines in jobs]
    try:
        for writer in writers:
            assert writer.next() == "ready"
        for writer in writers:
            writer.go()
        yield writers
    finally:
        for writer in writers:
            writer.kill()
