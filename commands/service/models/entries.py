"""What a receipt is made of."""

from ledger.events import RollMade
from ledger.receipt import Conflict, Remark
from projections.exposure import Audience, Disclosure
from projections.history.changes import Shown
from projections.history.entries import Telling
from projections.state.choices import Waiting
from projections.view import View

__all__ = [
    "Audience",
    "Conflict",
    "Disclosure",
    "Remark",
    "RollMade",
    "Shown",
    "Telling",
    "View",
    "Waiting",
]
