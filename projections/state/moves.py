"""What a faction has done lately: the entries that moved its numbers, relations or clocks."""

from ledger.campaign import Faction, Project
from ledger.events import (
    Event,
    ProjectAdvanced,
    ProjectHandedOn,
    ProjectStarted,
    ProjectStatusChanged,
    StandingChanged,
    StatChanged,
)
from ledger.events.entry import Entry, order
from ledger.store.index import cell_tag
from ledger.store.revision import Revision
from projections.results import Result
from projections.view import View

LATEST = 3


class FactionMove(Result):
    entry: int
    text: str


def latest_moves(view: View, faction: Faction, clocks: list[Project]) -> list[FactionMove]:
    """Oldest first. The index names the entries, and they are read from the newest back."""
    history, owned = view.history, {it.id for it in clocks}
    cells = [(faction.id, "stats", it) for it in faction.stats]
    cells += [(faction.id, "standings", it) for it in faction.standings]
    numbers = {at for tag in (*owned, *map(cell_tag, cells)) for at in history.tagged(tag)}
    found: list[tuple[tuple[float, ...], FactionMove]] = []
    for number in sorted(numbers, reverse=True):
        # A late entry belongs further back than its number, so an older one may yet displace it.
        if len(found) == LATEST and order((number,)) < found[0][0]:
            break
        entry = history.entry(number)
        if not view.includes(entry):
            continue
        if text := _told(view, view.revision(number), entry, faction.id, owned):
            found.append((order(entry.place), FactionMove(entry=number, text=text)))
            found = sorted(found, key=lambda it: it[0])[-LATEST:]
    return [move for _, move in found]


def _told(view: View, revision: Revision, entry: Entry, faction: str, clocks: set[str]) -> str:
    """From the events, since the summary of an `advance` says nothing of a scheduled move."""
    if not revision.stands(entry.number):
        return ""
    events = view.read(entry, revision.outcome(entry)).events()
    told = list(filter(None, (_step(view, it, faction, clocks) for it in events)))
    text = ", ".join(told if len(told) <= 4 else [*told[:3], f"and {len(told) - 3:,} more"])
    why = revision.amended(entry).why
    return f"{text} — {why}" if text and why else text


def _step(view: View, event: Event, faction: str, clocks: set[str]) -> str:
    match event:
        case StatChanged(who=who, stat=stat, by=by) if who == faction:
            return f"{stat} {view.rules.stat(stat).spell_change(by)}"
        case StandingChanged(who=who, faction=other, by=by) if who == faction:
            return f"standing with {view.name(other)} {by:+,}"
        case ProjectStarted(id=project, owner=owner) if owner == faction:
            return f"starts {view.name(project)}"
        case ProjectHandedOn(project=project, owner=owner) if owner == faction:
            return f"takes over {view.name(project)}"
        case ProjectAdvanced(project=project, by=by) if project in clocks:
            return f"{view.name(project)} {by:+,}"
        case ProjectStatusChanged(project=project, status=status) if project in clocks:
            return f"{view.name(project)} is {status}"
    return ""
