from ledger.campaign.aggregate import Campaign
from ledger.campaign.character import Character
from ledger.campaign.secrecy import find_player
from ledger.text.names import fold


def played_by(campaign: Campaign, typed: str) -> list[Character]:
    """A player's characters, retired ones too."""
    player = fold(find_player(campaign, typed))
    return [it for it in campaign.roster() if fold(it.player) == player]
