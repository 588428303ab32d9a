"""Reading a file of commands."""

import re
import shlex
from typing import NamedTuple

from ledger import limits
from ledger.errors import BadInput


class Line(NamedTuple):
    number: int
    words: list[str]
    text: str


# A quoted run, a backslash pair or a plain character; or else a comment, which starts a word.
_WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])+|\S""")
# What word processors put in place of the quotes that hold a name together.
_CURLED = re.compile(r"(?:^|(?<=[\s=]))“([^“”\"]*)”(?=\s|$)")


def split_line(text: str) -> list[str]:
    """As a shell would. Raises ValueError for a quote that is never closed."""
    if "“" in text and not any(quote in text.partition("“")[0] for quote in "\"'"):
        text = _CURLED.sub(r'"\1"', text)
    words: list[str] = []
    for word in _WORD.findall(text):
        if word[0] == "#":
            break
        words += shlex.split(word) if any(mark in word for mark in "\"'\\") else [word]
    return words[1:] if words[:1] == ["downtime"] else words


def read_script(text: str, name: str) -> list[Line]:
    """Every line, comments too: these have no words."""
    texts = re.split(r"\r\n|\r|\n", text.rstrip())
    if len(texts) > limits.FILE_ROWS:
        raise BadInput(
            f"{name} has {len(texts):,} lines, and the limit is {limits.FILE_ROWS:,}.",
            "Split it into parts.",
        )
    lines = []
    for number, line in enumerate(texts, 1):
        try:
            lines.append(Line(number, split_line(line), line.strip()))
        except ValueError:
            raise BadInput(
                f"{name}, line {number}: a quote is never closed, or the line ends in a backslash.",
                "Keep each command on one line, and put a name such as O'Neil in double quotes.",
            ) from None
    return lines
