"""What an activity settles at its start and needs at its end, which may be periods later.

They are stored while it is under way, so a field is never renamed or removed.
"""

from ledger.events.base import Record


class ActivityTerms(Record):
    """On its own, the terms of an activity that has nothing to keep."""


class Checked(ActivityTerms):
    passed: bool


class BusinessTerms(Checked):
    """Of a business."""

    income: int
    # The TD of setting it up, if the GM gave or had settled one.
    td: int | None = None


class Reward(ActivityTerms):
    # The standing that it earns.
    gain: int


class Commission(ActivityTerms):
    # The standing that an officer must still have when the service ends.
    needs: int


class Lesson(ActivityTerms):
    # Whether it adds an Intellect skill. A step in a known skill stores nothing.
    new: bool = False


class Treatment(ActivityTerms):
    tier: int


class Operation(ActivityTerms):
    """The defaults are the medic's terms: only the patient's job has an effect."""

    band: str = ""
    # Restored by a success, or lost to a critical failure.
    hp: int = 0


class Nursing(ActivityTerms):
    """The default is the medic's terms: only the patient's job has an effect."""

    hp: int = 0
