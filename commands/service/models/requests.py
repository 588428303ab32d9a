"""What waits for the GM."""

from projections.state.requests import RequestReport

__all__ = ["RequestReport"]
