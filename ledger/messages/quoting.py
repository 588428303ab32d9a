"""Names and paths inside a command that a message suggests, so that it can be pasted."""

import re
import shlex
import sys

_BARE = re.compile(r"[\w./:=+-]+")
# What a POSIX shell still acts on between double quotes.
_LIVE = re.compile(r'["$`]|!(?! |\Z)|\\(?:\\|\Z)')


def quoted(word: str) -> str:
    """In double quotes if need be, the only ones that cmd.exe, PowerShell and POSIX shells share.
    A word that no quoting gets through all three is quoted for this system."""
    if _BARE.fullmatch(word):
        return word
    if not _LIVE.search(word):
        return f'"{word}"'
    if sys.platform != "win32":
        return shlex.quote(word)
    # Windows programs take backslashes in pairs before a quote, and singly elsewhere.
    doubled = re.sub(r'(?<!\\)\\++(?="|\Z)', r"\g<0>\g<0>", word)
    return '"' + doubled.replace('"', r"\"") + '"'
