"""Deciding on every way that the dice could fall, without rolling them or keeping anything."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.dice.checks import Check, Reading
from ledger.dice.rolling import Dice, RollNeeded
from ledger.engine.decision import Decided, Decision, decide
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput, DowntimeError
from ledger.events import ChoiceOffered, RollMade


class Ending(NamedTuple):
    chance: Fraction
    decided: Decided
    rolls: dict[str, RollMade]


class Enumeration:
    """The rules themselves say what each reading leads to. Their refusals are lifted, and each
    outcome lists them. The campaign is always left as it was."""

    def __init__(self, rules: Rules[Play], decision: Decision, entry: int) -> None:
        self.rules, self.decision, self.entry = rules, decision, entry
        self._readings: list[tuple[Check, dict[Reading, Fraction]]] = []

    def readings(self, check: Check) -> dict[Reading, Fraction]:
        if check.lacks_dice:
            raise BadInput("There are no odds without dice to count.", check.lacks_dice, "no-dice")
        # Not a dict: a check need not be hashable.
        found = next((readings for known, readings in self._readings if known == check), None)
        if found is None:
            self._readings.append((check, found := check.readings()))
        return found

    def attempt(self, campaign: Campaign, rolls: dict[str, RollMade]) -> Decided | RollNeeded:
        dice = Dice(recorded=rolls, fresh=False, supposing=True)
        try:
            decided = decide(campaign, self.rules, self.decision, self.entry, dice, override=True)
        except RollNeeded as needed:
            return needed
        campaign.revert(decided.changes)
        return decided

    def endings(self, campaign: Campaign, rolls: dict[str, RollMade]) -> Iterator[Ending]:
        """All that can follow from these rolls, through any further ones."""
        result = self.attempt(campaign, rolls)
        if isinstance(result, Decided):
            yield Ending(Fraction(1), result, rolls)
            return
        for reading, chance in self.readings(result.check).items():
            for ending in self.endings(campaign, rolls | supposed(result, reading)):
                yield ending._replace(chance=chance * ending.chance)

    def answered(self, campaign: Campaign, ending: Ending) -> Decided:
        """The same ending, with a choice that it leaves waiting given its first options."""
        events = ending.decided.outcome.events
        if offer := next((it for it in events if isinstance(it, ChoiceOffered)), None):
            picks = tuple(key for key, _ in offer.options[: offer.least])
            answering = Enumeration(
                self.rules, self.decision.model_copy(update={"choose": picks}), self.entry
            )
            with suppress(DowntimeError):
                if isinstance(result := answering.attempt(campaign, ending.rolls), Decided):
                    return result
        return ending.decided


def supposed(needed: RollNeeded, reading: Reading) -> dict[str, RollMade]:
    roll = RollMade(
        role=needed.role, source="result", pool="", rolled=reading.band, total=reading.total
    )
    return {needed.role: roll}
