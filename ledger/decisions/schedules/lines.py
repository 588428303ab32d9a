"""A scheduled command as a line of text, read and written by its decision's fields."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

from ledger.decisions import COMMANDS
from ledger.decisions.dice_amounts import has_dice
from ledger.dice.rolling import ROLL_FIELDS
from ledger.engine.decision import Decision, read_decision, specs
from ledger.engine.fields import takes_the_rest
from ledger.engine.resolve import Resolver, spell
from ledger.engine.traits import Trait
from ledger.errors import BadInput
from ledger.messages.parts import command, either, field, mention, mentioned, own_text
from ledger.messages.quoting import quoted
from ledger.text.names import listing, slug


def read_line(line: str, resolver: Resolver) -> Decision:
    try:
        words = shlex.split(line)
    except ValueError:
        raise BadInput(
            "The command has a quote that is never closed.",
            "Put text with an apostrophe in double quotes, and the whole command in single ones.",
            "unclosed-quote",
        ) from None
    words = words[1:] if words[:1] == ["downtime"] else words
    rules = resolver.rules
    for length in (1, 2):
        name = " ".join(words[:length])
        if name in COMMANDS and (kind := cast(type[Decision], rules.decision(name))).has(
            Trait.SCHEDULABLE
        ):
            typed = _typed(kind, _with_coins_joined(words[length:], resolver))
            return read_decision(resolver, kind, typed)
    allowed = [
        it for it in COMMANDS if cast(type[Decision], rules.decision(it)).has(Trait.SCHEDULABLE)
    ]
    typed_name = own_text(" ".join(words[:2]))
    raise BadInput(
        f"{either(f'`{typed_name}`', 'That')} cannot be scheduled.",
        f"A schedule can run {listing((either(it, command(it)) for it in allowed), 'or')}.",
        "not-schedulable",
        commands=allowed,
    )


def _with_coins_joined(words: list[str], resolver: Resolver) -> Iterator[str]:
    """`gold=-5 gp` is one word, with or without quotes of its own, and so is `gold=2d6 x 10`."""
    at = 0
    while at < len(words):
        name, equals, amount = words[at].rpartition("=")
        coins = resolver.rules.stat(slug(name.rpartition("=")[2])).coins if equals else None
        end = at + 1
        if equals and has_dice(amount):
            while end < len(words) and "=" not in words[end] and not words[end].startswith("--"):
                end += 1
        elif coins:
            for last in range(end, min(len(words), end + 2 * len(coins.coins))):
                with suppress(ValueError):
                    coins.read(" ".join([amount, *words[at + 1 : last + 1]]))
                    end = last + 1
        yield " ".join(words[at:end])
        at = end


def _typed(kind: type[Decision], words: Iterator[str]) -> dict[str, Any]:
    options = {
        it.label: it
        for it in specs(kind).values()
        if not it.positional and it.name not in ROLL_FIELDS
    }
    name = either(f"`{kind.command}`", command(kind.command))
    example = either(f"For example: {kind.command} {kind.example.partition(' --why')[0]}")
    typed: dict[str, Any] = {}
    rest: list[str] = []
    for word in words:
        if word == "--":
            rest += words
        elif word.startswith("--"):
            label, equals, value = word[2:].partition("=")
            if label not in options:
                raise BadInput(
                    f"A scheduled {name} takes no {field(label)}.",
                    either(
                        "Options such as --why and --secret go on `schedule add`, "
                        "outside the quotes.",
                        "Leave it out.",
                    ),
                    "not-in-schedule",
                )
            spec = options[label]
            given = True if spec.shape == "flag" else value if equals else next(words, None)
            if given is None:
                raise BadInput(f"{field(label)} needs a value.", example, "no-value")
            typed[spec.name] = (
                [*typed.get(spec.name, ()), given] if spec.shape == "pairs" else given
            )
        else:
            rest.append(word)
    for spec in specs(kind).values():
        if spec.positional and rest:
            if takes_the_rest(kind, spec):
                rest = [" ".join(rest)]
            many = spec.shape == "pairs"
            typed[spec.name], rest = (rest, []) if many else (rest[0], rest[1:])
    if rest:
        raise BadInput(
            f'''{name} has no place for "{own_text(rest[0])}".''',
            f"Put quotes around what has spaces. {example}",
            "extra-word",
        )
    return typed


def write_line(decision: Decision) -> str:
    """It mentions entities, and so follows a rename."""
    given, words = decision.given(), [decision.command]
    for name, spec in specs(type(decision)).items():
        if name not in given:
            continue
        value = spell(spec, given[name], mention)
        if not spec.positional:
            words.append(f"--{spec.label}")
        if spec.shape != "flag":
            words.append(value if spec.shape == "pairs" or mentioned(value) else quoted(value))
    return " ".join(words)
