from dataclasses import dataclass, field
from typing import Literal

from ledger.campaign.entity import Entity
from ledger.errors import Refused
from ledger.messages.parts import command

ProjectStatus = Literal["open", "blocked", "ready", "done", "abandoned"]


@dataclass
class Project(Entity):
    target: int = 0
    progress: int = 0
    owner: str | None = None
    kind: str = ""
    note: str = ""
    # The entry that hid the progress from the players, or 0.
    hidden_by: int = 0
    contributions: dict[str, int] = field(default_factory=dict)

    @property
    def remaining(self) -> int:
        return self.target - self.progress

    def check(self) -> None:
        if not 0 <= self.progress <= self.target:
            raise Refused(
                f"{self} would stand at {self.progress} of {self.target}.",
                "Progress stays between 0 and the target; "
                f"{command('project tick', {'project': self})} moves it.",
                "progress-out-of-range",
                progress=self.progress,
                target=self.target,
            )
