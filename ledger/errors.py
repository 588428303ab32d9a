"""Every way that a request can fail. Each names its cause and, in `hint`, the way out."""

import re


def legible(text: str) -> str:
    """A file's name may hold bytes that are no text, and could be neither stored nor printed."""
    return text if text.isprintable() else re.sub("[\ud800-\udfff]", "\ufffd", text)


class DowntimeError(Exception):
    """`hint` is worded for the command line. Another front end words its own, from `code`, which
    says what kind of failure this is, and `data`, which has its entries and amounts."""

    exit_status = 1
    code = "error"
    # For wording it to a player: the ids that it mentions, and the secret entries behind it.
    about: tuple[str, ...] = ()
    secret: tuple[int, ...] = ()

    def __init__(self, message: str, hint: str = "", code: str = "", **data: object) -> None:
        super().__init__(message)
        self.code, self.data = code or self.code, data
        self.message = legible(message)
        self.hint = legible(hint)

    def __str__(self) -> str:
        return self.message


class Refused(DowntimeError):
    """The campaign cannot take this decision as things stand, or a check failed."""

    code = "refused"


class Forbidden(Refused):
    """This actor may not do that."""

    code = "forbidden"


class NotSignedIn(Refused):
    code = "not-signed-in"


class RuleRefused(Refused):
    """A game rule says no. The GM can lift it with an override."""

    code = "rule"


class BadInput(DowntimeError):
    """The request itself is wrong."""

    exit_status = 2
    code = "bad-input"


class StoreError(DowntimeError):
    """The campaign's file or server cannot be used."""

    exit_status = 3
    code = "store"
