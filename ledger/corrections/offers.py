"""A third way to settle a conflict: an amend that lets the entry stand."""

from ledger.campaign import Campaign
from ledger.decisions.transfers import Split
from ledger.engine.resolve import validated
from ledger.engine.worth import spell_worth
from ledger.errors import DowntimeError
from ledger.events.entry import Entry
from ledger.rulebook.rulebook import Rulebook
from ledger.text.amounts import exact


def smaller_split(
    old: Campaign, new: Campaign, typed: Entry, refusal: DowntimeError
) -> tuple[str, dict[str, str]] | None:
    """For a split that its giver can no longer pay: the offer in words, and the fields to amend.
    The sum falls by as much as the giver's purse has, so what they kept back is still theirs.
    Where that leaves nothing, it is all that they have."""
    if refusal.code != "too-little":
        return None
    rules = Rulebook.of(new)
    split = validated(rules.decision(typed.command), typed.given)
    if not isinstance(split, Split) or not old.find(split.from_):
        return None
    key, whole = split.whole
    had, has = (it.bearer(split.from_).amount(key) for it in (old, new))
    spare = has - (rules.stat(key).least or 0)
    lowered = whole - (had - has)
    if (amount := exact(lowered if 0 < lowered < spare else spare)) <= 0:
        return None
    return f"Share {spell_worth(rules, {key: amount})} instead", {"amount": f"{key}={amount}"}
