"""The bound on one piece of work, as values and effects can use each other without end."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ledger.errors import Refused

MOST_STEPS = 100_000
# What each further day adds to that, for a daily trigger.
DAILY_STEPS = 1_000
# Of expressions, values and effects within each other. It keeps well inside Python's stack.
DEEPEST = 130

_LENT: ContextVar["Work | None"] = ContextVar("work", default=None)


class Work:
    """Running out raises nothing, since a refusal after a roll would be a free second try.
    From then on values count as 0 and effects are left out."""

    def __init__(self) -> None:
        self.steps = self.depth = 0
        self.spent = False

    @staticmethod
    def current() -> "Work":
        return _LENT.get() or Work()

    def step(self) -> bool:
        """Whether there is room for one more."""
        self.steps += 1
        self.spent |= self.steps > MOST_STEPS or self.depth > DEEPEST
        return not self.spent

    def next_day(self) -> None:
        self.steps = max(self.steps - DAILY_STEPS, 0)

    @contextmanager
    def deeper(self, levels: int = 1) -> Iterator[None]:
        self.depth += levels
        try:
            yield
        finally:
            self.depth -= levels

    @contextmanager
    def lent(self) -> Iterator[None]:
        """To what is worked out meanwhile: a derived stat may come from another file."""
        token = _LENT.set(self)
        try:
            with self.deeper(3):
                yield
        finally:
            _LENT.reset(token)

    def refuse_if_spent(self) -> None:
        if self.spent:
            raise Refused(
                "This homebrew goes on past the limit of work for one entry.",
                "Look for values or effects that use each other without end, "
                "and add its file again.",
                "too-much-work",
            )
