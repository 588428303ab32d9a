"""What an export leaves out, for the GM who made it."""

from typing import NamedTuple

from ledger.store.search import may_hold_secrets
from projections.view import View


class Omissions(NamedTuple):
    entries: int = 0
    # Projects that are shown without their progress.
    clocks: int = 0
    stats: int = 0


def omissions(view: View) -> Omissions:
    history, visibility = view.history, view.visibility
    if not view.screened:
        return Omissions()
    suspects = may_hold_secrets(history)
    revision = history.revision(0)
    for said in filter(None, (it.correction for it in revision.corrections)):
        suspects.update(said.restated)
    entries = sum(
        visibility.hides_step(it, revision.outcome(it), revision.outcome(it).secret)
        for it in history.some(sorted(suspects))
        if view.includes(it)
    )
    campaign = view.campaign
    clocks = sum(
        visibility.hides_progress(it.id) for it in campaign.projects.each() if it.hidden_by
    )
    sheets = (*campaign.roster(), campaign.party, *campaign.factions.live())
    stats = {key for it in sheets for key in view.hidden_stats(it.id)}
    # A maximum goes with its stat.
    stats -= {f"max-{key}" for key in stats}
    return Omissions(entries, clocks, len(stats))
