"""Factions, and where each character stands with them."""

from dataclasses import dataclass

from ledger.campaign import origin
from ledger.text.amounts import Amount
from projections.view import View


@dataclass(frozen=True)
class Standings:
    name: str
    # Of the characters whose standing has ever moved.
    standings: dict[str, int]
    kind: str
    note: str
    owner: str | None
    stats: dict[str, Amount]
    folded: bool
    entry: int
    secret: bool


def factions(view: View) -> list[Standings]:
    characters = view.campaign.characters.live()
    return [
        Standings(
            name=faction.name,
            standings={
                it.name: it.standings[faction.id] for it in characters if faction.id in it.standings
            },
            kind=faction.kind,
            note=view.say(faction.note),
            owner=faction.owner and view.name(faction.owner),
            stats=dict(sorted(faction.stats.items())),
            folded=faction.finished,
            entry=origin(faction.id),
            secret=view.is_secret(faction.secret),
        )
        for faction in view.campaign.factions.all()
    ]
