"""Factions: their numbers, relations and clocks, and where each character stands with them."""

from dataclasses import dataclass

from ledger.campaign import Faction, Project, origin
from ledger.campaign.faction import CLOCKS
from ledger.text.amounts import Amount
from projections.state.moves import Move, latest_moves
from projections.state.projects import Tally, tally_of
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
    # Its own standing with other factions.
    relations: dict[str, int]
    clocks: list[Tally]
    # Oldest first.
    moves: list[Move]
    # Its numbers in words.
    numbers: list[str]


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
            relations=dict(sorted((view.name(it), by) for it, by in faction.standings.items())),
            clocks=[tally_of(view, it) for it in clocks],
            moves=latest_moves(view, faction, clocks),
            numbers=[
                _number(view, *it, bool(faction.owner)) for it in sorted(faction.stats.items())
            ],
        )
        for faction in view.campaign.factions.all()
        for clocks in [_clocks(view, faction)]
    ]


def _clocks(view: View, faction: Faction) -> list[Project]:
    owned = sorted((subject for subject, _ in CLOCKS.each(faction)), key=origin)
    found = map(view.campaign.projects.get, owned)
    return [it for it in found if it and it.owner == faction.id]


def _number(view: View, key: str, value: Amount, bonus: bool) -> str:
    """`bonus` is for an organization that a character runs, whose numbers add to its rolls."""
    return f"{key} {view.rules.stat(key).spell(value, signed=bonus)}"
