"""What the tests of whose figure it is have in common."""

from pathlib import Path

import pytest

from ledger import Ledger
from ledger.engine.decision import read_decision, specs
from ledger.engine.resolve import Resolver

# Each way of being out of play, and how a refusal words it.
absences = pytest.mark.parametrize(
    ("leaves", "refusal"),
    [
        ("character retire {} --dead", "dead"),
        ("character retire {}", "retired"),
        ("character away {}", "away"),
    ],
)


def _ledger():
    return Ledger.open(next(Path().glob("*.campaign")))


def claims(action, *positional, **fields):
    with _ledger() as ledger:
        kind = ledger.rules.decision(f"do {action}")
        typed = dict(zip(kind.positional, positional, strict=False)) | fields
        decision = read_decision(Resolver(ledger.campaign, ledger.rules), kind, typed)
        return decision.claims(ledger.campaign, ledger.rules)


def gms(action):
    """The fields that a player never gives, besides the dice."""
    with _ledger() as ledger:
        fields = specs(ledger.rules.decision(f"do {action}")).values()
    return {it.name for it in fields if it.whose == "gm"} - {"dice", "total", "result"}


def changing_hands():
    with _ledger() as ledger:
        stats = ledger.rules.known_stats
    assert all(it.changes_hands is not None for it in stats.values())
    return {key for key, it in stats.items() if it.changes_hands}
