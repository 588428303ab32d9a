"""To be deleted once histories.py uses the table of topics."""

from ledger.requests.topics import REQUESTS
from ledger.store.mapper import ClosedMapper


def RequestMapper() -> ClosedMapper:
    return REQUESTS
