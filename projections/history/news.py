"""What has happened to some characters since an entry, at a cost that history does not raise."""

from collections.abc import Iterator
from itertools import islice

from ledger.events.entry import just_after
from ledger.store.index import CORRECTIONS
from projections.history.changes import Shown
from projections.history.entries import Teller, Telling
from projections.history.log import concerned
from projections.history.replay import replay
from projections.results import Result
from projections.view import View

MOST_CORRECTIONS, MOST_OTHERS = 10, 4
# An entry's before and after take a replay, which is kept to this many entries.
_REPLAYED = 200


class News(Result):
    # Both newest first.
    corrections: list[Telling]
    others: list[Telling]
    # Whether some of either are left to the log.
    more: bool


def lately(view: View, subjects: set[str]) -> list[Telling]:
    """For when there is no news, which is most of the time, so it replays nothing."""
    theirs = {number for it in subjects for number in view.history.tagged(it)}
    return [*islice(_newest_first(view, theirs, subjects), MOST_OTHERS)]


def news(view: View, subjects: set[str], after: int) -> News:
    theirs = {number for it in subjects for number in view.history.tagged(it, after)}
    correcting = theirs.intersection(view.history.tagged(CORRECTIONS, after))
    corrections = [*islice(_newest_first(view, correcting, subjects), MOST_CORRECTIONS + 1)]
    others = [*islice(_newest_first(view, theirs - correcting, subjects), MOST_OTHERS + 1)]
    return News(
        corrections=with_changes(view, corrections[:MOST_CORRECTIONS]),
        others=with_changes(view, others[:MOST_OTHERS]),
        more=len(corrections) > MOST_CORRECTIONS or len(others) > MOST_OTHERS,
    )


def _newest_first(view: View, numbers: set[int], subjects: set[str]) -> Iterator[Telling]:
    for number in sorted(numbers, reverse=True):
        teller, entry = Teller(view, number - 1), view.history.entry(number)
        told = teller.tell(entry)
        if subjects & concerned(teller, entry, told):
            yield told


def with_changes(view: View, tellings: list[Telling]) -> list[Telling]:
    """Adds what each correction did, and what the newest of the decisions did."""
    decisions = [it.entry for it in tellings if it.kind == "decision"]
    changes = _changes(view, decisions) if decisions else {}
    for number in (it.entry for it in tellings if it.kind != "decision"):
        entry = view.history.entry(number)
        if entry.correction:
            teller = Teller(view, number - 1, sessions=False)
            changes[number] = teller.tell(entry, list(entry.correction.changes)).changes
    return [
        it.model_copy(
            update={"changes": changes.get(it.entry, []), "notes": [*_targets(view, it), *it.notes]}
        )
        for it in tellings
    ]


def _targets(view: View, told: Telling) -> Iterator[str]:
    """A correction means little without the words of what it corrects."""
    for number in told.targets[:3] if told.command else ():
        teller = Teller(view, number - 1, sessions=False)
        yield f"#{number}: {teller.tell(view.history.entry(number), with_events=False).summary}"


def _changes(view: View, decisions: list[int]) -> dict[int, list[Shown]]:
    history, last = view.history, max(decisions)
    wanted = [it for it in decisions if it > last - _REPLAYED]
    first = min(wanted)
    # What was recorded still holds unless a correction came after it.
    if history.tagged(CORRECTIONS, first) or not all(map(history.remembers, wanted)):
        return {it.entry: it.changes for it in replay(view, (first,), just_after((last,)))}
    teller = Teller(view, first - 1, sessions=False)
    return {it: teller.tell(history.entry(it), history.effect(it, it)).changes for it in wanted}
