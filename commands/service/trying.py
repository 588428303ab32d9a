"""Trying a decision for whoever asks, and recording one that needs nobody's leave."""

from collections.abc import Callable

from commands.service.actor import Actor
from commands.service.permissions import Vetted, judge, others_in, own_stamp
from ledger.engine.decision import ACTION, Decision, FigureNeeded
from ledger.engine.traits import Trait
from ledger.errors import BadInput, Refused
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.receipt import Receipt
from projections.discretion import foreseen, refusal_for, tried_for
from projections.view import View
from projections.visibility import private_levels

# A refusal that hangs on a secret. Even to say that there is one would let a player probe it.
HIDDEN = "hidden"
NO_PERIOD = "no-period"

_THINGS = ("holdings", "conditions")

_DryRun = Callable[[Ledger, View, Decision, Stamp], Receipt]


def tried(
    ledger: Ledger, actor: Actor, view: View, decision: Decision, dry_run: _DryRun
) -> tuple[Receipt, Vetted]:
    needs: tuple[str, ...] = ()
    receipt, early = Receipt(None, ledger.campaign), False
    try:
        receipt = dry_run(ledger, view, decision, own_stamp(actor, None))
    except FigureNeeded as needed:
        needs = (needed.field,)
    except Refused as refusal:
        early = refusal.code == NO_PERIOD and not view.today.settings.in_period
        if not (early and decision.has(Trait.ACTION)):
            raise
    return receipt, judge(ledger, actor, view, decision, receipt, needs)._replace(next_period=early)


def vetted_for(ledger: Ledger, actor: Actor, view: View, decision: Decision) -> Vetted:
    # Whether someone else can afford it is not for the asker to find out. Nor is a secret that is
    # in the way of their own books: that waits, as anything may, and the GM is told why.
    shared = not actor.gm and any(others_in(actor.name, view.campaign, decision))
    in_sight = shared or (not actor.gm and decision.has(Trait.OWN_BOOKS))
    vetted = tried(ledger, actor, view, decision, foreseen if in_sight else tried_for)[1]
    by_hand = vetted.trusted and vetted.claims and not decision.has(Trait.ACTION)
    if by_hand and _meets_a_secret(ledger, view, decision):
        return vetted._replace(trusted=False)
    return vetted


def _meets_a_secret(ledger: Ledger, view: View, decision: Decision) -> bool:
    """As in adding to a secret thing of the same name, which would show them all."""
    try:
        real, seen = (it(ledger, view, decision, Stamp()) for it in (tried_for, foreseen))
    except (BadInput, Refused):
        return True
    if real.entry is None or not view.knows_secret(real.entry.outcome.secret):
        return True
    held = {it[:3] for it in seen.changes if it.before}
    return any(it.before and it[:3] not in held for it in real.changes if it.field in _THINGS)


def roll(ledger: Ledger, view: View, decision: Decision, stamp: Stamp) -> Receipt:
    """Dice that the rules then refuse are noted all the same, so no try is a free one."""
    roller = ledger.roller
    thrown: list[str] = []

    def watched(sides: int) -> int:
        assert roller is not None
        face = roller(sides)
        thrown.append(f"{face} on a d{sides}")
        return face

    ledger.roller = watched if roller else None
    try:
        return ledger.carry_out(decision, stamp)
    except (BadInput, Refused) as error:
        if not thrown:
            raise refusal_for(view, error) from None
    finally:
        ledger.roller = roller
    action = decision.command.removeprefix(ACTION)
    text = f"A roll for {action} is for the GM to settle, as the rules refuse what came of it"
    # The size of a pool can tell of a private number.
    if view.screened and private_levels(view.today):
        stamp = stamp.model_copy(update={"secret": True, "seen_by": ()})
    stamp = stamp.model_copy(update={"claims": ()})
    return ledger.decide("note", {"text": f"{text}: {', '.join(thrown[:50])}."}, stamp)
