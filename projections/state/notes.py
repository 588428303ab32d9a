"""The latest notes on a character."""

from ledger.campaign import Character
from ledger.events import NoteMade
from ledger.events.entry import order
from ledger.store.index import cell_tag
from ledger.store.search import may_be
from projections.history.entries import Teller
from projections.results import Result
from projections.view import View

SHOWN = 5
# A sheet must not slow down as history grows. Older notes are left to the log.
_SEARCHED = 500


class SheetNote(Result):
    entry: int
    text: str
    secret: bool


def latest_notes(view: View, who: Character) -> list[SheetNote]:
    """Oldest first."""
    found = view.history.some(sorted(may_be(view.history, "note", _candidates(view, who))))
    entries = [it for it in found if it.command == "note" and view.includes(it)]
    if not entries:
        return []
    teller = Teller(view, entries[0].number - 1, sessions=False)
    if not view.as_recorded:
        entries.sort(key=lambda it: order(it.place))
    notes: list[SheetNote] = []
    while entries and len(notes) < SHOWN:
        told = teller.tell(entries.pop())
        for event in told.events if told.stands else ():
            if isinstance(event, NoteMade) and event.who == who.id:
                text = view.say(event.text)
                notes.append(SheetNote(entry=told.entry, text=text, secret=told.secret))
    return notes[::-1]


def _candidates(view: View, who: Character) -> list[int]:
    """A note moves no number, so the index rules out most of a character's entries unread."""
    history = view.history
    numbers = set(history.tagged(who.id))
    cells = [(who.id, view.rules.game.budget, None), *((who.id, "stats", it) for it in who.stats)]
    for cell in cells:
        numbers.difference_update(history.tagged(cell_tag(cell)))
    late = {it.number for it in view.revision(view.last).corrections if view.includes(it)}
    return sorted(it for it in numbers if it <= view.last or it in late)[-_SEARCHED:]
