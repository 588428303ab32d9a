"""Stored sentences mention things by id, so that they follow a rename and can be screened."""

import re
from collections.abc import Callable

# Unicode noncharacters: input that holds one is refused, so users' text cannot forge a mention.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
_MENTION = re.compile(f"{OPEN}(.*?){CLOSE}")


def mention(subject: str) -> str:
    return f"{OPEN}{subject}{CLOSE}"


def mentioned(text: str) -> list[str]:
    return _MENTION.findall(text)


def spell_out(text: str, name_of: Callable[[str], str]) -> str:
    if OPEN not in text:
        return text
    pieces = _MENTION.split(text)
    pieces[1::2] = map(name_of, pieces[1::2])
    return "".join(pieces)
