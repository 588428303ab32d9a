"""CSV and TSV files, as rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from ledger import limits
from ledger.errors import BadInput

SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def find_separator(text: str, depth: int, is_header: Callable[[list[str]], bool]) -> str:
    """The one under which the header appears. Titles, lists of dice and decimal commas mislead
    any guess that is made from the look of the rows."""
    if declared := _DECLARED.match(text):
        return declared[1]

    def header_width(separator: str) -> int:
        width = 0
        with suppress(csv.Error):
            for cells in islice(_reader(text, separator, strict=False), depth):
                width = len(cells) if len(cells) > width and is_header(cells) else width
        return width

    widths = {separator: header_width(separator) for separator in SEPARATORS}
    # With no header to go by, the commonest serves to list the columns that there are.
    return max(SEPARATORS, key=widths.__getitem__ if any(widths.values()) else text.count)


def read_rows(text: str, separator: str, name: str) -> Iterator[list[str]]:
    number = 0
    try:
        for number, cells in enumerate(_reader(text, separator, strict=True), 1):
            yield [] if number == 1 and _DECLARED.match(text) else cells
    except csv.Error:
        raise BadInput(
            f"{name}, row {number + 1}: a cell opens with a quote and does not end with one, "
            f"or is over the limit of {limits.TEXT_LENGTH:,} characters.",
            'Put the whole cell in quotes, and double those inside it: """Ace"" Voss".',
        ) from None


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)
