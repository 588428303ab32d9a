"""Reading a cell for a stat of words."""

from ledger.engine.details import as_step, read_words
from ledger.engine.game import Stat
from ledger.errors import BadInput


def read_whole_words(stat: Stat, text: str) -> str:
    """A cell holds all of a list, so that importing it twice changes nothing. Raises ValueError."""
    if as_step(stat, text)[0] != "set":
        raise ValueError("write the whole list, with no + or - before it")
    try:
        return read_words(stat, text)
    except BadInput as error:
        raise ValueError(f"{error.cause} {error.advice}".strip(" .")) from None
