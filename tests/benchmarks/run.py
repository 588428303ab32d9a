"""Times whole processes side by side, and prints the table in docs/performance.md.

    python -m tests.benchmarks.run FOLDER [--sizes 5000 100000 1000000]

FOLDER keeps the generated campaigns for the next run. The peers need `hledger` and `ledger`.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.layouts import PIECES

PROGRAM = [sys.executable, "-m", "commands"]
FLOOR = [
    sys.executable,
    "-c",
    "import click, pydantic, eventsourcing.sqlite\nclass M(pydantic.BaseModel):\n    x: int",
]
WHO = "Hand 003"
ROUTINE = {
    "do": ["do", "work", WHO, "Benchmark job", "--risk", "1", "--result", "success"],
    "sheet": ["sheet", WHO],
    "status": ["status"],
    "undo": ["undo"],
}
VIEWED = {
    "sheet": ["sheet", WHO],
    "status": ["status"],
    "log": ["log"],
    "why": ["why", WHO, "wounds"],
}
WITH_PIECE = [sys.executable, "-m", "tests.benchmarks.layouts"]
# A roll in each of the other games. The override lets it be made again and again.
ROLLS = {
    "lancer": "gather-information Ada Vault --total 22",
    "repaircrew": "earn Ada --total 16",
    "nkog": "carouse Ada --result great",
    "metronis": "research Ada Vault --total 9",
    "blades": "reduce-heat Ada --rating 1 --dice 4",
    "5e": "research Ada Vault --days 1 --dc 15 --dice 13",
}
# The most that `do` may take, in floors. A game that is a file has that to read as well.
MOST = {"blades": 2, "5e": 2}
LENGTHS = {"metronis": ["--cycles", 1], "5e": ["--days", 100]}
STATS = {"5e": ["gold=100000"]}
ACTION = """
[actions.errand-{0}]
help = "Run errand {0}."
roll = {{ sides = 20, bonus = "1 + grit" }}
bands.poor = {{ most = 9, effects = [{{ thread = "{{who}} is late" }}] }}
bands.good = {{ least = 10, effects = [{{ stat = "grit", by = 1 }}] }}
"""
most_rounds = 31


@dataclass
class Cost:
    seconds: float
    megabytes: float


def once(command, cpu=False):
    """With `cpu`, the seconds are the processor's, which other work on the machine moves less."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    seconds = usage.ru_utime + usage.ru_stime if cpu else time.perf_counter() - start
    return Cost(seconds, usage.ru_maxrss / 1024)


def side_by_side(commands, rounds, cpu=False):
    """Runs each in turn, round after round, so that all meet the same machine. Gives medians."""
    costs = {name: [] for name in commands}
    for _ in range(min(rounds, most_rounds)):
        for name, command in commands.items():
            costs[name].append(once(command, cpu))
    return {name: middle(runs) for name, runs in costs.items()}


def middle(runs):
    return Cost(statistics.median(it.seconds for it in runs), max(it.megabytes for it in runs))


