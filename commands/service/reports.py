"""What every preview and every commit reports, whatever was proposed."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from ledger.receipt import Conflict


@dataclass(kw_only=True)
class Report(ABC):
    # The hash of the newest entry that this takes in. A commit can be made to depend on it.
    head: str
    written: bool
    # While there are any, nothing is written.
    conflicts: list[Conflict] = field(default_factory=list)
    # Whether a commit found that history had moved, so that this is a new preview.
    moved: bool = False

    @property
    @abstractmethod
    def pending(self) -> bool:
        """Whether there is something left to agree to."""

    @abstractmethod
    def as_json(self) -> dict[str, object]: ...
