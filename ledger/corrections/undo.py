"""Undo and redo, as in a text editor. Both put back recorded values, and consult no rules."""

from pydantic_core import to_jsonable_python

from ledger.campaign import Campaign, Change
from ledger.campaign.change import reverse
from ledger.errors import Refused
from ledger.events.entry import Correction, Entry, order
from ledger.events.outcome import Outcome
from ledger.receipt import Receipt
from ledger.store.history import History


def plan_undo(history: History, today: Campaign, blank: Entry) -> Receipt:
    newest = history.entry(history.head)
    while newest.correction and newest.kind in ("undo", "redo"):
        targets = newest.correction.targets
        newest = history.entry(targets[0] - 1 if newest.kind == "undo" else targets[-1])
    if newest.number == 1:
        raise Refused(
            "There is nothing to undo.",
            "Only the start of the campaign is left.",
            "nothing-to-undo",
        )
    first = newest.batch or newest.number
    entries = list(history.stream(first - 1, newest.number))
    # All that came later has been undone, so the campaign is as these entries left it.
    changes = history.effect(first, newest.number)
    return _receipt(blank, "undo", entries, reverse(changes), today)


def plan_redo(history: History, today: Campaign, blank: Entry) -> Receipt:
    number, redone = history.head, 0
    while (entry := history.entry(number)).kind == "redo" or (entry.kind == "undo" and redone):
        redone += 1 if entry.kind == "redo" else -1
        number -= 1
    if entry.kind != "undo" or entry.correction is None:
        raise Refused(
            "There is nothing to redo.",
            "Any write but an undo empties the redo stack.",
            "nothing-to-redo",
        )
    targets = entry.correction.targets
    entries = list(history.stream(targets[0] - 1, targets[-1]))
    return _receipt(blank, "redo", entries, reverse(entry.correction.changes), today)


def _receipt(
    blank: Entry, command: str, entries: list[Entry], net: list[Change], today: Campaign
) -> Receipt:
    first, last = entries[0], entries[-1]
    span = f"entry {first.number}" if first is last else f"entries {first.number} to {last.number}"
    correction = Correction(
        targets=tuple(entry.number for entry in entries),
        reach=min((entry.place for entry in entries), key=order),
        net=to_jsonable_python(net),
    )
    outcome = Outcome(
        summary=f"{command.title()}es {span}", secret=(blank.number,) if blank.secret else ()
    )
    entry = blank.model_copy(
        update={"command": command, "outcome": outcome, "correction": correction}
    )
    corrections = [it.correction for it in entries if it.correction]
    targets = {it for said in corrections for it in said.targets}
    restated = [*dict.fromkeys(it for said in corrections for it in said.restated)]
    restated = [it for it in restated if it not in targets]
    return Receipt(entry, today, net, restated=restated)
