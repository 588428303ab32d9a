"""Who sees what: the one filter, and the parts that it is made of."""

from projections.visibility.filter import SECRET, TAKEN_BACK, Visibility

__all__ = ["SECRET", "TAKEN_BACK", "Visibility"]
