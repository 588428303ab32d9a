"""A seal: a short token that fixes history up to one entry. It is kept outside the campaign."""

import re
from typing import NamedTuple

from ledger.errors import BadInput

# 128 bits of the hash: short enough to paste, and far too many to forge.
_DIGITS = 32


class Seal(NamedTuple):
    entry: int
    digest: str

    @classmethod
    def of(cls, entry: int, entry_hash: str) -> "Seal":
        return cls(entry, entry_hash[:_DIGITS])

    @classmethod
    def parse(cls, text: str) -> "Seal":
        """Finds the token in whatever was pasted around it."""
        found = re.search(rf"seal-([1-9][0-9]{{0,12}})-([0-9a-f]{{{_DIGITS}}})\b", text.lower())
        if not found:
            raise BadInput(
                "That is not a seal.",
                f"One reads seal-ENTRY- and {_DIGITS} letters and digits. Paste it whole.",
                "bad-field",
                field="seal",
            )
        return cls(int(found[1]), found[2])

    def __str__(self) -> str:
        return f"seal-{self.entry}-{self.digest}"
