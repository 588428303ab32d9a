"""A community at play, with a server killed half-way. It exits with 1 if anything went wrong.

    python -m tests.benchmarks.load [--stores sqlite postgres] [--seconds 60]

Each reader keeps an event stream open, and asks for a page about once a second. Each writer records
a few times a second, every fifth time by a request that a GM approves. What is not answered is
sent again with its key, and so is one in ten of what was. PostgreSQL gets two servers.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from random import Random

from commands.service import Actor, Service
from tests.benchmarks.serving import verdict
from tests.browser import running_server
from tests.driver import PROGRAM
from tests.ledger.store.server import Server, find_programs, free_port

READERS, WRITERS = 60, 10
PATIENCE_SECONDS = 60
PAGES = ["/", "/sheet?who={}", "/api/sheets/{}", "/party", "/log", "/api/why/{}/xp", "/requests"]


class Run:
    def __init__(self, location, servers):
        self.location, self.ports = location, [free_port() for _ in range(servers)]
        self.over = False
        self.statuses, self.waits, self.streamed = [], defaultdict(list), []
        # Each write's own words, and the entry that it was said to be.
        self.acknowledged = {}

    def cli(self, *words, stdin=""):
        line = [*PROGRAM, *words, "-c", self.location, "--json"]
        done = subprocess.run(line, input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, (words, done.stderr)
        return json.loads(done.stdout)

    def set_up(self):
        everyone = range(READERS + WRITERS)
        lines = ["init Load --game r10"]
        lines += [f"character add Hand{it:02} xp=1 --player Player{it:02}" for it in everyone]
        lines += ["rules set self-serve=other", "open --actions 100000"]
        lines += ["project add Wall --target 1000000"]
        self.cli("run", "-", stdin="\n".join(lines))
        with Service.open(self.location, Actor("GM")) as gm:
            self.tokens = [gm.invite(f"Player{it:02}", token=True).token for it in everyone]
            self.gm = gm.invite("GM", gm=True, token=True).token

    @contextmanager
    def asking(self, rng, token, path, body=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        port = rng.choice(self.ports)
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            yield connection.getresponse()

    def ask(self, rng, token, path, body=None):
        """Until it is answered, by whichever server."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while (start := time.monotonic()) < give_up:
            try:
                with self.asking(rng, token, path, body) as answer:
                    text = answer.read()
            except (OSError, HTTPException):
                self.statuses.append("no answer")
            else:
                self.statuses.append(answer.status)
                if answer.status not in (429, 503):
                    assert answer.status < 300, (path, answer.status, text[:300])
                    self.waits["writes" if body else "reads"].append(time.monotonic() - start)
                    return body and json.loads(text)
            time.sleep(0.3)
        raise TimeoutError(path)

    def read(self, number):
        rng = Random(number)
        while not self.over:
            time.sleep(rng.uniform(0, 2))
            self.ask(rng, self.tokens[number], rng.choice(PAGES).format(f"Hand{number:02}"))

    def follow(self, number):
        rng = Random(number)
        while not self.over:
            with (
                suppress(OSError, HTTPException),
                self.asking(rng, self.tokens[number], "/events") as answer,
            ):
                self.statuses.append(answer.status)
                while not self.over and (line := answer.readline()):
                    self.streamed += [number] * line.startswith(b"data:")
            time.sleep(1)

    def write(self, number):
        rng, token, who = Random(number), self.tokens[number], f"Hand{number:02}"
        for turn in count(1):
            if self.over:
                return
            words = f"load-{number}-{turn}"
            body = {"command": "do other", "fields": {"who": who, "text": "Sweeps"}}
            if turn % 5 == 0:
                body = {"command": "do work", "fields": {"who": who, "project": "Wall"}}
            sent = (token, "/api/entries", body | {"why": words, "key": words})
            said = self.ask(rng, *sent)
            if turn % 5 == 0:
                assert self.ask(rng, *sent)["request"] == said["request"], words
                approval = {"fields": {"risk": 0, "result": "success"}, "key": f"{words}!"}
                sent = (self.gm, f"/api/requests/{said['request']}/approve", approval)
                said = self.ask(rng, *sent)
            self.acknowledged[words] = said["entry"]
            if rng.random() < 0.1:
                assert self.ask(rng, *sent)["entry"] == said["entry"], words
            time.sleep(rng.uniform(0, 0.5))

    def type_lines(self):
        for turn in count(1):
            if self.over:
                return
            words = f"load-cli-{turn}"
            self.acknowledged[words] = self.cli("adjust", "Hand00", "xp=+1", "--why", words)[
                "entry"
            ]
            time.sleep(0.5)

    def time_a_sheet(self):
        """On an idle server. Each is asked for by another reader, so that none has been kept."""
        rng = Random(0)
        for number in range(READERS // 2):
            self.ask(rng, self.tokens[number], f"/sheet?who=Hand{number:02}")
        return statistics.median(self.waits.pop("reads"))

    def play(self, seconds):
        with ExitStack() as stack:
            crowd = stack.enter_context(ThreadPoolExecutor(2 * READERS + WRITERS + 1))
            victim, *_ = [
                stack.enter_context(running_server(self.location, it))[0] for it in self.ports
            ]
            stack.callback(setattr, self, "over", True)
            self.alone = self.time_a_sheet()
            jobs = [crowd.submit(self.type_lines)]
            jobs += [crowd.submit(self.read, it) for it in range(READERS)]
            jobs += [crowd.submit(self.write, READERS + it) for it in range(WRITERS)]
            streams = [crowd.submit(self.follow, it) for it in range(READERS)]
            time.sleep(seconds / 2)
            victim.kill()
            victim.wait()
            stack.enter_context(running_server(self.location, self.ports[0]))
            time.sleep(seconds / 2)
            self.over = True
            faults = [it.exception() for it in jobs]
        return [repr(it) for it in faults + [it.exception() for it in streams] if it]

    def audit(self):
        stored = defaultdict(list)
        for entry in self.cli("replay"):
            if (entry.get("why") or "").startswith("load-"):
                stored[entry["why"]].append(entry["entry"])
        self.cli("verify")
        faults = [
            f"{words} was acknowledged as {self.acknowledged.get(words)}, and is {stored[words]}"
            for words in stored.keys() | self.acknowledged.keys()
            if stored[words] != [self.acknowledged.get(words)]
        ]
        faults += ["a request still waits"] * len(self.cli("requests"))
        faults += ["a reader heard of no change"] * (len(set(self.streamed)) < READERS)
        return faults + ["a 500"] * self.statuses.count(500)

    def describe(self):
        typed = sum("cli" in it for it in self.acknowledged)
        print(f"  {len(self.acknowledged):,} entries acknowledged, {typed} of them typed")
        print(f"  answers: {dict(Counter(self.statuses))}; {len(self.streamed):,} events")
        for kind, waits in self.waits.items():
            cuts = [f"{it * 1000:,.0f} ms" for it in statistics.quantiles(waits, n=20)]
            print(f"  {len(waits):,} {kind}: median {cuts[9]}, 95% within {cuts[18]}")
        cuts = [it / self.alone for it in statistics.quantiles(self.waits["reads"], n=20)]
        print(f"  a sheet alone: {self.alone * 1000:.1f} ms")
        print(f"  the median read is {cuts[9]:.1f} × that ({verdict(cuts[9], 10)})")
        print(f"  95% are within {cuts[18]:.1f} × ({verdict(cuts[18], 40)})")


@contextmanager
def new_location(store):
    if store == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield f"{folder}/load.campaign"
        return
    # These could send the run to somebody's real server.
    for name in [it for it in os.environ if it.startswith("PG")]:
        del os.environ[name]
    with Server(find_programs()) as server:
        yield f"{server.url(server.new_database())}#load"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    stores = ["sqlite", "postgres"]
    parser.add_argument("--stores", nargs="+", choices=stores, default=stores)
    parser.add_argument("--seconds", type=float, default=60)
    options, failed = parser.parse_args(), False
    for store in options.stores:
        with new_location(store) as location:
            run = Run(location, servers=2 if store == "postgres" else 1)
            run.set_up()
            faults = run.play(options.seconds) + run.audit()
        print(f"{store}: {len(faults)} faults", *faults[:10], sep="\n  ")
        run.describe()
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
