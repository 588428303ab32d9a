"""The one test of whether something is still secret."""

from collections.abc import Iterable

from ledger.campaign import Campaign


def unrevealed(campaign: Campaign, secret: Iterable[int]) -> tuple[int, ...]:
    """Of the secret entries that something stems from, those that still keep it hidden."""
    return tuple(entry for entry in secret if str(entry) not in campaign.settings.revealed)
