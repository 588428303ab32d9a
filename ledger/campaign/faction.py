from dataclasses import dataclass

from ledger.campaign.entity import Bearer
from ledger.campaign.slots import Slots

# The id of each project that a faction owns, so that a finished one is found without a search.
CLOCKS = Slots("owns:", str)


@dataclass
class Faction(Bearer):
    """A group or a person that characters have standing with. A character may run it."""

    kind: str = ""
    note: str = ""
    owner: str | None = None
