"""What a write, or its refusal, says to one viewer. The ledger words both for the GM."""

import re
from collections.abc import Iterator
from typing import overload

from ledger.campaign import Entity
from ledger.campaign.secrecy import Viewer
from ledger.errors import BadInput, DowntimeError, Refused
from ledger.ledger import Ledger
from ledger.receipt import Receipt
from ledger.store.revision import Revision
from ledger.text.names import fold
from projections.history.telling import Teller, Telling
from projections.view import View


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
    kind = BadInput if isinstance(error, BadInput) else Refused
    return kind("That hangs on something that you cannot see.", "Ask the GM.", "hidden")


def _gives_away(view: View, error: DowntimeError) -> bool:
    visibility, text = view.visibility, f"{error.message} {error.hint}"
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
