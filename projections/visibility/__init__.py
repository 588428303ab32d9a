"""Who sees what: the one filter, and the parts that it is made of."""

from ledger.messages.parts import SECRET
from projections.visibility.filter import TAKEN_BACK, Visibility

__all__ = ["SECRET", "TAKEN_BACK", "Visibility"]
