"""What a POSIX shell does to a path, for cmd.exe, PowerShell, scripts and our own prompt."""

import glob
import os
import re

from ledger.errors import BadInput

# Windows would take any name after the tilde for a user's, even that of ~$crew.xlsx.
_HOME = re.compile(r"~\Z|~[\w.-]*[/\\]")


def at_home(path: str) -> str:
    return os.path.expanduser(path) if _HOME.match(path) and "\0" not in path else path


def matching(pattern: str) -> list[str]:
    """The files that * and ? stand for. Failing any, the name stays, for its reader to report."""
    path = at_home(pattern)
    if os.path.lexists(path) or "\0" in path:
        return [path]
    # Brackets are common in the names of downloads, and no wildcard on Windows.
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]


def only_match(pattern: str) -> str:
    first, *others = matching(pattern)
    if others:
        raise BadInput(
            f"{pattern} fits {len(others) + 1:,} files, such as {first} and {others[0]}.",
            "Name one of them.",
            "several-files",
            files=len(others) + 1,
        )
    return first
