"""The write side: decisions, events, the Campaign aggregate, corrections and the store.

docs/python.md names the public API. Everything else may change.
"""

from typing import TYPE_CHECKING

from ledger.errors import BadInput, DowntimeError, Forbidden, Refused, StoreError

if TYPE_CHECKING:
    from ledger.campaign.secrecy import Viewer
    from ledger.ledger import Ledger

__all__ = ["BadInput", "DowntimeError", "Forbidden", "Ledger", "Refused", "StoreError", "Viewer"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that `downtime --help` does not pay for pydantic.
    if name == "Ledger":
        from ledger.ledger import Ledger

        return Ledger
    if name == "Viewer":
        from ledger.campaign.secrecy import Viewer

        return Viewer
    raise AttributeError(name)
