"""Where a server is reached."""

from ipaddress import ip_address
from urllib.parse import urlsplit


class Origin:
    def __init__(self, url: str, hosts: tuple[str, ...] = ()) -> None:
        """`hosts` are names that it answers to, besides the URL's own."""
        parts = urlsplit(url)
        self.url = f"{parts.scheme}://{parts.netloc}"
        self.secure = parts.scheme == "https"
        self._hosts = {"localhost", parts.hostname, *hosts}

    def answers_to(self, host: str | None) -> bool:
        """An address in figures is no other site's name, so any will do."""
        try:
            return host in self._hosts or bool(ip_address(host or ""))
        except ValueError:
            return False