class Bench:
    def __init__(self, folder, sizes, scaled):
        self.folder, self.sizes, self.scaled = folder, sizes, scaled
        self.small, self.large, self.huge = sizes[0], sizes[1], sizes[-1]
        for size in sizes:
            self.prepare(size)

    def prepare(self, size):
        """Works on a copy, with a period open and a project that takes any amount of work."""
        source = self.folder / f"{size}.campaign"
        if not source.exists():
            # In a process of its own: a child's peak memory starts from its parent's.
            self.helper(f"generate({str(source)!r}, {size})")
        shutil.copy(source, self.folder / f"{size}.work")
        once(self.on(size, "open", "--actions", "100000"))
        once(self.on(size, "project", "add", "Benchmark job", "--target", "1000000"))

    def helper(self, call):
        code = f"from pathlib import Path; from tests.benchmarks.campaigns import *; {call}"
        subprocess.run([sys.executable, "-c", code], check=True)

    def on(self, size, *words):
        return [*PROGRAM, "-c", str(self.folder / f"{size}.work"), *map(str, words)]

    def row(self, work, cost, against, name, most, megabytes=None):
        ratio = cost.seconds / against.seconds
        met = ratio <= most and cost.megabytes < (megabytes or float("inf"))
        target = f"{most} ×" + (f", {megabytes} MB" if megabytes else "")
        cells = [
            work,
            f"{cost.seconds:.2f}",
            f"{cost.megabytes:.0f}",
            f"{ratio:.2f} × {name}",
            target,
        ]
        print(f"| {' | '.join(cells)} | {'met' if met else '**missed**'} |", flush=True)

    def routine(self):
        sizes = self.sizes
        commands = {
            (name, size): self.on(size, *words) for name, words in ROUTINE.items() for size in sizes
        }
        costs = side_by_side({"floor": FLOOR, "help": [*PROGRAM, "--help"], **commands}, 31)
        print(
            f"| the floor | {costs['floor'].seconds:.2f} | {costs['floor'].megabytes:.0f} | | | |"
        )
        self.row("`--help`", costs["help"], costs["floor"], "floor", 0.5)
        for name in ROUTINE:
            self.row(
                f"`{name}` at {self.small:,}", costs[name, self.small], costs["floor"], "floor", 1.8
            )
        for size in sizes[1:]:
            for name in ROUTINE:
                base = costs[name, self.small]
                self.row(
                    f"`{name}` at {size:,}", costs[name, size], base, f"at {self.small:,}", 1.3, 100
                )

    def games(self):
        commands = {}
        for game, roll in ROLLS.items():
            (self.folder / f"{game}.work").unlink(missing_ok=True)
            once(self.on(game, "init", "Benchmark", "--game", game))
            once(self.on(game, "character", "add", "Ada", "credits=100000", *STATS.get(game, ())))
            once(self.on(game, "open", *LENGTHS.get(game, ())))
            commands[game] = self.on(game, "do", *roll.split(), "--override", "benchmark")
        costs = side_by_side({"floor": FLOOR, **commands}, 31)
        for game in ROLLS:
            most = MOST.get(game, 1.8)
            self.row(f"`do` in a new `{game}` game", costs[game], costs["floor"], "floor", most)
        self.large_file()

    def large_file(self, actions=4_000):
        path = self.folder / "errands.toml"
        path.write_text("[stats.grit]\n" + "".join(map(ACTION.format, range(actions))))
        (self.folder / "errands.work").unlink(missing_ok=True)
        for line in ("init Benchmark --game blank", "character add Ada", "open --actions 1000"):
            once(self.on("errands", *line.split()))
        once(self.on("errands", "rules", "add", path))
        most = {"do errand-7 Ada": 2.5, "sheet Ada": 2.5, "do --help": 8}
        commands = {line: self.on("errands", *line.split()) for line in most}
        costs = side_by_side({"floor": FLOOR, **commands}, 9)
        for line in most:
            work = f"`{line}` with {path.stat().st_size // 1000} KB of homebrew"
            self.row(work, costs[line], costs["floor"], "floor", most[line], 100)

    def layout(self, rounds=15):
        """Would the routine commands meet their target if a library laid out their text?"""
        commands = {
            (name, piece): [*WITH_PIECE, piece, *self.on(self.small, *words)[len(PROGRAM) :]]
            for piece in PIECES
            for name, words in ROUTINE.items()
        }
        costs = side_by_side({"floor": FLOOR, **commands}, rounds, cpu=True)
        for name, piece in commands:
            work = f"`{name}` with {piece.replace('own', 'our own layout')}"
            self.row(work, costs[name, piece], costs["floor"], "floor", 1.8)

    def viewers(self, rounds=9):
        size = self.large
        # Secrets of both kinds, so that each view has something to leave out.
        once(self.on(size, "adjust", WHO, "wounds=+1", "--seen-by", "Player 3"))
        once(self.on(size, "note", "For the GM alone", "--secret"))
        views = {"GM": [], "a player": ["--as", "Player 3"], "the public": ["--public"]}
        commands = {
            (name, viewer): self.on(size, *words, *options)
            for name, words in VIEWED.items()
            for viewer, options in views.items()
        }
        costs = side_by_side(commands, rounds, cpu=True)
        for name, viewer in commands:
            if viewer != "GM":
                work = f"`{name}` for {viewer} at {size:,}"
                self.row(work, costs[name, viewer], costs[name, "GM"], "the GM's", 1.3)
        self.prepare(size)

    def history(self):
        size = self.large
        # Of the entries from a third of the way in, one that is far past a snapshot.
        commands = {
            "why": self.on(size, "why", WHO, "wounds"),
            "log --who": self.on(size, "log", "--who", WHO),
            "sheet --at": self.on(size, "sheet", WHO, "--at", size * 32 // 100 - 1),
        }
        costs = side_by_side({"floor": FLOOR, **commands}, 9)
        for name in commands:
            self.row(f"`{name}` at {size:,}", costs[name], costs["floor"], "floor", 2.5)

    def replay(self):
        size, journal = self.large, self.folder / "peers.journal"
        self.helper(f"journal(Path({str(journal)!r}), {size})")
        peers = {name: [name, "-f", str(journal), "bal"] for name in ("hledger", "ledger")}
        costs = side_by_side({"verify": self.on(size, "verify"), **peers}, 7)
        for peer, most in (("hledger", 1), ("ledger", 4)):
            against = f"{peer} ({costs[peer].seconds:.1f} s, {costs[peer].megabytes:.0f} MB)"
            self.row(f"`verify` at {size:,}", costs["verify"], costs[peer], against, most, 150)

    def exports(self):
        size, journal = self.large, self.folder / "peers.journal"
        self.helper(f"journal(Path({str(journal)!r}), {size})")
        most = {"csv": 1.5, "out.xlsx": 4, "out.html": 1.5}
        commands = {name: self.on(size, "export", self.folder / name) for name in most}
        costs = side_by_side({"peer": ["ledger", "-f", str(journal), "csv"], **commands}, 3)
        against = f"`ledger csv` ({costs['peer'].seconds:.1f} s)"
        for name in most:
            work = f"`export {name}` at {size:,}"
            self.row(work, costs[name], costs["peer"], against, most[name], 150)

    def amend(self):
        size, times = self.large, {"near": [], "first": [], "floor": [], "verify": []}
        for _ in range(3):
            self.prepare(size)
            times["floor"].append(once(FLOOR))
            times["verify"].append(once(self.on(size, "verify")))
            near = self.roll_near(size, size - 1000)
            times["near"].append(once(self.on(size, "amend", near, "risk=5", "--yes")))
            # The opening XP of a character, which every later purchase of theirs draws on.
            times["first"].append(once(self.on(size, "amend", 17, "xp=3", "--yes")))
        costs = {name: middle(runs) for name, runs in times.items()}
        self.row(f"`amend` 1,000 back at {size:,}", costs["near"], costs["floor"], "floor", 5)
        self.row(f"`amend` of entry 17 at {size:,}", costs["first"], costs["verify"], "`verify`", 4)
        self.prepare(size)

    def roll_near(self, size, number):
        listing = self.on(size, "log", "--kind", "work", "-n", "9", "--at", number, "--json")
        entries = json.loads(subprocess.check_output(listing))
        return [it["entry"] for it in entries if it["status"] == "active"][-1]

    def script(self):
        path = self.folder / "script.txt"
        lines = [
            'do work "Hand 00{}" "Benchmark job" --risk 2 --result success --why "another shift"',
            'adjust "Hand 00{}" wounds=+2',
            'do heal "Hand 00{}" --facility 2 --medicine 2 --result success',
            'standing "Hand 00{}" "Faction 3" +1',
        ]
        path.write_text("".join(lines[at % 4].format(at // 4 % 6) + "\n" for at in range(10_000)))
        costs = side_by_side({"floor": FLOOR, "run": self.on(self.small, "run", path)}, 3)
        self.row("`run` of 10,000 lines", costs["run"], costs["floor"], "floor", 60)

    def scale(self):
        for work in self.scaled:
            name = work if work == "verify" else f"export {work}"
            words = [work] if work == "verify" else ["export", self.folder / work]
            sizes = (self.large, self.huge, self.large, self.large)
            first, huge, *others = (once(self.on(size, *words)) for size in sizes)
            large = middle([first, *others])
            against = f"at {self.large:,} ({large.seconds:.1f} s, {large.megabytes:.0f} MB)"
            # "About level" is read as less than twice the memory for ten times the entries.
            self.row(
                f"`{name}` at {self.huge:,}", huge, large, against, 12, round(2 * large.megabytes)
            )


PARTS = (
    *("routine", "games", "layout", "viewers", "history"),
    *("replay", "exports", "amend", "script", "scale"),
)
SCALED = ("verify", "csv", "out.jsonl", "out.xlsx", "out.html")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[5_000, 100_000, 1_000_000])
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--scaled", choices=SCALED, nargs="+", default=SCALED, help="For `scale`.")
    parser.add_argument("--rounds", type=int, help="The most rounds of any one comparison.")
    options = parser.parse_args()
    global most_rounds
    most_rounds = options.rounds or most_rounds
    options.folder.mkdir(parents=True, exist_ok=True)
    # An installed program has its bytecode; a checkout may not.
    subprocess.run(
        [sys.executable, "-m", "compileall", "-q", "ledger", "projections", "commands"], check=True
    )
    bench = Bench(options.folder, options.sizes, options.scaled)
    print("| Work | Seconds | MB | Ratio | Target | |\n|---|--:|--:|---|---|---|")
    for part in options.only:
        getattr(bench, part)()


if __name__ == "__main__":
    main()
