"""What is left of a damaged campaign."""

from projections.lost_entries import Leftover

__all__ = ["Leftover"]
