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
    return _MENTION.sub(lambda found: name_of(found[1]), text) if OPEN in text else text
