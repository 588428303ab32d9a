"""What a write, or its refusal, says to one viewer. The ledger words both for the GM."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import overload

from ledger.campaign import Entity
from ledger.campaign.secrecy import Viewer
from ledger.engine.decision import Decision, specs
from ledger.errors import BadInput, DowntimeError, Refused
from ledger.events.entry import Entry, Stamp
from ledger.events.outcome import Outcome
from ledger.ledger import Ledger, receipt_of
from ledger.receipt import Receipt
from ledger.store.revision import Revision
from ledger.text.names import fold
from projections.history.entries import Teller, Telling
from projections.view import PLENTY, View

_HIDDEN = "hidden"


@overload
def worded_for(ledger: Ledger, viewer: Viewer, answer: DowntimeError) -> DowntimeError: ...
@overload
def worded_for(ledger: Ledger, viewer: Viewer, answer: Receipt) -> Telling | None: ...
def worded_for(
    ledger: Ledger, viewer: Viewer, answer: Receipt | DowntimeError
) -> Telling | DowntimeError | None:
    """A receipt becomes its entry as the viewer's log tells it, with the changes that they may
    see, or None if it has no entry yet. Its warnings and conflicts are the GM's alone."""
    if isinstance(answer, DowntimeError):
        return refusal_for(View(ledger, viewer=viewer), answer)
    if answer.entry is None:
        return None
    view = View(ledger, viewer=viewer, campaign=answer.campaign, today=answer.campaign)
    return Teller(view, revision=Revision(()), sessions=False).tell(answer.entry, answer.changes)


def refusal_for(view: View, error: DowntimeError) -> DowntimeError:
    """The error itself, or one that gives no cause, if that cause is kept from the viewer."""
    if not view.visibility.public or not _gives_away(view, error):
        return error
    return _causeless(error)


def tried_for(ledger: Ledger, view: View, decision: Decision, stamp: Stamp) -> Receipt:
    """A dry run. Some rules look a name up for themselves, and may find a secret: the viewer is
    then refused just as if there were no such thing."""
    try:
        receipt = ledger.carry_out(decision, stamp, dry_run=True)
    except (BadInput, Refused) as error:
        if (worded := refusal_for(view, error)) is error:
            raise
        raise _refusal_in_sight(view, decision) or worded from None
    if view.visibility.public and decision.command != "choose":
        # Short of the roll, there is no outcome to say whether a secret has been drawn on.
        entry = receipt.entry
        unseen = entry is None or view.visibility.hides_step(
            entry, entry.outcome, entry.outcome.secret
        )
        suspect = unseen and _names_a_secret(view, decision)
        if suspect and (refusal := _refusal_in_sight(view, decision)):
            raise refusal
    return receipt


def foreseen(ledger: Ledger, view: View, decision: Decision, stamp: Stamp) -> Receipt:
    """What would come of it if there were only what the viewer sees, so that asking again and
    again is no way to find a hidden number. Failing that, nothing is foretold of a roll."""
    try:
        real: Receipt | DowntimeError = tried_for(ledger, view, decision, stamp)
    except (BadInput, Refused) as error:
        if error.code != _HIDDEN:
            raise
        real = error
    if decision.command != "choose":
        for supposed in (0, PLENTY) if view.visibility.private else (0,):
            with suppress(BadInput, Refused):
                return _in_sight(view, decision, supposed)
    if isinstance(real, DowntimeError):
        raise real
    return Receipt(real.entry, ledger.campaign, real.changes)


def _in_sight(view: View, decision: Decision, hidden_stats: int = 0) -> Receipt:
    seen = view.visibility.supposing(view.today, hidden_stats) if hidden_stats else view.campaign
    blank = Entry(
        by=view.viewer.name or "",
        number=view.history.head + 1,
        time="",
        command="",
        outcome=Outcome(summary=""),
    )
    return receipt_of(seen.copy(), view.rules, decision, blank, None)


def _refusal_in_sight(view: View, decision: Decision) -> DowntimeError | None:
    if decision.command == "choose":
        # What a choice needs for settling is withheld from every player's view.
        return None
    try:
        _in_sight(view, decision)
    except (BadInput, Refused) as error:
        guessed = view.visibility.quotes(f"{error.cause} {error.advice}", error.about)
        return _causeless(error) if guessed else error
    return None


def _names_a_secret(view: View, decision: Decision) -> bool:
    typed = [
        fold(getattr(decision, name))
        for name, spec in specs(type(decision)).items()
        if not spec.ref and not spec.choices and isinstance(getattr(decision, name), str)
    ]
    return bool(typed) and any(it in fold(name) for name in _secret_names(view) for it in typed)


def _causeless(error: DowntimeError) -> DowntimeError:
    kind = BadInput if isinstance(error, BadInput) else Refused
    return kind("That hangs on something that you cannot see.", "Ask the GM.", _HIDDEN)


def _gives_away(view: View, error: DowntimeError) -> bool:
    visibility, text = view.visibility, f"{error.cause} {error.advice}"
    if visibility.hides(error.secret) or any(map(visibility.hides_subject, error.about)):
        return True
    if any(map(visibility.hides_progress, error.about)):
        return True
    if visibility.quotes(f"{text} {error.data.get('stat', '')}", error.about):
        return True
    said = fold(text)
    return any(
        fold(name) in said and re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", said)
        for name in _secret_names(view)
    )


def _secret_names(view: View) -> set[str]:
    """For a refusal that spells a name out, as "The name is taken" does."""
    whole, seen = view.today, view.visibility.campaign(view.today)
    names = [
        {name for it in each.registers.values() for one in it.each() for name in _names(one)}
        for each in (whole, seen)
    ]
    return names[0] - names[1] - {""}


def _names(entity: Entity) -> Iterator[str]:
    yield entity.name
    for field in ("holdings", "conditions"):
        yield from (it.name for it in getattr(entity, field, {}).values())
