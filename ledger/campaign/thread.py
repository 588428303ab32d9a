from dataclasses import dataclass

from ledger.campaign.entity import Entity


@dataclass
class Thread(Entity):
    """A complication, debt or hook that comes back later."""

    text: str = ""
    kind: str = ""
    who: str | None = None
    # Its deadline.
    due: int | None = None

    @property
    def label(self) -> str:
        """What people type and read: the id without its letter."""
        return self.id[1:]
