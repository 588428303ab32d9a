"""What the game remembers between entries."""

from ledger.campaign.slots import Slot

# About a character: the last period whose free recovery they have had.
FREE_RECOVERY = Slot("free-recovery", int)

# About a clock: what is learnt or made. The clock's own name may have its owner's added.
SUBJECT = Slot("for", str)
# The kind of training, or of blueprint.
SORT = Slot("sort", str)
REWARDED = Slot("paid", bool)
OBSTACLE = Slot("obstacle", str)
OBSTACLE_THREAD = Slot("thread", str)

# About a training clock: the stat that it raises.
SKILL = Slot("skill", str)

# About a crafting clock.
ITEM_NOTE = Slot("gives", str)
MATERIALS_NEEDED = Slot("materials", list[str])
EXPERT_NEEDED = Slot("expert", bool)

# About a thread: the clock that it frees, or the token that it gives, once it is resolved.
BLOCKED_CLOCK = Slot("blocks", str)
LOCKED_TOKEN = Slot("locks", str)
