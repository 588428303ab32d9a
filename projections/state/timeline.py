"""Who did what with which of a period's days, or in a game that counts actions, which action."""

from collections.abc import Iterator

from ledger.campaign.bank import has_bank
from ledger.errors import BadInput
from ledger.events import (
    ActionsChanged,
    ActionSpent,
    DaysChanged,
    Event,
    PeriodClosed,
    PeriodOpened,
    TimePassed,
)
from ledger.events.entry import Entry, order
from ledger.events.outcome import Outcome
from ledger.messages.parts import command, mention, mentioned
from ledger.store.index import OPENINGS
from ledger.text.names import counted
from projections.points import landmarks
from projections.results import Result
from projections.view import View
from projections.visibility import SECRET


class Stretch(Result):
    """`first` and `last` are days of the campaign, or count the period's actions from 1."""

    first: int
    last: int
    entry: int
    what: str
    # Taken away, and not spent.
    lost: bool = False


class Lane(Result):
    name: str
    stretches: list[Stretch] = []
    # What is still to spend, or in a closed period, what went unused.
    left: int = 0


class Timeline(Result):
    # 0 if there has been none.
    period: int
    # "days" or "actions".
    unit: str
    open: bool = False
    # The number of the period's first day or action, and how many it gave each character.
    first: int = 1
    length: int = 0
    characters: list[Lane] = []
    # Whether it is of the day bank, and no period. Each character's days then count from 1.
    bank: bool = False


def timeline(view: View, period: int | None = None, who: str | None = None) -> Timeline:
    """The day bank, or else the latest period, unless another is asked for."""
    settings, unit = view.campaign.settings, view.rules.game.budget
    only = view.find("character", who).id if who else None
    if period is not None and not 1 <= period <= settings.period:
        raise BadInput(
            f"There is no period {period}: the campaign has had "
            f"{counted(settings.period, 'period')}.",
            f"Begin one with {command('open')}.",
            "not-found",
            period=period,
        )
    if period is None and has_bank(view.campaign):
        return _of_the_bank(view, only)
    found = Timeline(period=period or settings.period, unit=unit)
    if not found.period:
        return found
    lanes: dict[str, Lane] = {}
    days_since, found.open = 0, True
    for entry, outcome, events in _standing(view, found.period):
        closes = any(isinstance(it, PeriodClosed) for it in events)
        # Days that lapse or are banked as time passes are no part of a lane.
        passes = closes or any(isinstance(it, TimePassed) for it in events)
        for event in events:
            if isinstance(event, TimePassed):
                days_since += event.days
            elif isinstance(event, PeriodClosed):
                found.open = False
            elif not found.open:
                continue
            elif isinstance(event, PeriodOpened):
                found.length = getattr(event, unit)
            elif isinstance(event, ActionsChanged) and (
                isinstance(event, ActionSpent) or not passes
            ):
                lane = lanes.setdefault(event.who, Lane(name=view.name(event.who)))
                _enter(lane, event, entry.number, _label(view, entry, outcome, event))
                # What is spent past the period's own days comes from the bank.
                lane.left = max(lane.left, 0)
        if not found.open and unit != "days":
            break
    found.characters = _in_order(view, lanes, only)
    if unit == "days":
        found.first += settings.day - days_since
        for stretch in (it for lane in found.characters for it in lane.stretches):
            stretch.first += found.first - 1
            stretch.last += found.first - 1
    return found


def _of_the_bank(view: View, only: str | None) -> Timeline:
    lanes: dict[str, Lane] = {}
    for entry, outcome, events in _standing(view, 0):
        for event in events:
            if isinstance(event, DaysChanged) and only in (None, event.who):
                lane = lanes.setdefault(event.who, Lane(name=view.name(event.who)))
                what = _label(view, entry, outcome, event) if event.by < 0 else ""
                _enter(lane, event, entry.number, what)
    return Timeline(
        period=0, unit="days", open=True, characters=_in_order(view, lanes, only), bank=True
    )


def _in_order(view: View, lanes: dict[str, Lane], only: str | None) -> list[Lane]:
    roster = view.campaign.roster()
    return [lanes[it.id] for it in roster if it.id in lanes and only in (None, it.id)]


def _standing(view: View, period: int) -> Iterator[tuple[Entry, Outcome, tuple[Event, ...]]]:
    """The entries that stand, from the event that opened the period, or with 0 from the first,
    to the view's end."""
    revision, history = view.revision(), view.history
    start = landmarks(history, revision, OPENINGS)[period - 1] if period else history.entry(1).place
    for entry in view.history.onward(revision, start):
        if order(entry.place) >= order(view.end):
            return
        if revision.stands(entry.number):
            outcome = revision.outcome(entry)
            events = outcome.events
            if period and entry.place == start:
                # The same entry may have closed the period before.
                opening = next(at for at, it in enumerate(events) if isinstance(it, PeriodOpened))
                events = events[opening:]
            yield entry, outcome, events


def _label(view: View, entry: Entry, outcome: Outcome, event: ActionsChanged) -> str:
    text = event.reason or outcome.summary
    if [it for it in mentioned(text) if it[0] == "c"] == [event.who]:
        # The lane says whose it is.
        text = text.removeprefix(f"{mention(event.who)} ").removeprefix(f"{mention(event.who)}: ")
    seen = view.read(entry, outcome)
    if not (seen.readable and view.knows(event.who) and view.lines([text])) or seen.hides(event):
        return SECRET
    return " ".join(view.say(text).split())


def _enter(lane: Lane, event: ActionsChanged, entry: int, what: str) -> None:
    lane.left += event.by
    stretches = lane.stretches
    used = stretches[-1].last if stretches else 0
    if event.by < 0:
        lost = not isinstance(event, ActionSpent)
        stretches.append(
            Stretch(first=used + 1, last=used - event.by, entry=entry, what=what, lost=lost)
        )
    elif isinstance(event, ActionSpent):
        # Spending taken back, as when a long activity is broken off, frees the latest days.
        stretches[:] = [it for it in stretches if it.first <= used - event.by]
        if stretches:
            stretches[-1].last = used - event.by
