"""Putting a forgotten decision in at an earlier place."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ledger.campaign import Campaign
from ledger.corrections.drafting import Drafter
from ledger.corrections.restate import decide_as_typed
from ledger.dice.rolling import Dice, RollNeeded
from ledger.engine.decision import Decision
from ledger.engine.forecast import forecast
from ledger.errors import BadInput, Refused
from ledger.events.entry import Place
from ledger.receipt import Conflict, Receipt
from ledger.rulebook.rulebook import Rulebook
from ledger.store.revision import Revision


@dataclass
class Late:
    drafter: Drafter
    decision: Decision
    place: Place
    then: Campaign
    before: Revision

    def receipt(self, drafter: Drafter, decision: Decision, dice: Dice) -> Receipt:
        draft = drafter.draft(decision.command, "", self.place)
        draft = draft.model_copy(update={"given": decision.given()})
        work = drafter.work(self.then.copy(), self.before, draft)
        decided = decide_as_typed(work.new, draft, dice)
        work.walk(drafter.history.onward(self.before, self.place, "Deciding again"))
        receipt = drafter.finish(draft.model_copy(update={"outcome": decided.outcome}), work)
        receipt.warnings += decided.warnings
        return receipt

    def settled(self, decision: Decision, dice: Dice) -> Receipt:
        """Drops were named before the roll, so only those that this result calls for apply."""
        drops: set[int] = set()
        while True:
            receipt = self.receipt(replace(self.drafter, drop=drops), decision, dice)
            due = {it.entry for it in receipt.conflicts} & set(self.drafter.drop)
            if not due:
                return receipt
            drops |= due

    def on_a_roll(self, needed: RollNeeded) -> Receipt:
        """Every result's conflicts are settled first. Otherwise one could see the roll, leave a
        conflict unsettled, and roll again."""
        blank, roller = self.drafter.blank, self.drafter.roller
        risks: dict[int, Conflict] = {}
        for band in needed.check.bands:
            supposed = self.decision.model_copy(update={"result": band.key})
            with suppress(BadInput, Refused):
                # Not fresh: an answer that fits some bands only is then passed over in the rest.
                found = self.settled(supposed, Dice(lambda sides: 1, fresh=False))
                for it in found.conflicts:
                    risks.setdefault(
                        it.entry, Conflict(it.entry, f"On {band.label}: {it.reason}", it.can_keep)
                    )
        if risks or roller is None:
            foreseen = forecast(
                self.then, Rulebook.of(self.then), self.decision, blank.number, blank, needed
            )
            return Receipt(
                None, self.then, forecast=foreseen, late=True, conflicts=sorted(risks.values())
            )
        typed = blank.model_copy(
            update={"command": self.decision.command, "given": self.decision.given()}
        )
        rolls = decide_as_typed(self.then.copy(), typed, Dice(roller)).outcome.rolls
        return self.settled(self.decision, Dice(recorded={it.role: it for it in rolls}))
