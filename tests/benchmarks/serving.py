"""Times a player's sheet beside Fava's balance sheet, for docs/performance.md.

    python -m tests.benchmarks.serving FOLDER --fava PATH [--sizes 5000 100000]

FOLDER keeps the generated campaigns for the next run. Memory is read from /proc, so it needs Linux.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from urllib.parse import quote, urlencode, urlsplit

from commands.service import Actor, Service
from tests.benchmarks.campaigns import crew_size
from tests.browser import running_server
from tests.ledger.store.server import free_port

WHO, PLAYER = "Hand 003", "Player 3"
MEGABYTES = 150
SHEETS = [f"/api/sheets/{quote(WHO)}", f"/sheet?{urlencode({'who': WHO})}"]
OTHERS = ["/", "/party", "/log", f"/why?{urlencode({'who': WHO, 'stat': 'wounds'})}", "/recap"]


def fetch(port, path, token=""):
    """Seconds and bytes. Each request has a connection of its own, for both programs alike."""
    start = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port, timeout=600)) as connection:
        connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        answer = connection.getresponse()
        body = answer.read()
    assert answer.status == 200, (path, answer.status, body[:300])
    return time.perf_counter() - start, len(body)


def timed(process, *request):
    """As `fetch`, with the processor's seconds too, which other work on the machine moves less."""
    # Linux's id for the clock of another process.
    clock = ~process.pid << 3 | 2
    start = time.clock_gettime(clock)
    seconds, size = fetch(*request)
    return seconds, time.clock_gettime(clock) - start, size


def peak_megabytes(process):
    return (
        int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024
    )


def write_books(path, entries):
    """As many two-posting transactions as the campaign has entries, and an account a character."""
    rng, size = Random(3), crew_size(entries)
    with path.open("w") as file:
        file.write('option "title" "Peer"\n2020-01-01 open Income:Pool\n')
        file.writelines(f"2020-01-01 open Assets:Hand{it:03}\n" for it in range(size))
        for number in range(entries):
            posting = f"Assets:Hand{rng.randrange(size):03}  {rng.randint(1, 9)} XP"
            file.write(f'2020-01-02 * "Entry {number}"\n  {posting}\n  Income:Pool\n')


@contextmanager
def running_fava(program, books):
    port = free_port()
    words = [program, "--host", "127.0.0.1", "--port", str(port), str(books)]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        try:
            while True:
                try:
                    fetch(port, "/peer/api/balance_sheet")
                    break
                except ConnectionRefusedError:
                    assert process.poll() is None, "Fava did not start"
                    time.sleep(0.2)
            yield process, port
        finally:
            process.kill()


def prepare(folder, size):
    source, books = folder / f"{size}.campaign", folder / f"{size}.beancount"
    if not source.exists():
        code = f"from tests.benchmarks.campaigns import *; generate({str(source)!r}, {size})"
        subprocess.run([sys.executable, "-c", code], check=True)
    if not books.exists():
        write_books(books, size)
    return shutil.copy(source, folder / f"{size}.served"), books


def measure(folder, size, fava, rounds):
    campaign, books = prepare(folder, size)
    with (
        Service.open(campaign, Actor("GM")) as gm,
        running_fava(fava, books) as (peer, peer_port),
        running_server(campaign) as (server, printed),
    ):
        port, token = urlsplit(printed["url"]).port, gm.invite(PLAYER, token=True).token
        asked = {"Fava": (peer, peer_port, "/peer/api/balance_sheet")}
        asked |= {path: (server, port, path, token) for path in SHEETS + OTHERS}
        costs = {name: [] for name in asked}
        for _ in range(rounds + 1):
            # So that no answer of ours can be the last one over again.
            gm.record("adjust", {"who": WHO, "stats": {"xp": 1}})
            for name, request in asked.items():
                costs[name].append(timed(*request))
        alone = peak_megabytes(server)
        with ThreadPoolExecutor(16) as crowd:
            list(crowd.map(lambda path: fetch(port, path, token), SHEETS * 50))
        crowded, theirs = peak_megabytes(server), peak_megabytes(peer)

    middles = {
        name: [statistics.median(it) for it in zip(*runs[1:], strict=True)]
        for name, runs in costs.items()
    }
    most, (their_seconds, their_cpu, _) = 2 if size < 100_000 else 0.25, middles["Fava"]
    print(f"\n| {size:,} entries | KB | ms | × Fava | CPU ms | × Fava | Target |\n|" + "---|" * 7)
    for name, (seconds, cpu, length) in middles.items():
        ratio = seconds / their_seconds
        target = f"{most} ×, {'met' if ratio <= most else 'MISSED'}" * (name in SHEETS)
        times = f"{seconds * 1000:.1f} | {ratio:.2f} | {cpu * 1000:.1f} | {cpu / their_cpu:.2f}"
        print(f"| {name} | {length / 1000:.1f} | {times} | {target} |")
    print(
        f"\nPeak memory: {alone:.0f} MB, and {crowded:.0f} MB with 16 readers at once"
        f" ({MEGABYTES} MB, {'met' if crowded < MEGABYTES else 'MISSED'}). Fava: {theirs:.0f} MB.",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fava", default="fava", help="the program")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5_000, 100_000])
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for size in options.sizes:
        measure(options.folder.absolute(), size, options.fava, options.rounds)


if __name__ == "__main__":
    main()
