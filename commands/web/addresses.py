"""Addresses within the site."""

from urllib.parse import urlencode

# The key of the address that a remedy leads back to. No field's name starts so.
BACK = "_back"


def link(path: str, /, **query: object) -> str:
    """Names go in the query, where a slash or a dot means nothing."""
    given = {name.rstrip("_"): it for name, it in query.items() if it not in (None, "")}
    return (
        f"{path}{'&' if '?' in path else '?'}{urlencode(given, errors='replace')}"
        if given
        else path
    )


def own_address(address: str) -> str:
    """A way back comes in a query, which anyone can write. Empty unless it stays on this site."""
    stays = address[:1] == "/" and address[1:2] not in ("/", "\\") and address.isprintable()
    return address if stays else ""
