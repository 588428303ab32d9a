"""Addresses within the site."""

from contextvars import ContextVar
from urllib.parse import urlencode

# The key of the address that a remedy leads back to. No field's name starts so.
BACK = "_back"


# Where the campaign lives on its server, such as /c/quay. Empty if it is served alone.
ROOT = ContextVar("root", default="")


def link(path: str, /, **query: object) -> str:
    """The one maker of addresses. Names go in the query, where a slash or a dot means nothing."""
    root = ROOT.get()
    if path[:1] in "/" and not path.startswith(f"{root}/"):
        path = root + path
    given = {name.rstrip("_"): it for name, it in query.items() if it not in (None, "")}
    if not given:
        return path
    return f"{path}{'&' if '?' in path else '?'}{urlencode(given, errors='replace')}"


def own_address(address: str) -> str:
    """A way back comes in a query, which anyone can write. Empty unless it stays on this site."""
    stays = address[:1] == "/" and address[1:2] not in ("/", "\\") and address.isprintable()
    return address if stays else ""
