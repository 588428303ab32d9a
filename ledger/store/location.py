"""Where a campaign is: a path, or a PostgreSQL URL. A URL may hold a password, so none is quoted
back until it has been taken apart beyond doubt."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from ledger import limits
from ledger.errors import BadInput
from ledger.text.names import slug

URL_HINT = "Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE?OPTIONS#campaign-name."
ESCAPES = "In a password, write @ as %40, / as %2F, ? as %3F, # as %23 and % as %25."

_SCHEME = re.compile(r"postgres(?:ql)?://", re.IGNORECASE)
_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::[0-9]{1,5})?"
# Stricter than libpq, which would take part of a badly escaped password for a host or a database,
# and name it in an error.
_URL = (
    rf"(?P<server>(?:[^@/?#]*@)?(?P<shown>{_HOST}(?:,{_HOST})*(?:/[^@/?#:=]*)?)(?:\?[^@#]*)?)"
    r"(?:#(?P<name>[^@/?#:=]*))?"
)
_URL_LIKE = re.compile(r":.*@|password=|^\W*postgres\w*(?::|\W+/|.*@)", re.IGNORECASE | re.DOTALL)
_PATH_LIKE = re.compile(r"\.{0,2}[/\\](?!/)|[a-zA-Z]:[/\\]")
_PASSWORD = r"""(?x)
      # The login of a URL, even one with spaces in it, but not that of URL_HINT.
      (\b\w+:/++) (?!USER:PASSWORD@) [^\s/@:]* (?: :.* | \S* ) @
      # A login without a scheme.
    | (?<![^\s"'(]) [\w.-]+ : (?!/) \S+ @
    | (password=) \S+
"""


@dataclass(frozen=True)
class Address:
    """A campaign on a server."""

    # For libpq alone.
    url: str = field(repr=False)
    # The server and the database. The user is left out too: a mistyped colon joins the two.
    database: str
    campaign: str

    def __str__(self) -> str:
        return f"{self.database}#{self.campaign}"


def locate(location: str | Path | Address) -> Path | Address:
    if not isinstance(location, str):
        return location
    if scheme := _SCHEME.match(location.strip()):
        return _address(location.strip()[scheme.end() :])
    doubtful = "://" in location or (_URL_LIKE.search(location) and not _PATH_LIKE.match(location))
    if doubtful and not os.path.lexists(location):
        raise BadInput(
            "The campaign's location looks like a URL, but does not begin with postgresql://. "
            "It is not shown, as it may hold a password.",
            f"{URL_HINT} If it is a file, start its path with ./",
            "bad-url",
        )
    return Path(location)


def without_passwords(message: str) -> str:
    """For a message that may quote a URL that was typed in the wrong place."""
    return re.sub(_PASSWORD, lambda it: f"{it[2]}***" if it[2] else f"{it[1] or ''}***@", message)


def _address(rest: str) -> Address:
    parts = re.fullmatch(_URL, rest)
    if not parts or not rest.isprintable():
        raise unreadable_url(*_mistake(rest))
    name = slug(unquote(parts["name"] or ""))
    if not name:
        raise BadInput(
            "The URL does not say which campaign.",
            "End it with a name, as in postgresql://HOST/DATABASE#long-haul.",
            "bad-url",
        )
    if len(name) > limits.NAME_LENGTH:
        raise BadInput(
            f"The campaign's name is over the limit of {limits.NAME_LENGTH} characters.",
            "Shorten it.",
            "too-long",
            limit=limits.NAME_LENGTH,
        )
    return Address(f"postgresql://{parts['server']}", f"postgresql://{parts['shown']}", name)


def _mistake(rest: str) -> tuple[str, str]:
    """What is wrong with a URL that does not parse, and the way out. Neither quotes any of it."""
    login, at, rest_of_url = rest.rpartition("@")
    if not rest.isprintable():
        return "it has a line break or another invisible character", "Type it again, on one line."
    if re.search(r"\?\w+=", login):
        return "it has an @ after the ?", f"In an option, write @ as %40. {ESCAPES}"
    if "@" in login:
        return "it has more than one @", "In a user's name or a password, write @ as %40."
    if re.search("[/?#]", login):
        return "it has a /, ? or # before the @", ESCAPES
    server, _, name = rest_of_url.partition("#")
    hosts, _, database = server.partition("?")[0].partition("/")
    for host in hosts.split(","):
        if re.fullmatch(_HOST, host):
            continue
        if re.fullmatch(r"(?:\[.*\]|[\w.%-]*):[^:]*", host):
            no_host = "" if at else ", or else the @ and the host are missing after a login"
            return f"its port is not a number of up to five digits{no_host}", URL_HINT
        return "its host is not a name or an address", f"{URL_HINT} An IPv6 address goes in [ ]."
    if "=" in database:
        return "its options do not begin with a ?", URL_HINT
    if re.search("[/:]", database):
        return "the database's name has a / or a colon in it", URL_HINT
    if re.search("[?=]", name):
        return "it has options after the #", "Put the #campaign-name last."
    return "the campaign's name has a /, # or colon in it", "Use letters, digits and hyphens."


def unreadable_url(cause: str, hint: str) -> BadInput:
    """It does not show the URL, which may hold a password."""
    return BadInput(f"The campaign's URL cannot be read: {cause}.", hint, "bad-url")
