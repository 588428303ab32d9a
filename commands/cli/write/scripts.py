"""Reading a file of commands."""

import re

from commands.service.scripts import ScriptLine
from ledger import limits
from ledger.errors import BadInput

_PIECE = re.compile(
    r"""
    (?P<space>[\s\ufeff]+)
    # A folder's last backslash, where the line has no other quote that could close this one.
    | "(?P<folder>[^"]*+(?<=[^\\]\\))"(?=$|\s[^"]*+(?:$|(?<=[\s=])"(?!\s)[^"]*+"))
    | "(?P<double>(?:\\.|[^"\\])*+)"
    # An apostrophe after a letter opens no quote: O'Neil, the crews' ship.
    | (?<![^\W_])'(?P<single>[^']*)'
    # What word processors put in place of the quotes that hold a name together.
    | (?<![^\s=])[“„](?P<curled>[^“”"]*+)[”“](?!\S)
    | (?<![^\s=])‘(?P<curled_once>[^‘"]*?)’(?!\S)
    | (?P<backslash>\\)
    | (?P<plain>[^\s\ufeff"'\\=]+|=|(?<=[^\W_])')
    """,
    re.VERBOSE | re.DOTALL,
)
# They also make one long dash of an option's two.
_LONG_DASH = re.compile(r"^[–—]-?(?=[a-z]{2})")
# A word with a drive or the like at its start, or with a backslash that no shell would call for.
_WINDOWS_PATH = re.compile(
    r"""
      (?:[^\s=]*+=|-c)? (?:[a-zA-Z]:|\.\.?|~) \\(?!\\)
    | (?:[^\s\\]|\\[^\w.])*+ \\[\w.]
    """,
    re.VERBOSE,
)
# What a backslash still protects in such a word. Before an option, it is the end of a folder.
_ESCAPED_IN_A_PATH = re.compile(r"""["'\\]|\s(?![\s#–—-]|$)""")
_SERVER = re.compile(r'\\\\[^\s\\"]++\\(?=[^\s\\"])')


def split_line(text: str) -> list[str]:
    """Nearly as a shell would, but a Windows path keeps its backslashes. Raises ValueError for a
    quote that is never closed."""
    line = split_words(text)
    for prompt in ("$", "downtime"):
        line = line[1:] if line[:1] == [prompt] else line
    return line


def split_words(text: str) -> list[str]:
    words: list[list[str]] = []
    at, between, is_path, has_backslash = 0, True, False, "\\" in text
    while at < len(text) and not (between and text[at] == "#"):
        if not (piece := _PIECE.match(text, at)) or not (kind := piece.lastgroup):
            raise ValueError("a quote is never closed")
        if between and kind != "space":
            words.append([])
            is_path = has_backslash and bool(_WINDOWS_PATH.match(text, at))
        part, at = piece[kind], piece.end()
        if kind == "double":
            part = "\\" * bool(_SERVER.match(part)) + re.sub(r'\\([\\"])', r"\1", part)
        elif kind == "backslash":
            part, at = _after_backslash(text, at, words[-1], is_path)
        elif kind == "plain" and between:
            part = _LONG_DASH.sub("--", part)
        if not (between := kind == "space"):
            words[-1].append(part)
    return ["".join(word) for word in words]


def _after_backslash(text: str, at: int, word: list[str], is_path: bool) -> tuple[str, int]:
    """What the backslash before `at` adds to the word so far, and where reading goes on."""
    if word[-1:] in ([], ["="], ["-c"]) and (server := _SERVER.match(text, at - 1)):
        return server[0], server.end()
    if is_path and not _ESCAPED_IN_A_PATH.match(text, at):
        return "\\", at
    if following := text[at : at + 1]:
        return "\\" * bool(re.match(r"\w", following)) + following, at + 1
    if not word:
        raise ValueError("a line cannot be continued")
    return "\\", at


def read_script(text: str, name: str) -> list[ScriptLine]:
    """Every line, comments too: these have no words."""
    texts = re.split(r"\r\n|\r|\n", text.rstrip())
    if len(texts) > limits.FILE_ROWS:
        raise BadInput(
            f"{name} has {len(texts):,} lines, and the limit is {limits.FILE_ROWS:,}.",
            "Split it into parts.",
            "too-many-rows",
            limit=limits.FILE_ROWS,
        )
    lines = []
    for number, line in enumerate(texts, 1):
        try:
            lines.append(ScriptLine(number, split_line(line), line.strip()))
        except ValueError:
            raise BadInput(
                f"{name}, line {number}: a quote is never closed, or the line ends in a backslash.",
                "Keep each command on one line, and close each quote.",
                "open-quote",
                line=number,
            ) from None
    return lines
