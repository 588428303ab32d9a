"""Addresses within the site."""

import re
from contextvars import ContextVar
from urllib.parse import unquote, urlencode

# The key of the address that a remedy leads back to. No field's name starts so.
BACK = "_back"


# Where the campaign lives on its server, such as /c/quay. Empty if it is served alone.
ROOT = ContextVar("root", default="")
# The same, but never lengthened by a point in history.
CAMPAIGN_ROOT = ContextVar("campaign_root", default="")


def link(path: str, /, **query: object) -> str:
    """The one maker of addresses. Names go in the query, where a slash or a dot means nothing."""
    root = ROOT.get()
    if path[:1] in "/" and not path.startswith(f"{root}/"):
        path = root + path
    given = {name.rstrip("_"): it for name, it in query.items() if it not in (None, "")}
    if not given:
        return path
    return f"{path}{'&' if '?' in path else '?'}{urlencode(given, errors='replace')}"


def campaign_link(path: str) -> str:
    """For what is the same at every point in history, such as the style."""
    return CAMPAIGN_ROOT.get() + path


def own_address(address: str) -> str:
    """A way back comes in a query, which anyone can write. Empty unless it stays on this site."""
    stays = address[:1] == "/" and address[1:2] not in ("/", "\\") and address.isprintable()
    climbs = ".." in unquote(re.split("[?#]", address)[0]).replace("\\", "/").split("/")
    return address if stays and not climbs else ""
