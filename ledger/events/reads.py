"""An outcome's record of which stats its lines were worked out from.

It maps a cell to its lines, as in `{"c3:wounds": "e1 n0"}`. A line is an event, a note or a lifted
refusal by its position, or the entry as a whole. A cell that no line hangs on is left out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ledger.campaign.reads import StatCell

Reads = dict[str, str]

EVENT, NOTE, LIFTED = "e", "n", "l"
# The rule set out to move the cell, and so might have, though no event does.
UNMOVED = "w"


def packed(behind: Mapping[str, Iterable[StatCell]]) -> Reads:
    """From the cells behind each line."""
    lines = defaultdict(list)
    for line, cells in behind.items():
        for sheet, stat in cells:
            lines[f"{sheet}:{stat}"].append(line)
    return {cell: " ".join(lines[cell]) for cell in sorted(lines)}


def unpacked(reads: Reads) -> Iterator[tuple[StatCell, list[str]]]:
    for cell, lines in reads.items():
        sheet, _, stat = cell.partition(":")
        yield (sheet, stat), lines.split()
