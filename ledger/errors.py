"""Every way that a request can fail. Each names its cause and the way out."""

import re

from ledger.messages.media import TERMINAL
from ledger.messages.parts import Command, Field, Message, parts_of


def legible(text: str) -> str:
    """A file's name may hold bytes that are no text, and could be neither stored nor printed."""
    return text if text.isprintable() else re.sub("[\ud800-\udfff]", "\ufffd", text)


class DowntimeError(Exception):
    """`cause` and `advice` are messages, which each front end words for its own medium. `code`
    says which failure this is, and `data` has its entries and amounts."""

    exit_status = 1
    code = "error"
    # For wording it to a player: the ids that it mentions, and the secret entries behind it.
    about: tuple[str, ...] = ()
    secret: tuple[int, ...] = ()
    # The stats that the rule had read. None if no rule raised it.
    reads: frozenset[tuple[str, str]] | None = None

    def __init__(
        self, cause: Message, advice: Message = "", code: str = "", **data: object
    ) -> None:
        super().__init__(cause)
        self.code, self.data = code or self.code, data
        self.cause, self.advice = legible(cause), legible(advice)

    @property
    def message(self) -> str:
        """The cause, as the command line words it."""
        return legible(TERMINAL.render(self.cause))

    @property
    def hint(self) -> str:
        """The way out, as the command line words it."""
        return legible(TERMINAL.render(self.advice))

    @property
    def remedy(self) -> Command | Field | None:
        """The command that the advice names first, or failing that the field to give."""
        parts = list(parts_of(self.advice))
        named = [part for kind in (Command, Field) for part in parts if isinstance(part, kind)]
        at_fault = self.data.get("field")
        return named[0] if named else Field(str(at_fault)) if at_fault else None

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
