"""Who sees what: the one filter. The rest of the program has it only through a `View`."""

from ledger.messages.parts import SECRET
from projections.visibility.entries import TAKEN_BACK
from projections.visibility.private_stats import private_levels
from projections.visibility.screened import seen_progress

__all__ = ["SECRET", "TAKEN_BACK", "private_levels", "seen_progress"]
