from dataclasses import dataclass, field
from typing import Any

from ledger.campaign.entity import Entity


@dataclass
class Schedule(Entity):
    """A command that is carried out when its day comes."""

    # The first day on which it falls due, or 0 if it does so as each period closes.
    first: int = 0
    # The days from one time to the next, or 0 if no day follows.
    every: int = 0
    # The character by whose day it goes, if it concerns just one.
    who: str | None = None
    # The command as people read it. It mentions entities.
    line: str = ""
    # The command as it is decided: pairs of a field and its value.
    command: str = ""
    given: list[list[Any]] = field(default_factory=list)

    def next_after(self, day: int) -> int | None:
        if day < self.first:
            return self.first
        return day + self.every - (day - self.first) % self.every if self.every else None

    def days_within(self, days: range) -> range:
        start = self.next_after(days.start - 1) or days.stop
        return range(start, days.stop, self.every or len(days))

    @property
    def when(self) -> str:
        if self.every:
            return "every day" if self.every == 1 else f"every {self.every:,} days"
        return f"on day {self.first:,}" if self.first else "as each period closes"
