"""A character's latest activity, and what it delivered.

One that fits takes effect at once, so this is kept in case something is then dated inside it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from math import floor
from typing import Literal

from pydantic import JsonValue

from ledger import events
from ledger.campaign import Character
from ledger.campaign.slots import Slot
from ledger.engine import effects
from ledger.engine.play import Play
from ledger.events.base import Record
from ledger.games.metronis.clock import today
from ledger.games.metronis.memory import WaitingActivity


class Latest(Record):
    period: int
    # The days of that period that went into it, and the last of them.
    days: int
    ends: int
    title: str
    plan: WaitingActivity
    # Its project's id, if it has had one.
    project: str | None = None


class Gain(Record):
    """One change that an activity made at its end."""

    field: Literal["stat", "standing", "holding", "cure", "memo"]
    who: str
    key: str
    by: int = 0
    # Of a holding or a condition.
    kind: str = ""
    note: str = ""
    # A condition's data, or a memo's earlier value.
    was: JsonValue = None
    secret: tuple[int, ...] = ()


class Delivery(Record):
    gains: tuple[Gain, ...]


LATEST = Slot("latest", Latest)
_DELIVERY = Slot("delivery", Delivery)


def just_finished(play: Play, who: Character, after: int) -> Latest | None:
    """The activity that took the character's latest days, if it took more than `after` of them."""
    last, settings = LATEST.of(who), play.settings
    if not last or not settings.in_period or last.period != settings.period:
        return None
    return last if last.ends == today(play.campaign, who) and after < last.days else None


@contextmanager
def delivering(play: Play, who: Character) -> Iterator[None]:
    """Remembers what the steps within do to the character's sheet and the party's."""
    sheets = [(it, _copied(it)) for it in (who, play.campaign.party)]
    yield
    gains = tuple(gain for now, then in sheets for gain in _gains(play, then, now))
    with play.aside(*gains):
        effects.remember(play, who, _DELIVERY, Delivery(gains=gains) if gains else None)


def take_back(play: Play, who: Character, reason: str) -> None:
    for gain in _DELIVERY.of(who, Delivery(gains=())).gains:
        with play.aside(gain):
            _reverse(play, play.campaign.character(gain.who), gain, reason)
    with play.aside(_DELIVERY.memo(who)):
        effects.remember(play, who, _DELIVERY, None)
    effects.remember(play, who, LATEST, None)


def _copied(who: Character) -> Character:
    then = copy(who)
    then.stats, then.standings, then.memory = dict(who.stats), dict(who.standings), dict(who.memory)
    then.holdings = type(who.holdings)({key: copy(it) for key, it in who.holdings.items()})
    then.conditions = type(who.conditions)(dict(who.conditions))
    return then


def _gains(play: Play, then: Character, now: Character) -> Iterator[Gain]:
    # From plain copies: to read every stat would make the rest of the entry hang on them all.
    for key, amount in sorted(dict(now.stats).items()):
        if by := floor(amount) - floor(then.stats.get(key, 0)):
            yield Gain(field="stat", who=now.id, key=key, by=by)
    for key, value in sorted(now.standings.items()):
        if by := value - then.standings.get(key, 0):
            secret = tuple(play.campaign.faction(key).secret)
            yield Gain(field="standing", who=now.id, key=key, by=by, secret=secret)
    for key, held in sorted(now.holdings.items()):
        if by := held.quantity - (then.holdings[key].quantity if key in then.holdings else 0):
            yield Gain(field="holding", who=now.id, key=held.name, kind=held.kind, by=by)
    for key, it in sorted(then.conditions.items()):
        if key not in now.conditions:
            yield Gain(
                field="cure",
                who=now.id,
                key=it.name,
                kind=it.kind,
                note=it.note,
                was=it.data,
                secret=tuple(it.secret),
            )
    for key in sorted({*then.memory, *now.memory}):
        if (memo := then.memory.get(key)) != now.memory.get(key):
            was, secret = (memo.value, tuple(memo.secret)) if memo else (None, ())
            yield Gain(field="memo", who=now.id, key=key, was=was, secret=secret)


def _reverse(play: Play, who: Character, gain: Gain, reason: str) -> None:
    """As far as the sheet still allows. Credits that have been spent need an override."""
    match gain.field:
        case "stat":
            stat, to = play.rules.stat(gain.key), who.stat(gain.key) - gain.by
            to = to if stat.least is None or stat.debt else max(to, stat.least)
            effects.set_stat(play, who, gain.key, min(to, stat.most or to), reason)
        case "standing":
            effects.change_standing(play, who, play.campaign.faction(gain.key), -gain.by, reason)
        case "holding" if held := who.holding(gain.key, gain.kind):
            effects.take(play, who, held, min(gain.by, held.quantity))
        case "cure" if not who.condition(gain.key, gain.kind):
            data = gain.was if isinstance(gain.was, dict) else None
            effects.add_condition(play, who, gain.key, gain.kind, gain.note, data)
        case "memo":
            play.emit(events.Remembered(subject=who.id, key=gain.key, value=gain.was))
