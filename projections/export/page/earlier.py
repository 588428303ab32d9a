"""What a corrected entry said and did at first, as `why` and `show` tell it."""

from collections.abc import Iterator

from ledger.campaign import Cell
from ledger.campaign.character import record_key
from ledger.events import Event, HoldingGained, HoldingLost, Posting
from ledger.events.entry import Entry
from ledger.events.outcome import Outcome
from ledger.store.revision import Revision
from ledger.text.amounts import Amount, exact, spell_amount
from projections.history.entries import Teller, Telling
from projections.view import View


def first_version(view: View, entry: Entry, told: Telling) -> list[str]:
    """The lines that the entry had at first and has no longer."""
    if not (told.stands and told.command and entry.decides):
        return []
    first = Teller(view, revision=Revision(()), sessions=False).tell(entry)
    was, now = (_lines(view, it) for it in (first, told))
    return [it for it in was if it not in now] + _first_amounts(view, first, told)


def _first_amounts(view: View, first: Telling, told: Telling) -> list[str]:
    """Those that have changed."""
    was, now = (_sums(it.events) for it in (first, told))
    moved = (_amount(view, cell, by) for cell, by in was.items() if by and by != now.get(cell))
    return [f"{what} {step}" for what, step in moved]


def _sums(events: list[Event]) -> dict[Cell, Amount]:
    sums: dict[Cell, Amount] = {}
    for event in events:
        if isinstance(event, Posting):
            sums[event.cell] = exact(sums.get(event.cell, 0) + event.by)
    return sums


def _amount(view: View, cell: Cell, by: Amount) -> tuple[str, str]:
    subject, field, key = cell
    label, coins = field, None
    if key and field == "stats":
        label, coins = view.rules.stat(key).label, view.rules.stat(key).coins
    elif key:
        label = f"standing with {view.name(key)}"
    return f"{view.name(subject)} {label}", spell_amount(by, coins, True)


def _lines(view: View, told: Telling) -> list[str]:
    # A reason may have been amended because it gave something away.
    reason = [told.why] if told.why and not view.screened else []
    return [told.summary, *reason, *(roll.text for roll in told.rolls), *told.notes]


def struck_moves(teller: Teller, entry: Entry, told: Telling) -> dict[Cell, Amount]:
    """By how much it once moved the numbers that it moves no longer."""
    first, now = (_moves(teller.view, it) for it in (entry.outcome, teller.outcome(entry)))
    if not told.command:
        first, now = (
            {it: by for it, by in each.items() if it[1] != "holdings"} for each in (first, now)
        )
    return {it: first[it] for it in first if it not in now} if told.stands else first | now


def _moves(view: View, outcome: Outcome) -> dict[Cell, Amount]:
    net: dict[Cell, Amount] = {}
    for cell, by in _steps(view, outcome):
        net[cell] = exact(net.get(cell, 0) + by)
    return net


def _steps(view: View, outcome: Outcome) -> Iterator[tuple[Cell, Amount]]:
    for event in outcome.events:
        if isinstance(event, Posting):
            yield event.cell, event.by
        # Unlike a number, a thing can be secret on a sheet that is not.
        elif isinstance(event, HoldingGained | HoldingLost) and view.knows_secret(
            (*event.secret, *outcome.secret)
        ):
            cell = (event.who, "holdings", record_key(event.name, event.kind))
            yield cell, event.count if isinstance(event, HoldingGained) else -event.count
