"""Laying text out for a terminal. Users' text is only ever text here."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from ledger.messages.media import TERMINAL

# Control characters, and the marks that would turn the rest of a line right to left.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# A space, unless it would part a number from what it became.
_BREAK = re.compile("(?<![0-9] →) (?!→ -?[0-9])")
# Latin letters, and the punctuation, arrows and bars that we print. Measuring these with wcwidth
# would add its import, a tenth of a routine command's time, to nearly every command.
_ONE_CELL_EACH = re.compile("[ -~\xa0-\u02ff\u2010-\u2027\u2190-\u21ff\u2212\u2580-\u259f]*")
_GAP = "  "
_BAR = 10


class Styled(str):
    """Text with a look, which is applied only after it has been measured."""

    look: dict[str, Any]

    def __new__(cls, text: object, **look: Any) -> "Styled":
        styled = super().__new__(cls, text)
        styled.look = look
        return styled


def bold(text: object) -> Styled:
    return Styled(text, bold=True)


def dim(text: object) -> Styled:
    return Styled(text, dim=True)


def bar(progress: int, target: int) -> str:
    width = min(target, _BAR)
    filled = max(progress * width // max(target, 1), min(progress, 1))
    return "█" * filled + "░" * (width - filled)


def safe(text: str) -> str:
    text = TERMINAL.render(text)
    if text.replace("\n", "").isprintable():
        return str(text)
    shown = re.sub(_UNSAFE, lambda it: ascii(it[0])[1:-1], text.replace("\r\n", "\n"))
    return shown.replace("\t", " ")


def screen_width() -> int:
    return max(min(shutil.get_terminal_size((80, 24)).columns, 120), 20)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    text = TERMINAL.render(text).replace("\n", "")
    if _ONE_CELL_EACH.fullmatch(text):
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def wrap(text: str, width: int) -> list[str]:
    """Breaks at spaces. A word wider than the line stays whole, so that it can be copied."""
    lines = []
    for paragraph in safe(text).split("\n"):
        if width_of(paragraph) <= width:
            lines.append(paragraph)
            continue
        line = ""
        for word in _BREAK.split(paragraph):
            if line and width_of(f"{line} {word}") > width:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}" if line else word
        lines.append(line)
    return lines


def _paint(line: str, like: str) -> str:
    return click.style(line, **like.look) if isinstance(like, Styled) and line else line


def paragraph(text: str, indent: int = 0, hang: int = 0, wide: bool = False) -> list[str]:
    """With `wide`, lines are not broken."""
    lines = wrap(text, sys.maxsize if wide else screen_width() - indent - hang)
    return [" " * (indent + hang * bool(at)) + _paint(it, text) for at, it in enumerate(lines)]


def table(
    rows: Iterable[Sequence[str]],
    header: Sequence[str] = (),
    right: Sequence[int] = (),
    indent: int = 0,
) -> list[str]:
    """Columns that fit the screen: the widest give way, and wrap. Empty columns are left out.

    Laid out here because importing rich takes `do` past its target: see docs/performance.md.
    """
    body = list(rows)
    if not body:
        return []
    used = [at for at in range(len(body[0])) if any(row[at] for row in body)]
    body = [[dim(it) for it in header], *body] if header else body
    widths = {at: max(width_of(safe(row[at])) for row in body) for at in used}
    room = screen_width() - indent - len(_GAP) * (len(used) - 1)
    cap = room
    while cap > 8 and sum(min(it, cap) for it in widths.values()) > room:
        cap -= 1
    lines = []
    for row in body:
        cells = {at: wrap(row[at], min(widths[at], cap)) for at in used}
        for depth in range(max(map(len, cells.values()), default=0)):
            parts = []
            for at, cell in cells.items():
                text = cell[depth] if depth < len(cell) else ""
                pad = " " * (min(widths[at], cap) - width_of(text))
                parts.append(
                    pad + _paint(text, row[at]) if at in right else _paint(text, row[at]) + pad
                )
            lines.append((" " * indent + _GAP.join(parts)).rstrip())
    return lines


def is_interactive() -> bool:
    return sys.stdin.isatty()
