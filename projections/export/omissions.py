"""What an export leaves out, for the GM who made it."""

from typing import NamedTuple

from ledger.store.search import may_hold_secrets
from projections.view import View
from projections.visibility import seen_progress


class Omissions(NamedTuple):
    entries: int = 0
    # Projects that are shown without their progress.
    clocks: int = 0
    stats: int = 0


def omissions(view: View) -> Omissions:
    history = view.history
    if not view.screened:
        return Omissions()
    suspects = may_hold_secrets(history)
    revision = history.revision(0)
    for said in filter(None, (it.correction for it in revision.corrections)):
        suspects.update(said.restated)
    entries = sum(
        view.read(it, revision.outcome(it)).hides(revision.outcome(it))
        for it in history.some(sorted(suspects))
        if view.includes(it)
    )
    campaign = view.campaign
    clocks = sum(seen_progress(it) is None for it in campaign.projects.each())
    sheets = (*campaign.roster(), campaign.party, *campaign.factions.live())
    stats = {key for it in sheets for key in view.hidden_stats(it.id)}
    # A maximum goes with its stat.
    stats -= {f"max-{key}" for key in stats}
    return Omissions(entries, clocks, len(stats))
