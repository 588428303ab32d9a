"""Factions: their numbers, relations and clocks, and where each character stands with them."""

from ledger.campaign import Faction, Project, origin
from ledger.campaign.faction import CLOCKS
from ledger.text.amounts import Amount
from projections.results import Quantity, Result
from projections.state.moves import FactionMove, latest_moves
from projections.state.projects import Tally, tally_of
from projections.state.stats import details_of, stat_item, stats_of
from projections.view import View


class FactionStandings(Result):
    name: str
    # Of the characters whose standing has ever moved.
    standings: dict[str, int]
    kind: str
    note: str
    owner: str | None
    stats: dict[str, Quantity]
    details: dict[str, str] = {}
    folded: bool
    entry: int
    secret: bool
    # Its own standing with other factions.
    relations: dict[str, int]
    clocks: list[Tally]
    # Oldest first.
    moves: list[FactionMove]
    # In words: the stats that its game gives every faction, and any others.
    sheet: list[str]
    numbers: list[str]


def factions(view: View) -> list[FactionStandings]:
    characters, usual = view.campaign.characters.live(), view.rules.faction_stats
    return [
        FactionStandings(
            name=faction.name,
            standings={
                it.name: it.standings[faction.id] for it in characters if faction.id in it.standings
            },
            kind=faction.kind,
            note=view.say(faction.note),
            owner=faction.owner and view.name(faction.owner),
            stats={key: stats[key] for key in (*usual, *sorted(stats)) if key in stats},
            details=details_of(view, faction),
            folded=faction.finished,
            entry=origin(faction.id),
            secret=view.is_secret(faction.secret),
            relations=dict(sorted((view.name(it), by) for it, by in faction.standings.items())),
            clocks=[tally_of(view, it) for it in clocks],
            moves=latest_moves(view, faction, clocks),
            sheet=[stat_item(view, faction, key, stats[key]).text for key in usual if key in stats],
            numbers=[
                _number(view, key, stats[key], bool(faction.owner))
                for key in sorted(stats.keys() - usual.keys())
            ]
            + [f"{key} {text}" for key, text in details_of(view, faction).items()],
        )
        for faction in view.campaign.factions.all()
        for clocks, stats in [(_clocks(view, faction), stats_of(view, faction))]
    ]


def _clocks(view: View, faction: Faction) -> list[Project]:
    owned = sorted((subject for subject, _ in CLOCKS.each(faction)), key=origin)
    found = map(view.campaign.projects.get, owned)
    return [it for it in found if it and it.owner == faction.id]


def _number(view: View, key: str, value: Amount, bonus: bool) -> str:
    """`bonus` is for an organization that a character runs, whose numbers add to its rolls."""
    stat = view.rules.stat(key)
    return f"{key} {stat.word(value) or stat.spell(value, signed=bonus)}"
