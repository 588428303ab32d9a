"""The names by which the exported page's search knows characters and factions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ledger.events import CharacterAdded, FactionAdded, Renamed
from ledger.events.entry import Entry
from projections.export.page.cards import FactionCard, SheetCard
from projections.history.entries import Teller, Telling


def names_given(teller: Teller, entry: Entry, told: Telling) -> Iterator[tuple[str, str]]:
    """By id. Players get only names that were given in the open and that no correction has taken
    back: a reveal opens what a thing is called now, and not what it was called while secret."""
    view, outcome = teller.view, teller.outcome(entry)
    if not (told.stands and told.command) or (view.screened and view.as_recorded):
        return
    for event in outcome.events:
        if type(event) in (CharacterAdded, FactionAdded, Renamed) and not (
            view.screened and (event.secret or outcome.secret)
        ):
            yield event.subjects()[0], vars(event)["name"]


def findable(
    sheets: list[SheetCard], factions: list[FactionCard], given: Iterable[tuple[str, str]]
) -> list[dict[str, object]]:
    """One for each card on the page, so no name of a hidden one gets in."""
    names = defaultdict(set)
    for subject, name in given:
        names[subject].add(name)
    cards = [(it.id, it.sheet.name, it.sheet.player) for it in sheets]
    cards += [(it.id, it.faction.name, None) for it in factions]
    return [
        {"id": subject, "name": name, "player": player, "former": sorted(names[subject] - {name})}
        for subject, name, player in cards
    ]
