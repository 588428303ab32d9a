"""From a file's text to its tables, within the limits on nesting."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from ledger import limits
from ledger.errors import BadInput
from ledger.messages.parts import CLOSE, OPEN, own_text

_NOT_TEXT = re.compile(f"[\0-\x08\x0b-\x1f\x7f-\x9f{OPEN}{CLOSE}]")
# By what the faulty line holds. Word processors put the first two in unasked.
_SYNTAX_HINTS = {
    "[“”‘’]": "That line has curly quotes; type straight ones.",
    "\xa0": "That line has a no-break space; type a plain one.",
    "": 'Text goes in "quotes", and a { table } in braces stays on one line.',
}
# TOML's four kinds of string, and its comments. An end that is missing is the parser's to report.
_QUOTED = re.compile(
    r'"""(?:[^"\\]+|\\.|"(?!""))*"{0,5}|"(?:[^"\\\n]+|\\.)*"?'
    r"|'''(?:[^']+|'(?!''))*'{0,5}|'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)
_DEEPEST = 30


def parse_file(text: str, file: str) -> dict[str, Any]:
    _check_keys(text, file)
    try:
        raw = tomllib.loads(text)
    except RecursionError:
        raise _too_deep(file) from None
    except ValueError as error:
        cause = _NOT_TEXT.sub("?", str(error))
        line = re.search(r"line (\d+)", cause)
        faulty = text.split("\n")[int(line[1]) - 1] if line else ""
        hint = next(hint for marks, hint in _SYNTAX_HINTS.items() if re.search(marks, faulty))
        raise BadInput(
            f"{own_text(file)} is not valid TOML: {cause}.", hint, "bad-toml", field="file"
        ) from None
    for piece in (text, *_texts(raw, file)):
        if found := _NOT_TEXT.search(piece):
            raise BadInput(
                f"{own_text(file)} holds the control character U+{ord(found[0]):04X}.",
                "Take it out. In double quotes, a backslash is written as two.",
                "control-character",
                field="file",
            )
    return raw


def _check_keys(text: str, file: str) -> None:
    """Before parsing, which costs the square of a dotted key's length."""
    bare = _QUOTED.sub("", text)
    if any(key.count(".") > _DEEPEST for key in re.split(r"[\n=,]", bare)):
        raise _too_deep(file)
    if bare.count(".") > limits.HOMEBREW_DOTS:
        raise BadInput(
            f"{own_text(file)} is over the limit of {limits.HOMEBREW_DOTS:,} dots in its keys.",
            "Split it into parts.",
            "too-many-keys",
            field="file",
            limit=limits.HOMEBREW_DOTS,
        )


def _texts(value: Any, file: str, depth: int = 0) -> Iterator[str]:
    if depth > _DEEPEST:
        raise _too_deep(file)
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(item, file, depth + 1)


def _too_deep(file: str) -> BadInput:
    return BadInput(
        f"{own_text(file)} nests past the limit of {_DEEPEST} levels.",
        "Check its brackets, and the dots in its keys.",
        "nested-too-deep",
        field="file",
        limit=_DEEPEST,
    )
