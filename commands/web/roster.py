"""A screenful of the characters."""

from typing import NamedTuple

from commands.service.models.pages import Character
from commands.web.visits import Visit

# A longer list of characters is searched, not scrolled.
_LISTED = 12


class Roster(NamedTuple):
    shown: list[Character]
    left_out: int
    find: str


def roster(visit: Visit, find: str) -> Roster:
    found = visit.service.characters(find)
    return Roster(found[:_LISTED], len(found[_LISTED:]), find)
