"""What the pages that read have in common."""

from typing import NamedTuple

from commands.service.browsing import Browsing
from commands.web.visits import Visit
from ledger.campaign import Character

# A longer list of characters is searched, not scrolled.
_LISTED = 12


class Roster(NamedTuple):
    shown: list[Character]
    left_out: int
    find: str


def browsing(visit: Visit) -> Browsing:
    """Apart from `Service`, so that the command line does not load the templates' library."""
    return Browsing(visit.service.ledger, visit.actor)


def roster(visit: Visit, find: str) -> Roster:
    found = browsing(visit).characters(find)
    return Roster(found[:_LISTED], len(found[_LISTED:]), find)
