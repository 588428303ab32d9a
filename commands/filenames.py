"""What a new campaign's file is called when nobody has said."""

import os
from itertools import count
from pathlib import Path

from ledger.text.names import slug

SUFFIX = ".campaign"
# File systems allow 255 bytes in a name, and a letter can take four.
_STEM_LENGTH = 50


def file_for(name: str) -> str:
    return f"{slug(name)[:_STEM_LENGTH].strip('-') or 'campaign'}{SUFFIX}"


def free_name(folder: Path, stem: str, label: str) -> Path:
    """STEM-LABEL.campaign, with a number after the label if that is taken."""
    endings = (f"-{label}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    names = (folder / f"{stem[:_STEM_LENGTH]}{it}" for it in endings)
    return next(name for name in names if not os.path.lexists(name))
