"""What waits for the GM."""

from projections.state.notices import Notice
from projections.state.requests import RequestReport

__all__ = ["Notice", "RequestReport"]
