"""Played campaigns of any size, made through the ledger's own rules from a fixed seed."""

from contextlib import suppress
from itertools import count
from random import Random

from ledger import DowntimeError, Ledger
from ledger.corrections.plan import Amend, Void

RESULTS = ["critical"] + ["success"] * 9 + ["costly"] * 3 + ["failure"] * 6 + ["critical-failure"]
FACTIONS = [f"Faction {number}" for number in range(12)]


def crew_size(entries):
    """A home table at 5,000 entries, and a living world beyond."""
    return 6 if entries <= 5_000 else 500


class Evening:
    """Yields the commands of one period after another, each fit for the campaign as it stands."""

    def __init__(self, ledger, names):
        self.ledger, self.names, self.rng = ledger, names, Random(1)
        self.jobs = count(1)

    def moves(self):
        yield from (("faction add", {"name": name}) for name in FACTIONS)
        for at, name in enumerate(self.names):
            stats = {"wounds": 3, "medicine": at % 4, "intellect": 2, "strength": 2, "mechanics": 1}
            yield "character add", {"name": name, "stats": stats, "player": f"Player {at}"}
        while True:
            yield "session start", {}
            yield "open", {"weeks": 2}
            for _ in range(5):
                for name in self.names:
                    yield from self.turn(name)
            yield "do award-act", {}
            yield "close", {}

    def turn(self, name):
        rng, campaign = self.rng, self.ledger.campaign
        result, chance = rng.choice(RESULTS), rng.random()
        if chance < 0.15 and campaign.characters.named(name).stat("wounds"):
            yield "do heal", {"who": name, "facility": 2, "medicine": 2, "result": result}
        else:
            projects = campaign.projects.unordered()
            if len(projects) < len(self.names) // 3 + 1:
                yield (
                    "project add",
                    {"name": f"Job {next(self.jobs)}", "target": rng.randint(3, 10)},
                )
            project = rng.choice([*campaign.projects.unordered()]).name
            yield (
                "do work",
                {"who": name, "project": project, "risk": rng.randint(0, 3), "result": result},
            )
        if chance > 0.88:
            yield "adjust", {"who": name, "stats": {"wounds": rng.randint(1, 3)}}
        elif chance > 0.76:
            yield (
                "standing",
                {"who": name, "faction": rng.choice(FACTIONS), "change": rng.randint(-2, 3)},
            )
        elif chance > 0.72:
            yield "do spend-xp", {"who": name, "xp": 4, "on": "A new knack"}
        if len(threads := campaign.threads.unordered()) > len(self.names) // 2:
            yield "thread resolve", {"id": next(iter(threads)).label}


def generate(path, entries):
    """About one entry in 300 is an undo, a void or an amend of a recent one."""
    names = [f"Hand {number:03}" for number in range(crew_size(entries))]
    with Ledger.create(path, "Benchmark", "r10") as ledger:
        ledger.store.sql("PRAGMA synchronous = OFF")
        moves, rng = Evening(ledger, names).moves(), Random(2)
        while ledger.history.head < entries:
            with ledger.writing():
                stop = min(ledger.history.head + 200, entries)
                while ledger.history.head < stop - 1:
                    stamp = {
                        "by": "GM",
                        "why": "as told at the table" if rng.random() < 0.3 else None,
                    }
                    with suppress(DowntimeError):
                        ledger.decide(*next(moves), stamp)
                correct(ledger, rng)
                if ledger.history.head < stop:
                    ledger.decide("note", {"text": "The rain keeps up"})


def correct(ledger, rng):
    recent = ledger.history.entry(ledger.history.head - rng.randint(0, 10))
    with suppress(DowntimeError):
        if recent.command == "do work" and recent.number == ledger.history.head:
            ledger.undo()
        elif recent.command == "do work":
            ledger.correct(Amend(recent.number, {"risk": 4}))
        elif recent.command in ("standing", "adjust", "do heal"):
            ledger.correct(Void(recent.number))


def journal(path, entries):
    """The peers' input: as many two-posting transactions as the campaign has entries."""
    rng, size = Random(3), crew_size(entries)
    with path.open("w") as file:
        for number in range(entries):
            who = f"Hand{rng.randrange(size):03}"
            file.write(
                f"2020-01-01 Entry {number}\n  crew:{who}:xp  {rng.randint(1, 9)}\n  pool\n\n"
            )


def generate_crowd(path, characters=400, things=2_000):
    """A 5e campaign that is wide rather than long, with a period open."""
    names = [f"Hand {number:03}" for number in range(characters)]
    stats = {"level": 4, "gold": 180, "str": 16, "dex": 10, "con": 14, "int": 10, "wis": 12}
    with Ledger.create(path, "Benchmark", "5e") as ledger, ledger.writing():
        for at, name in enumerate(names):
            ledger.decide("character add", {"name": name, "stats": stats, "player": f"Player {at}"})
        for number in range(things):
            ledger.decide("give", {"who": names[number % characters], "thing": f"Thing {number}"})
        ledger.decide("open", {"days": 10})
