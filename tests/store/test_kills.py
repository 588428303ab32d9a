"""kill -9 at random moments."""

import random
import time
from pathlib import Path

import pytest

from tests.store.homes import awards
from tests.store.writers import at_once

# For each kind of work: its line, the entries that it writes, and the XP that it gives Mara.
WORK = {
    "append": ("adjust Mara,Odo xp=+1", 1, 1),
    "correction": ("adjust Mara xp=+1 --before 4 --yes", 1, 1),
    "script": ("run awards.txt", 12, 12),
}
# Of each kind.
MOMENTS = 10


@pytest.mark.parametrize("kind", WORK)
def test_a_killed_command_is_stored_whole_or_not_at_all(gm, home, kind):
    command, entries, xp = WORK[kind]
    Path("awards.txt").write_text(awards(12))
    gm("note 'The late entries go before this one.'")
    moments, done = random.Random(kind), 0
    for moment in range(MOMENTS):
        lines = [f"{command} --key {moment}-{n}" for n in range(500)]
        with at_once(lines) as [writer]:
            # The second command shows how long one takes here, and the kill lands in the third.
            results, started = [writer.next()], time.monotonic()
            results.append(writer.next())
            time.sleep((time.monotonic() - started) * moments.uniform(0.2, 1.2))
            writer.kill()
            results += writer.rest()
        assert [it.err for it in results if it.status] == []
        done += len(results)
        assert gm.json("verify")["entries"] in (4 + done * entries, 4 + (done + 1) * entries)
        for line in lines[len(results) - 1 : len(results) + 1]:
            gm(line)
        done += 1
        assert (gm.head(), gm.stat("Mara", "xp")) == (4 + done * entries, done * xp)
    gm("verify")
    assert list(Path().glob("*.campaign?*")) == []
