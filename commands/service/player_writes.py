"""Trying and recording a decision for any actor. A player is told only of what they may see."""

from collections.abc import Callable

from commands.service import writes
from commands.service.actor import Actor
from commands.service.permissions import (
    Fields,
    Vetted,
    judge,
    others_in,
    own_stamp,
    permitted,
    waits,
)
from commands.service.proposals import Record
from commands.service.receipts import EntryReport, entry_report, player_report
from commands.service.views import view_for
from ledger.engine.decision import ACTION, Decision, FigureNeeded
from ledger.errors import BadInput, DowntimeError, Refused
from ledger.events.entry import Stamp
from ledger.ledger import Ledger, Stamped
from ledger.receipt import Receipt
from projections.discretion import foreseen, refusal_for, tried_for
from projections.history.replay import show
from projections.view import View
from projections.visibility import private_levels

_DryRun = Callable[[Ledger, View, Decision, Stamp], Receipt]


def check(ledger: Ledger, actor: Actor, command: str, fields: Fields | None = None) -> EntryReport:
    """A preview for this actor. It never rolls or writes, and raises what a write would."""
    if actor.gm:
        return writes.preview(ledger, actor, Record(command, fields or {}))
    with ledger.one_thread:
        view = view_for(ledger, actor)
        decision = permitted(ledger, actor, view, command, fields or {})
        shown, vetted = _tried(ledger, actor, view, decision, foreseen)
        report = player_report(ledger, view, shown)
        report.asks = waits(ledger, actor, vetted)
        report.claims, report.needs = list(vetted.claims), list(vetted.needs)
        return report


def vet(ledger: Ledger, actor: Actor, command: str, fields: Fields) -> Vetted:
    """Raises unless the actor may ask for this, and the rules would take it as things stand."""
    with ledger.one_thread:
        view = view_for(ledger, actor)
        decision = permitted(ledger, actor, view, command, fields)
        # Whether someone else can afford it is not for the asker to find out.
        shared = not actor.gm and any(others_in(actor.name, view.campaign, decision))
        return _tried(ledger, actor, view, decision, foreseen if shared else tried_for)[1]


def record_own(
    ledger: Ledger, actor: Actor, command: str, fields: Fields, stamp: Stamped = None
) -> EntryReport:
    """Whether it needs approval is for the caller to settle first."""
    if actor.gm:
        return writes.record(ledger, actor, command, fields, stamp)
    own = own_stamp(actor, stamp)
    with ledger.writing():
        receipt = ledger.repeat(own)
        if receipt is None:
            view = view_for(ledger, actor)
            decision = permitted(ledger, actor, view, command, fields)
            tried_for(ledger, view, decision, own)
            receipt = _roll(ledger, view, decision, own)
    return report_for(ledger, actor, receipt)


def own_repeat(ledger: Ledger, actor: Actor, stamp: Stamped) -> EntryReport | None:
    """The report of the actor's first entry with this stamp's key, if there is one."""
    ledger.refresh()
    receipt = ledger.repeat(own_stamp(actor, stamp))
    return report_for(ledger, actor, receipt) if receipt else None


def report_of(ledger: Ledger, actor: Actor, entry: int) -> EntryReport:
    """Of an entry that has been written, with the changes that it made then."""
    view = view_for(ledger, actor)
    receipt = Receipt(view.history.entry(entry), ledger.campaign, written=True)
    report = report_for(ledger, actor, receipt)
    if report.told:
        report.told.changes = show(view, entry).telling.changes
    return report


def report_for(ledger: Ledger, actor: Actor, receipt: Receipt) -> EntryReport:
    if actor.gm:
        return entry_report(ledger, receipt)
    return player_report(ledger, view_for(ledger, actor), receipt)


def worded(ledger: Ledger, actor: Actor, error: DowntimeError) -> DowntimeError:
    return refusal_for(view_for(ledger, actor), error)


def _tried(
    ledger: Ledger, actor: Actor, view: View, decision: Decision, dry_run: _DryRun
) -> tuple[Receipt, Vetted]:
    needs: tuple[str, ...] = ()
    try:
        receipt = dry_run(ledger, view, decision, own_stamp(actor, None))
    except FigureNeeded as needed:
        receipt, needs = Receipt(None, ledger.campaign), (needed.field,)
    return receipt, judge(ledger, actor, view, decision, receipt, needs)


def _roll(ledger: Ledger, view: View, decision: Decision, stamp: Stamp) -> Receipt:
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
    stamp = stamp.model_copy(update={"secret": view.screened and bool(private_levels(view.today))})
    return ledger.decide("note", {"text": f"{text}: {', '.join(thrown[:50])}."}, stamp)
