"""Cutting a valid file at its headers. Actions and their shared effects are most of a file, and a
command plays only a few, so the others need never be parsed."""

import re

_SECTIONS = "game|settings|stats|standing|values|lookups|tables|effects|triggers|templates|extend"
# Texts and comments are matched only to be passed over, as a header may be quoted in one.
_MARKS = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]++|\\.)*+"'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}|'[^'\n]*+'|#[^\n]*+"
    rf"|\n[ \t]*+(\[)\[?(?:((?:actions|effects)\.[\w-]++)[.\]]|({_SECTIONS})[.\]])?",
    re.DOTALL,
)


def cut(text: str) -> tuple[str, dict[str, str]]:
    """The rest of the file, and the text under each header such as `actions.rest`, by that name. A
    file with any line that begins with another kind of bracket is left whole."""
    text = "\n" + text
    pieces: dict[str | None, list[str]] = {}
    start, owner = 0, None
    for mark in _MARKS.finditer(text):
        if not mark[1]:
            continue
        if not (mark[2] or mark[3]):
            return text, {}
        pieces.setdefault(owner, []).append(text[start : mark.start()])
        start, owner = mark.start(), mark[2]
    pieces.setdefault(owner, []).append(text[start:])
    rest = "\n".join([*pieces[None], ""])
    return rest, {key: "\n".join([*it, ""]) for key, it in pieces.items() if key}
