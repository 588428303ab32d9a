"""What Lancer remembers between entries."""

from ledger.campaign.slots import Slot

# About the campaign: this downtime has nowhere to get a drink.
NO_VENUE = Slot("no-venue", bool)

# About a thread: the contact to whom the favour is owed.
CONTACT = Slot("contact", str)

# About an organization.
FOCUS = Slot("focus", str)

# About a project.
COMPLEX = Slot("complex", bool)
NEEDS = Slot("needs", list[str])

# The last period in which a project made progress, or an organization was founded or rolled.
LAST_PERIOD = Slot("period", int)
