"""Sheets, projects and factions, with each number tied to the entries behind it."""

from collections import deque
from typing import NamedTuple, TypeVar

from ledger.campaign import PARTY, Character, Entity, Project
from ledger.campaign.character import record_key
from ledger.campaign.entity import Bearer
from ledger.campaign.register import Register
from ledger.text.amounts import Amount
from ledger.text.names import fold, listing
from projections.export.page.drawing import signed
from projections.export.page.numbers import Number, Numbers
from projections.history.why import inputs_of
from projections.state.projects import Tally, tally_of
from projections.state.sheets import Sheet, party_sheet, sheet_of
from projections.state.standings import Standings, factions
from projections.state.stats import stat_text, stats_of
from projections.view import View

E = TypeVar("E", bound=Entity)
# Finished projects and threads pile up for ever. Older ones are left to the log.
_MOST_FINISHED = 200


class Item(NamedTuple):
    text: str
    number: Number | None
    # The "/18" of "HP 14/18", which is a number of its own.
    most: tuple[str, Number] | None = None


class SheetCard(NamedTuple):
    sheet: Sheet
    # The number that says how much of the period is left.
    budget: Number | None
    layout: dict[str, list[Item]]


class ProjectCard(NamedTuple):
    tally: Tally
    number: Number | None


class FactionCard(NamedTuple):
    id: str
    faction: Standings
    # By character: the value, and its number.
    standings: dict[str, tuple[int, Number]]
    stats: list[Item]


def sheet_cards(view: View, numbers: Numbers) -> list[SheetCard]:
    """By name, then what the party has in common, then those who are out of play."""
    shown = [*view.campaign.roster(), *([view.campaign.party] if party_sheet(view) else [])]
    shown.sort(key=lambda it: (it.retired, it.id == PARTY, fold(it.name)))
    return [sheet_card(view, it, numbers) for it in shown]


def initials(cards: list[SheetCard]) -> dict[int, str]:
    """An index of sorted sheets: where each first letter starts."""
    starts: dict[str, int] = {}
    for at, card in enumerate(cards):
        starts.setdefault(fold(card.sheet.name)[:1].upper(), at)
    return {at: letter for letter, at in starts.items()}


def sheet_card(view: View, who: Character, numbers: Numbers) -> SheetCard:
    sheet, unit = sheet_of(view, who), view.rules.game.budget

    def number(field: str, key: str | None, label: str, value: Amount, **query: str) -> Number:
        cell = (who.id, field, key)
        return numbers.add(cell, f"{who.name}, {label}", value, None, who=who.name, **query)

    # A game lays its sheet out as text, so each number is known by how its item starts.
    starts: list[tuple[str, Number]] = []
    for key, value in stats_of(view, who).items():
        stat = view.rules.stat(key)
        starts.append((stat.on_sheet(value), _stat(view, who, key, stat.label, value, numbers)))
    for field, things in (("conditions", sheet.conditions), ("holdings", sheet.holdings)):
        for it in things:
            key = record_key(it.name, it.kind)
            starts.append((it.name, number(field, key, it.name, it.count, thing=it.name)))
    for faction, value in who.standings.items():
        name = view.name(faction)
        standing = number("standings", faction, f"standing with {name}", value, faction=name)
        starts.append((f"{name} {value:+,}", standing))
    starts.sort(key=lambda it: -len(it[0]))
    left = getattr(sheet, f"{unit}_left")
    return SheetCard(
        sheet,
        None if left is None else number(unit, None, f"{unit} left", left, stat=unit),
        {
            heading: [_claim(starts, text, numbers) for text in items]
            for heading, items in sheet.layout.items()
        },
    )


def _stat(
    view: View, owner: Bearer, key: str, label: str, value: Amount, numbers: Numbers
) -> Number:
    stat, cell, working = view.rules.stat(key), (owner.id, "stats", key), ""
    if stat.derived:
        inputs = listing(
            f"{it.who}’s " * (it.who != owner.name) + it.text for it in inputs_of(view, owner, key)
        )
        working = (
            f"Worked out as {view.rules.formula(key)}" + f", from {inputs}" * bool(inputs) + "."
        )
    number = numbers.add(
        cell, f"{owner.name}, {label}", value, stat.coins, who=owner.name, stat=key
    )
    numbers[cell] = number._replace(words=stat.words, working=working)
    return numbers[cell]


def _claim(starts: list[tuple[str, Number]], text: str, numbers: Numbers) -> Item:
    for at, (start, number) in enumerate(starts):
        if text == start or text.startswith((f"{start}/", f"{start} ×", f"{start} (")):
            del starts[at]
            subject, field, key = number.cell
            most = numbers.get((subject, field, f"max-{key}"))
            # A maximum that the game works out has no entries of its own.
            if most and most.value and text.startswith(f"{start}/"):
                return Item(start, number, (text.removeprefix(start), most))
            return Item(text, number)
    return Item(text, None)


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
            number = numbers.add(
                cell, f"{tally.name}, progress", tally.progress, project=tally.name
            )
        cards.append(ProjectCard(tally, number))
    return cards


def faction_cards(view: View, numbers: Numbers) -> list[FactionCard]:
    cards, ids = [], {it.name: it.id for it in view.campaign.characters.live()}
    for faction, found in zip(view.campaign.factions.all(), factions(view), strict=True):
        card = FactionCard(faction.id, found, {}, [])
        for who, value in sorted(found.standings.items(), key=lambda it: -it[1]):
            cell, label = (ids[who], "standings", faction.id), f"{who}, standing with {found.name}"
            card.standings[who] = (
                value,
                numbers.add(cell, label, value, who=who, faction=found.name),
            )
        for key, amount in found.stats.items():
            stat = view.rules.stat(key)
            text = (
                f"{key} {stat.spell_value(amount) if stat.coins or stat.words else signed(amount)}"
            )
            if key in view.rules.faction_stats:
                text = stat_text(view, faction, key, amount)
            card.stats.append(Item(text, _stat(view, faction, key, key, amount, numbers)))
        for other, value in faction.standings.items():
            words = f"standing with {view.name(other)}"
            cell, label = (faction.id, "standings", other), f"{found.name}, {words}"
            number = numbers.add(cell, label, value, who=found.name, faction=view.name(other))
            card.stats.append(Item(f"{words} {signed(value)}", number))
        cards.append(card)
    return cards
