"""The parts of a message, and how they sit in its template.

A message is a `str`, so that a rule writes one as an f-string and an entry stores it as it is:

    f"{who} has no {field('price')}. See {command('shop')}."

Each part stands between two Unicode noncharacters. No name or text that we store may hold those,
so users cannot forge a part. Echo input that has not been checked yet through `own_text`.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

Message = str

OPEN, CLOSE = "\ufdd0", "\ufdd1"
_PART = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]+){CLOSE}")


class Mention(NamedTuple):
    """An entity, by id, so that a stored sentence follows a rename and can be screened."""

    subject: str


class Field(NamedTuple):
    """A field of a command, perhaps with a value to give it."""

    name: str
    value: Message = ""


class Command(NamedTuple):
    """A command to run next. Its values are as they would be typed, and may be messages."""

    name: str
    # Those that are typed with no option's name, in order. A mapping is typed as NAME=VALUE.
    arguments: Mapping[str, Any]
    options: Mapping[str, Any]

    @property
    def fields(self) -> dict[str, Any]:
        return {**self.arguments, **self.options}


class Either(NamedTuple):
    """Words that only someone at a terminal has a use for, and what others get in their place."""

    typed: Message
    elsewhere: Message = ""


class OwnText(NamedTuple):
    """What a user gave. No medium reads anything into it."""

    text: str


Part = Mention | Field | Command | Either | OwnText
# A stored message holds these names, so none is ever renamed.
_KINDS: dict[str, Any] = {"field": Field, "command": Command, "either": Either, "text": OwnText}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def mention(subject: str) -> Message:
    return f"{OPEN}{subject}{CLOSE}"


def field(name: str, value: object = "") -> Message:
    return _written(Field(name, str(value)))


def command(name: str, arguments: Mapping[str, Any] | None = None, /, **options: Any) -> Message:
    return _written(Command(name, arguments or {}, options))


def either(typed: Message, elsewhere: Message = "") -> Message:
    return _written(Either(typed, elsewhere))


def own_text(text: object) -> Message:
    return _written(OwnText(str(text)))


def parts_of(message: Message) -> Iterator[str | Part]:
    """The template's own words, and its parts, in order."""
    for at, piece in enumerate(_PART.split(message)):
        if at % 2:
            yield _read(piece)
        elif piece:
            yield piece


def mentioned(message: Message) -> list[str]:
    """The ids in it, those within other parts too."""
    found: list[str] = []
    spell_out(message, lambda subject: found.append(subject) or "")  # type: ignore[func-returns-value]
    return found


def spell_out(message: Message, name_of: Callable[[str], str]) -> Message:
    """With names in place of ids. Its other parts are left for a medium to word."""
    if OPEN not in message:
        return message
    pieces = _PART.split(message)
    pieces[1::2] = (_named(piece, name_of) for piece in pieces[1::2])
    return "".join(pieces)


def _named(piece: str, name_of: Callable[[str], str]) -> Message:
    def within(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: within(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [*map(within, value)]
        return spell_out(value, name_of) if isinstance(value, str) else value

    if piece[0] != "[":
        return name_of(piece)
    part = _read(piece)
    return _written(part if isinstance(part, OwnText) else type(part)(*map(within, part)))


def _written(part: Part) -> Message:
    # JSON escapes the marks of any message within, and `default` spells an entity or an amount.
    return f"{OPEN}{json.dumps([_NAMES[type(part)], *part], default=str)}{CLOSE}"


def _read(piece: str) -> Part:
    if piece[0] != "[":
        return Mention(piece)
    try:
        kind, *values = json.loads(piece)
        part: Part = _KINDS[kind](*values)
    except (ValueError, KeyError, TypeError):
        return OwnText(piece)
    return part
