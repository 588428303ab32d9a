"""Telling apart things of one name by their notes: `Ring (cursed)`, or else `Ring (no. 2)`."""

import re

from ledger import limits
from ledger.messages.parts import mentioned

_LABEL_LENGTH = 24
_LABELLED = re.compile(r"(.+) \(([^()]*?)(?:, )?(?:no\. (\d{1,9}))?\)")


def labelled(name: str, note: str, nth: int = 1) -> str:
    parts = filter(None, (_label(note), f"no. {nth}" * (nth > 1)))
    if not (label := ", ".join(parts)):
        return name
    return f"{name[: limits.NAME_LENGTH - len(label) - 3].rstrip()} ({label})"


def bare_name(name: str, note: str) -> str:
    """Brackets that are not this note's label are part of the name."""
    found = _LABELLED.fullmatch(name)
    return found[1] if found and labelled(found[1], note, int(found[3] or 1)) == name else name


def _label(note: str) -> str:
    """The note's first words, without the signs that part one thing from another in a command."""
    label, *words = re.sub(r"[(),=]", " ", "" if mentioned(note) else note).split() or [""]
    for word in words:
        if len(label) + 1 + len(word) > _LABEL_LENGTH:
            break
        label += f" {word}"
    return label[:_LABEL_LENGTH]
