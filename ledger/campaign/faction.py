from dataclasses import dataclass

from ledger.campaign.entity import Bearer


@dataclass
class Faction(Bearer):
    """A group or a person that characters have standing with. A character may run it."""

    kind: str = ""
    note: str = ""
    owner: str | None = None
