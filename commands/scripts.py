"""Reading a file of commands."""

import re
from typing import NamedTuple

from ledger import limits
from ledger.errors import BadInput


class Line(NamedTuple):
    number: int
    words: list[str]
    text: str


_PIECE = re.compile(
    r"""
    (?P<space>[\s\ufeff]+)
    | "(?P<double>(?:\\.|[^"\\])*+)"
    # An apostrophe after a letter opens no quote: O'Neil, the crews' ship.
    | (?<![^\W_])'(?P<single>[^']*)'
    # What word processors put in place of the quotes that hold a name together.
    | (?<![^\s=])[“„](?P<curled>[^“”"]*+)[”“](?!\S)
    | (?<![^\s=])‘(?P<curled_once>[^‘"]*?)’(?!\S)
    | \\(?P<escaped>.)
    | (?P<plain>[^\s\ufeff"'\\=]+|=|(?<=[^\W_])')
    """,
    re.VERBOSE | re.DOTALL,
)
# They also make one long dash of an option's two.
_LONG_DASH = re.compile(r"^[–—]-?(?=[a-z]{2})")


def split_line(text: str) -> list[str]:
    """Nearly as a shell would. Raises ValueError for a quote that is never closed."""
    words: list[list[str]] = []
    at, between = 0, True
    while at < len(text) and not (between and text[at] == "#"):
        if not (piece := _PIECE.match(text, at)) or not (kind := piece.lastgroup):
            raise ValueError("a quote is never closed")
        part, at = piece[kind], piece.end()
        if kind == "double":
            part = re.sub(r'\\([\\"])', r"\1", part)
        if kind == "plain" and between:
            part = _LONG_DASH.sub("--", part)
        if kind != "space" and between:
            words.append([part])
        elif kind != "space":
            words[-1].append(part)
        between = kind == "space"
    line = ["".join(word) for word in words]
    for prompt in ("$", "downtime"):
        line = line[1:] if line[:1] == [prompt] else line
    return line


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
                "Keep each command on one line, and close each quote.",
            ) from None
    return lines
