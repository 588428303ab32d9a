"""What homebrew makes happen by itself: triggers, tracks that fill, and things that run out."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from ledger.campaign import PARTY, Change, Character, Condition, Holding
from ledger.campaign.slots import Slots
from ledger.engine import effects
from ledger.engine.game import Timetable
from ledger.engine.play import Play
from ledger.homebrew.files.declarations import Trigger
from ledger.homebrew.files.loaded import Loaded
from ledger.homebrew.language import Scene
from ledger.homebrew.language.belongings import UNTIL_DAY, UNTIL_PERIOD
from ledger.text.amounts import Amount, exact

Files = Mapping[str, Loaded]
# By trigger, the days since a cost of living last fell due.
_DAYS_LIVED = Slots("days-lived/", int)


def fire(play: Play, files: Files, on: str, who: Character) -> None:
    for name, trigger, scene in _triggers(play, files, on, who):
        _apply(name, trigger, scene)
    if on == "close":
        _run_out(play, who, UNTIL_PERIOD, play.settings.period)


def timetables(play: Play, files: Files, who: Character, days: range) -> Iterator[Timetable]:
    for name, trigger, scene in _triggers(play, files, "day", who):
        # Campaigns keep the text of 5e that they began with, which marks its cost by name alone.
        if not (play.on_the_road and (trigger.upkeep or name == "lifestyle")):
            is_rent = trigger.upkeep and trigger.every > 1
            yield (_rent if is_rent else _daily)(name, trigger, scene, days)
    if files:
        yield _running_out(play, who, days)


def roll_over(play: Play, files: Files, changes: Iterable[Change]) -> None:
    """For tracks that something other than their own file's effects has filled."""
    starts: dict[tuple[str, str | None], Amount] = {}
    for change in (it for it in changes if it.field == "stats"):
        starts.setdefault((change.subject, change.key), exact(Decimal(change.before or 0)))
    for (subject, key), before in starts.items():
        for file in files.values():
            if key and (track := file.book.tracks.get(key)):
                sheet = play.campaign.bearer(subject)
                scene = Scene(play, None, sheet, file.book)
                with play.aside(sheet):
                    track.hold(scene, sheet, key, before)
                    track.roll_over(scene, sheet, key)


def _triggers(
    play: Play, files: Files, on: str, who: Character
) -> Iterator[tuple[str, Trigger, Scene]]:
    by = "party" if who.id == PARTY else "character"
    for file_name, file in files.items():
        for name, trigger in file.triggers.items():
            if (trigger.on, trigger.by) == (on, by):
                scene = Scene(play, None, who, file.book)
                with play.apart():
                    scene.reason = scene.say_to_all(trigger.reason or name.replace("-", " "))
                scene.source = play.settings.homebrew.get(file_name)
                yield name, trigger, scene


def _apply(name: str, trigger: Trigger, scene: Scene) -> None:
    scene.next_day()
    with scene.play.apart():
        if trigger.when is None or not trigger.when.unmet(scene):
            with scene.play.aside(scene.who, scene.source, *scene.found):
                scene.apply(trigger.effects, scene.inside(name, scene.who.id))


def _daily(name: str, trigger: Trigger, scene: Scene, days: range) -> Timetable:
    scene.play.sum_up(scene.reason)
    first = -(-days.start // trigger.every) * trigger.every
    for day in range(first, days.stop, trigger.every):
        yield day
        _apply(name, trigger, scene)


def _rent(name: str, trigger: Trigger, scene: Scene, days: range) -> Timetable:
    """It goes by the days that someone has lived under it, and not by the calendar's. So a day
    on the road puts a month's rent off by a day, and does not waive it."""
    play, who = scene.play, scene.who
    play.sum_up(scene.reason)
    lived = _DAYS_LIVED[name].of(who, 0)
    for day in days:
        yield day
        scene.next_day()
        with play.apart():
            lived += trigger.when is None or not trigger.when.unmet(scene)
        if lived >= trigger.every:
            lived = 0
            _apply(name, trigger, scene)
    with play.aside(who, scene.source, *scene.found):
        effects.remember(play, who, _DAYS_LIVED[name], lived or None)


def _running_out(play: Play, who: Character, days: range) -> Timetable:
    """It looks again on each of its days, as a trigger may have added something meanwhile."""
    today = days.start - 1
    while today < days[-1]:
        ends = (int(it.data[UNTIL_DAY]) for it in _things(who) if UNTIL_DAY in it.data)
        yield (today := min(max(min(ends, default=days[-1]), today + 1), days[-1]))
        _run_out(play, who, UNTIL_DAY, today)


def _things(who: Character) -> list[Holding | Condition]:
    return [*who.held(), *who.suffered()]


def _run_out(play: Play, who: Character, key: str, now: int) -> None:
    for thing in _things(who):
        if thing.data.get(key, now + 1) <= now:
            with play.aside(who):
                if isinstance(thing, Holding):
                    effects.take(play, who, thing, thing.quantity)
                else:
                    effects.remove_condition(play, who, thing)
                play.note(f"{who}'s {thing.name} runs out.")
