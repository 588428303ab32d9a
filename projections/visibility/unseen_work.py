"""The entries in which work on a project may have been done out of the players' sight."""

from collections.abc import Iterable
from functools import lru_cache

from ledger.campaign import Campaign, Project
from ledger.campaign.packed_entities import Box, PackedEntities
from ledger.campaign.register import Register
from ledger.store.history import History
from ledger.store.index import CORRECTIONS, cell_tag
from ledger.store.search import may_hold_secrets


def entries_to_check(
    history: History, today: Campaign, projects: Iterable[Project] | None, words: Iterable[str] = ()
) -> list[int]:
    """For these projects, or for all. Any entry that is left out was open to everyone.
    `words` are those that mark an entry with a private stat."""
    worked = None
    if projects is not None:
        tags = (cell_tag((it.id, "progress", None)) for it in projects if it.contributions)
        worked = {number for tag in tags for number in history.tagged(tag)}
    corrections = history.tagged(CORRECTIONS)
    among = None if worked is None else sorted({*worked, *corrections})
    found = may_hold_secrets(history, among, words)
    for entry in history.some(sorted(found.intersection(corrections))):
        if said := entry.correction:
            found.update(said.restated, said.reworded)
    # An entry that concerns hidden progress is veiled whole, with its work on other projects.
    for project in _with_hidden_progress(today.projects):
        found.update(history.tagged(project.id))
    return sorted(found if worked is None else found & worked)


def _with_hidden_progress(projects: Register[Project]) -> list[Project]:
    """Loading every packed project would cost as much as the rest of a command."""
    packed = Register(Project)
    packed.packed = projects.packed
    unpacked = projects.may_differ(packed)
    suspects = (it for box in projects.packed.boxes.values() for it in _suspects(box))
    return [it for it in map(projects.peek, {*unpacked, *suspects}) if it and it.hidden_by]


@lru_cache(maxsize=256)
def _suspects(box: Box) -> list[str]:
    return [it for it, fields in PackedEntities({0: box}).items() if '"hidden_by":0' not in fields]
