"""Every way that a request can fail. Each names its cause and, in `hint`, the way out."""

import re

_UNDECODED = re.compile("[\ud800-\udfff]")


def legible(text: str) -> str:
    """A file's name may hold bytes that are no text, and could be neither stored nor printed."""
    return _UNDECODED.sub("\ufffd", text)


class DowntimeError(Exception):
    exit_status = 1

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = legible(message)
        self.hint = legible(hint)

    def __str__(self) -> str:
        return self.message


class Refused(DowntimeError):
    """The campaign cannot take this decision as things stand, or a check failed."""


class RuleRefused(Refused):
    """A game rule says no. The GM can lift it with an override."""


class BadInput(DowntimeError):
    """The request itself is wrong."""

    exit_status = 2


class StoreError(DowntimeError):
    """The campaign's file or server cannot be used."""

    exit_status = 3
