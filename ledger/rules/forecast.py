"""Saying what a roll would decide, without making it."""

from ledger.campaign import Campaign
from ledger.campaign.change import merge
from ledger.dice.rolling import Dice, RollNeeded
from ledger.errors import BadInput, Refused
from ledger.events.entry import Stamp
from ledger.receipt import Forecast
from ledger.rules.decision import Decision
from ledger.rules.play import decide


def forecast(
    campaign: Campaign, decision: Decision, entry: int, stamp: Stamp, needed: RollNeeded
) -> Forecast:
    found = Forecast(needed.check, {}, {}, {}, merge(needed.changes))
    for band in needed.check.bands:
        # An answer typed with the roll fits some bands only; the others leave the choice waiting.
        for extra in ({}, {"choose": None}):
            supposed = decision.model_copy(update={"result": band.key, **extra})
            try:
                decided = decide(campaign, supposed, entry, Dice(), override=bool(stamp.override))
            except RollNeeded as further:
                found.changes[band.key] = merge(further.changes)
            except (BadInput, Refused):
                continue
            else:
                campaign.revert(decided.changes)
                found.changes[band.key] = merge(decided.changes)
                found.notes[band.key] = decided.outcome.notes
                if (roll := decided.outcome.rolls[0]).band != roll.rolled:
                    found.shifts[band.key] = roll.band
            break
    return found
