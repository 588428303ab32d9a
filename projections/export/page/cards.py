"""Sheets, projects and factions, with each number tied to the entries behind it."""

from collections import deque
from typing import NamedTuple, TypeVar

from ledger.campaign import Cell, Character, Entity, Project
from ledger.campaign.character import record_key
from ledger.campaign.register import Register
from ledger.text.amounts import Amount, Coins, as_number
from projections.export.page.drawing import signed
from projections.state.projects import Tally, tally_of
from projections.state.sheets import Sheet, party_sheet, sheet_of
from projections.state.standings import Standings, factions
from projections.view import View

E = TypeVar("E", bound=Entity)
# Finished projects and threads pile up for ever. Older ones are left to the log.
_MOST_FINISHED = 200


class Numbers:
    """The numbers on the page. Links and the log name each by its place in the list."""

    def __init__(self) -> None:
        self.listed: list[tuple[str, int | float]] = []
        self.places: dict[Cell, int] = {}
        # Of those that are counted in coins: the coins, and by place the value in words.
        self.coins: dict[Cell, Coins] = {}
        self.worded: dict[int, str] = {}

    def add(self, cell: Cell, label: str, value: Amount, coins: Coins | None = None) -> int:
        if cell not in self.places:
            self.places[cell] = len(self.listed)
            if coins:
                self.coins[cell], self.worded[len(self.listed)] = coins, coins.spell(value)
            self.listed.append((label, as_number(value)))
        return self.places[cell]


class Item(NamedTuple):
    text: str
    number: int | None


class SheetCard(NamedTuple):
    sheet: Sheet
    # The number that says how much of the period is left.
    budget: int | None
    layout: dict[str, list[Item]]


class ProjectCard(NamedTuple):
    tally: Tally
    number: int | None


class FactionCard(NamedTuple):
    id: str
    faction: Standings
    # By character: the value, and its number.
    standings: dict[str, tuple[int, int]]
    stats: list[Item]


def sheet_cards(view: View, numbers: Numbers) -> list[SheetCard]:
    shown = [*view.campaign.roster(), *([view.campaign.party] if party_sheet(view) else [])]
    return [_sheet_card(view, it, numbers) for it in sorted(shown, key=lambda it: it.retired)]


def _sheet_card(view: View, who: Character, numbers: Numbers) -> SheetCard:
    sheet, unit = sheet_of(view, who), view.rules.game.budget

    def number(field: str, key: str | None, label: str, value: Amount) -> int:
        coins = view.rules.stat(key).coins if key and field == "stats" else None
        return numbers.add((who.id, field, key), f"{who.name}, {label}", value, coins)

    # A game lays its sheet out as text, so each number is known by how its item starts.
    starts: list[tuple[str, int]] = []
    for key, value in sheet.stats.items():
        stat = view.rules.stat(key)
        starts.append((stat.on_sheet(value), number("stats", key, stat.label, value)))
    for field, things in (("conditions", sheet.conditions), ("holdings", sheet.holdings)):
        for it in things:
            starts.append((it.name, number(field, record_key(it.name, it.kind), it.name, it.count)))
    for faction, value in who.standings.items():
        name = view.name(faction)
        label = f"standing with {name}"
        starts.append((f"{name} {value:+,}", number("standings", faction, label, value)))
    starts.sort(key=lambda it: -len(it[0]))
    left = getattr(sheet, f"{unit}_left")
    return SheetCard(
        sheet,
        None if left is None else number(unit, None, f"{unit} left", left),
        {
            heading: [Item(text, _claim(starts, text)) for text in items]
            for heading, items in sheet.layout.items()
        },
    )


def _claim(starts: list[tuple[str, int]], text: str) -> int | None:
    for at, (start, _) in enumerate(starts):
        if text == start or text.startswith((f"{start}/", f"{start} ×", f"{start} (")):
            return starts.pop(at)[1]
    return None


def recent(register: Register[E]) -> tuple[list[E], int]:
    """The unfinished ones and the newest of the finished, and how many that leaves out."""
    newest = deque(enumerate(it for it in register.each() if it.finished), _MOST_FINISHED)
    return [*register.live(), *(it for _, it in newest)], newest[0][0] if newest else 0


def project_cards(view: View, projects: list[Project], numbers: Numbers) -> list[ProjectCard]:
    cards = []
    for project in projects:
        tally, number = tally_of(view, project), None
        if tally.progress is not None:
            cell = (project.id, "progress", None)
            number = numbers.add(cell, f"{tally.name}, progress", tally.progress)
        cards.append(ProjectCard(tally, number))
    return cards


def faction_cards(view: View, numbers: Numbers) -> list[FactionCard]:
    cards, ids = [], {it.name: it.id for it in view.campaign.characters.live()}
    for faction, found in zip(view.campaign.factions.all(), factions(view), strict=True):
        card = FactionCard(faction.id, found, {}, [])
        for who, value in sorted(found.standings.items(), key=lambda it: -it[1]):
            cell, label = (ids[who], "standings", faction.id), f"{who}, standing with {found.name}"
            card.standings[who] = value, numbers.add(cell, label, value)
        for key, amount in found.stats.items():
            cell, label = (faction.id, "stats", key), f"{found.name}, {key}"
            coins = view.rules.stat(key).coins
            shown = coins.spell(amount) if coins else signed(amount)
            card.stats.append(Item(f"{key} {shown}", numbers.add(cell, label, amount, coins)))
        for other, value in faction.standings.items():
            words = f"standing with {view.name(other)}"
            number = numbers.add((faction.id, "standings", other), f"{found.name}, {words}", value)
            card.stats.append(Item(f"{words} {signed(value)}", number))
        cards.append(card)
    return cards
