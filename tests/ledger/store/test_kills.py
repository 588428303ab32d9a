"""kill -9 at 40 seeded moments on each back end: ten in each of four kinds of work."""

import random
import time
from pathlib import Path

import pytest

from tests.ledger.store.homes import awards
from tests.ledger.store.writers import at_once

MOMENTS = 10
# Far more than a writer gets through before it is killed.
AHEAD = 200


def append(job):
    return "adjust Mara,Odo xp=+1"


def correction(job):
    return "adjust Mara xp=+1 --before 4 --yes"


def script(job):
    Path("awards.txt").write_text(awards(12))
    return "run awards.txt"


def roster(job):
    rows = "".join(f"{name},{job + 1}\n" for name in ("Odo", "Mara", f"Ash {job}", f"Bo {job}"))
    Path(f"crew{job}.csv").write_text(f"name,xp\n{rows}")
    return f"import roster crew{job}.csv --yes"


# Each job writes this many entries, and leaves Mara with this much more XP.
@pytest.mark.parametrize(
    ("work", "entries", "xp"),
    [(append, 1, 1), (correction, 1, 1), (script, 12, 12), (roster, 4, 1)],
)
def test_a_killed_command_is_stored_whole_or_not_at_all(gm, home, work, entries, xp):
    gm("note 'The late entries go before this one.'")
    moments, lines, done = random.Random(work.__name__), [], 0
    for _ in range(MOMENTS):
        lines += [f"{work(job)} --key job{job}" for job in range(len(lines), done + AHEAD)]
        with at_once(lines[done:]) as [writer]:
            # The second job shows how long one takes here, so that the kill lands in the third.
            acknowledged, started = [writer.next()], time.monotonic()
            acknowledged.append(writer.next())
            time.sleep((time.monotonic() - started) * moments.uniform(0.2, 1.2))
            writer.kill()
            acknowledged += writer.rest()
        assert [it.err for it in acknowledged if it.status] == []
        done += len(acknowledged)
        assert gm.json("verify")["entries"] in (4 + done * entries, 4 + (done + 1) * entries)
        for retried in lines[done - 1 : done + 1]:
            gm(retried)
        done += 1
        assert (gm.head(), gm.stat("Mara", "xp")) == (4 + done * entries, done * xp)
    gm("verify")
    assert list(Path().glob("*.campaign?*")) == []
