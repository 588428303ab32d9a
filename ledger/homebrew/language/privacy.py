"""Keeping a private stat's value out of the words that players read."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ledger.campaign.entity import Bearer
from ledger.engine.in_force import Rules
from ledger.text.names import listing


class Source(NamedTuple):
    """A private stat that an expression has read."""

    sheet: Bearer
    stat: str


class Withheld(NamedTuple):
    """Stands for a secret, so that a step within a public entry is for the GM alone."""

    secret: tuple[int, ...]


def is_private(rules: Rules[Any], key: str) -> bool:
    """A maximum goes with its stat, and a derived stat with those that it comes from."""
    seen = [key]
    for name in seen:
        for stat in filter(None, map(rules.known_stats.get, {name, name.removeprefix("max-")})):
            if stat.visible != "all":
                return True
            inputs = rules.inputs(stat.key) if stat.derived else ()
            seen += {it.rpartition(".")[2] for it in inputs}.difference(seen)
    return False


def attributed(rules: Rules[Any], sentence: str, sources: Iterable[Source]) -> str:
    """A sentence that names someone's private stat is shown only to those who may see it."""
    names = dict.fromkeys(f"{it.sheet}'s {rules.stat(it.stat).label}" for it in sources)
    return f"{sentence} (from {listing(names)})" if sentence and names else sentence
