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
    if not actor.gm and decision.has(Trait.OWN_BOOKS):
        vetted = tried(ledger, actor, view, decision, foreseen)[1]
        try:
            real = tried(ledger, actor, view, decision, tried_for)[1]
        except (BadInput, Refused):
            # Only a secret is in its way. It waits, as anything may, and the GM is told why.
            return vetted._replace(trusted=False)
        return vetted._replace(trusted=vetted.trusted and real.trusted)
    # Whether someone else can afford it is not for the asker to find out.
    shared = not actor.gm and any(others_in(actor.name, view.campaign, decision))
    return tried(ledger, actor, view, decision, foreseen if shared else tried_for)[1]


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
