"""One calendar for every game. What falls due is settled in the order of its days, inside the
entry that passes them, so that `why`, `undo` and corrections cover it like anything else.

A day's number is the count of days that have passed at its end.
"""

from collections.abc import Iterable
from heapq import heapify, heappop, heapreplace
from weakref import WeakKeyDictionary

from ledger.campaign import Campaign, Character
from ledger.campaign.slots import Slot
from ledger.engine import effects
from ledger.engine.game import Timetable
from ledger.engine.play import Play
from ledger.events import TimePassed

# Within a period, characters run ahead of the campaign's day.
_SETTLED_TO = Slot("settled-to", int)
_SETTLING: WeakKeyDictionary[Play, int] = WeakKeyDictionary()


def day_being_settled(play: Play) -> int | None:
    """For a rule that a timetable has set off: the day on which it happens."""
    return _SETTLING.get(play)


def settled_to(campaign: Campaign, who: Character) -> int:
    """Nothing reaches back to this day or before it, even if days are handed back."""
    return max(campaign.settings.day, _SETTLED_TO.of(who, 0))


def catch_up(play: Play, who: Character, until: int | None = None) -> None:
    """Settles the days that a character has spent, or those up to `until`. This is done as each
    decision ends; a rule calls it sooner where an effect comes only after the days that it takes.
    """
    if play in _SETTLING:
        return
    campaign = play.campaign
    start = settled_to(campaign, who)
    until = play.rules.game.own_day(campaign, who) if until is None else until
    if until > start:
        with play.aside(who):
            effects.remember(play, who, _SETTLED_TO, until)
        _settle(play, [(who, start)], until)


def pass_time(play: Play, days: int, downtime: bool) -> None:
    """Moves the campaign's day on, and brings everyone up to it."""
    if not days:
        return
    campaign, today = play.campaign, play.settings.day
    starts = [(it, settled_to(campaign, it)) for it in (campaign.party, *campaign.crew())]
    _settle(play, [*starts, (None, today)], today + days)
    play.rules.game.pass_time(play, days, downtime)
    play.emit(TimePassed(days=days))


def _settle(play: Play, starts: Iterable[tuple[Character | None, int]], until: int) -> None:
    """Within a day, the timetables go in the order in which they are given."""
    queue: list[tuple[int, int, Character | None, Timetable]] = []
    for who, start in starts:
        if start < until:
            for timetable in play.rules.timetables(play, who, range(start + 1, until + 1)):
                queue.append((start, len(queue), who, timetable))
    heapify(queue)
    try:
        while queue:
            _SETTLING[play], rank, who, timetable = queue[0]
            with play.aside(who):
                day = next(timetable, None)
            if day is None:
                heappop(queue)
            else:
                heapreplace(queue, (day, rank, who, timetable))
    finally:
        _SETTLING.pop(play, None)
