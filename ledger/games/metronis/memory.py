"""What the game remembers besides the numbers on a sheet. Standing orders are in `upkeep`."""

from typing import NamedTuple

from pydantic import JsonValue

from ledger.campaign.slots import Slot, Slots
from ledger.events.base import Record


class WaitingActivity(Record):
    """An activity that is waiting for its days: the decision as it was given, and its terms."""

    command: str
    given: dict[str, JsonValue]
    terms: dict[str, JsonValue]


class Stint(NamedTuple):
    """The days that went into an activity in one period, which a pause can hand back."""

    period: int
    days: int


class Bench(NamedTuple):
    """The hours left after a simple item. They are lost once the period or its days move on."""

    period: int
    days_left: int
    spare_hours: int


class PriceSpike(Record):
    percent: int
    # The day on which it ends, by character, as each is at a different day of the period.
    until: dict[str, int]
    # That day for the party, and for anyone who joins later.
    others: int


# On a project.
PLAN = Slot("activity", WaitingActivity)
STINT = Slot("stint", Stint)

# On the campaign's settings.
ARCS_ENDED = Slot("arcs", int)
PRICE_SPIKE = Slot("price-spike", PriceSpike)

# On a faction, about another.
RIVAL = Slots("rival:", bool)

# On a character.
BENCH = Slot("bench", Bench)
QUARANTINE_DAYS = Slot("quarantine", int)
# Hours without rest that do not yet add up to a level of Exhaustion.
SLEEPLESS_HOURS = Slot("sleepless", int)
# The entries that caused the conditions on which first aid has failed.
FAILED_FIRST_AID = Slot("stabilising-failed", list[int])
# How many Intellect skills have been added. A stored `true` reads as 1.
NEW_SKILLS_TAKEN = Slot("new-skill", int)
# Each of these two is allowed once in a character's life.
TRAIT_STEP_TAKEN = Slot("trait-step", bool)
OTHER_JOB = Slot("job", str)
# The use that gear has had since it was last maintained.
FOUGHT = Slot("fought", bool)
HOURS_FLOWN = Slot("flight-hours", int)

# On a character, about a subject for which no teacher was found: that subject.
NO_TEACHER = Slots("no-teacher:", str)
# On a character, about a service: the day on which it was last done.
SERVICED = Slots("serviced:", int)
# On a character, about a business: whether managing it went well, by each cycle's last day.
MANAGED = Slots("managed:", dict[str, bool])

# On a character, about a faction.
LAST_CONTACT = Slots("contact:", int)
ARCS_WITHOUT_MISSION = Slots("idle-arcs:", int)
OFFICER = Slots("officer:", bool)
# The highest standing that is possible after a betrayal.
CEILING = Slots("ceiling:", int)
