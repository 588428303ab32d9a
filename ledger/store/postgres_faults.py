"""What the errors of PostgreSQL and its driver mean to a GM."""

import re
from difflib import get_close_matches

from psycopg.pq import Conninfo

from ledger.errors import BadInput, StoreError
from ledger.messages.parts import command, either, field
from ledger.store.location import ESCAPES, Address, unreadable_url

_ASK = "Ask whoever runs the server."
# By SQLSTATE.
_FAULTS = {
    "55P03": ("was kept busy by another writer for too long", "Nothing was written. Try again."),
    "53100": ("cannot grow, because the server's disk is full", "Free some space and try again."),
    "25006": ("is read-only", "Connect to a server and as a role that can write."),
    "42501": ("is closed to this role ({said})", "Ask the database's owner for the grants."),
    "23505": ("was written to by another program meanwhile", "Nothing was written. Try again."),
}
_CODES = {
    "55P03": "busy",
    "53100": "disk-full",
    "25006": "read-only",
    "42501": "not-granted",
    "23505": "written-meanwhile",
}
# By the words of the message, as a failure to connect carries no SQLSTATE. The first match counts.
_CONNECT_HINTS = {
    "unsupported startup parameter": (
        "A pooler does not pass `options` on. Take it out of the URL or PGOPTIONS, "
        "and use ALTER ROLE … SET instead."
    ),
    "database .*does not exist|no such database": (
        "Check the database's name, after the last /. Downtime makes its tables, but no database."
    ),
    "pg_hba": "The server does not admit this machine or user, or it wants ?sslmode=require.",
    "authentication failed|no password|role does not exist|no such user": (
        "Check the user and the password."
    ),
    "resolve host|translate host|not known|idna": "Check the host's name, and the network.",
    r"invalid .*value|bad value|configuration parameter": "Check the URL's options, after the ?.",
    "SSL|certificate": "Check the URL's sslmode and certificates against what the server offers.",
    "too many|connection slots|no more connections": "The server is full. Try again later.",
    "refused|timeout|timed out|No such file|route|unreachable|port number": (
        "Check that the server is running, and the URL's host and port."
    ),
}


def lost(address: Address) -> StoreError:
    return StoreError(
        f"The connection to {address.database} was lost.",
        f"An entry is written whole or not at all: once the server is back, {command('log')} "
        "shows which." + either(f" With {field('key')} it is always safe to try again."),
        "unreachable",
    )


def refused(address: Address, error: Exception, user: str) -> StoreError:
    state = getattr(error, "sqlstate", "")
    cause, hint = _FAULTS.get(state, ("cannot be used ({said})", _ASK))
    return StoreError(
        f"{address} {cause.format(said=_said(error, user))}.",
        hint,
        _CODES.get(state, "database-fault"),
    )


def unreachable(address: Address, error: Exception, user: str) -> StoreError:
    said = _said(error, user)
    hint = next((hint for words, hint in _CONNECT_HINTS.items() if re.search(words, said)), _ASK)
    return StoreError(f"Cannot connect to {address.database}: {said}.", hint, "unreachable")


def unparsed(address: Address, error: Exception) -> BadInput:
    """For a URL that libpq rejects. Its own message quotes the URL, so is never passed on."""
    said = str(error)
    if isinstance(error, UnicodeError) or re.match("invalid percent|forbidden value", said):
        return unreadable_url("it has a % that is not the code of a character", "Write % as %25.")
    if said.startswith("unexpected spaces"):
        return unreadable_url("it has a space", "Take it out, or write it as %20.")
    known = [it.keyword.decode() for it in Conninfo.get_defaults()]
    after_password = False
    for number, option in enumerate(address.url.partition("?")[2].split("&"), 1):
        name, equals, value = option.partition("=")
        # What follows a password may be the rest of it.
        shown = re.fullmatch("[a-z_-]+", name) and equals and not after_password
        which = f"its option `{name}`" if shown else f"option {number} after the ?"
        if option and (not equals or "=" in value):
            hint = "Join options with &. In a value, write & as %26 and = as %3D."
            return unreadable_url(f"{which} is not one NAME=VALUE", hint)
        if option and name not in known and option != "ssl=true":
            close = get_close_matches(name, known, 1, 0.75) if shown else []
            hint = f"Did you mean `{close[0]}`?" if close else "Take it out."
            hint += " In a value, write & as %26." * after_password
            return unreadable_url(f"{which} is unknown to PostgreSQL", hint)
        after_password |= "password" in name
    return unreadable_url("PostgreSQL does not take its form", ESCAPES)


def _said(error: Exception, user: str) -> str:
    """The heart of the driver's message, which never names the user."""
    first = str(error).partition("\n")[0]
    said = re.sub(r".*(?:failed|FATAL|connection is bad): +", "", first)
    if user:
        # The server shortens a long name.
        said = re.sub(rf'(user|role) "{re.escape(user[:8])}.*?"(?=[ ,.]|$)', r"this \1", said)
    return said.rstrip(".")
