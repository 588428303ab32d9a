"""Saying what a roll would decide, without making it."""

from typing import NamedTuple

from ledger.campaign import Campaign, Change
from ledger.campaign.change import merge
from ledger.dice.checks import Check
from ledger.dice.rolling import Dice, RollNeeded
from ledger.errors import BadInput, Refused
from ledger.events.entry import Stamp
from ledger.rules.decision import Decision, decide
from ledger.rules.in_force import Rules
from ledger.rules.play import Play


class Forecast(NamedTuple):
    """What hangs on a roll that has not been made."""

    check: Check
    # For each band, all that the decision would change, up to any further roll.
    changes: dict[str, list[Change]]
    # The bands that would count as another.
    shifts: dict[str, str]
    # What the rule has to say of each band.
    notes: dict[str, tuple[str, ...]]
    # What the decision changes before it comes to the roll.
    certain: list[Change]


def forecast(
    campaign: Campaign,
    rules: Rules[Play],
    decision: Decision,
    entry: int,
    stamp: Stamp,
    needed: RollNeeded,
) -> Forecast:
    found = Forecast(needed.check, {}, {}, {}, merge(needed.changes))
    for band in needed.check.bands:
        # An answer typed with the roll fits some bands only; the others leave the choice waiting.
        for extra in ({}, {"choose": None}):
            supposed = decision.model_copy(update={"result": band.key, **extra})
            try:
                decided = decide(
                    campaign, rules, supposed, entry, Dice(), override=bool(stamp.override)
                )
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
