"""Any text in a database of any encoding. Entries and snapshots are bytes, but the index's tags
hold names, and one that LATIN1 cannot spell would fail the whole index."""

import codecs
import re
from collections.abc import Iterable

from ledger.store.database import Row

# No name holds a control character.
_MARK = "\x01"
_ESCAPED = re.compile(f"{_MARK}([0-9a-f]{{6}})")


class Spelling:
    """Escapes only what the encoding lacks, so that every row already stored keeps its meaning."""

    def __init__(self, server_encoding: str) -> None:
        self.name = server_encoding
        # SQL_ASCII stores whatever bytes it is sent.
        self._whole = server_encoding in ("UTF8", "SQL_ASCII")
        try:
            name = server_encoding.replace("WIN", "cp").replace("KOI8", "koi8_")
            self._codec = codecs.lookup(name).name
        except LookupError:
            self._codec = "ascii"

    def holds(self, text: str) -> bool:
        return self._whole or text.encode(self._codec, "ignore").decode(self._codec) == text

    def stored(self, values: Iterable[object]) -> list[object]:
        return [self._escape(it) if isinstance(it, str) else it for it in values]

    def read(self, rows: list[Row]) -> list[Row]:
        if self._whole:
            return rows
        return [tuple(_unescape(it) if isinstance(it, str) else it for it in row) for row in rows]

    def _escape(self, text: str) -> str:
        if self.holds(text):
            return text
        return "".join(it if self.holds(it) else f"{_MARK}{ord(it):06x}" for it in text)


def _unescape(text: str) -> str:
    return _ESCAPED.sub(lambda it: chr(int(it[1], 16)), text)
