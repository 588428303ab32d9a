"""Who sees what: the one filter, and the parts that it is made of."""

from projections.visibility.filter import SECRET, Visibility

__all__ = ["SECRET", "Visibility"]
