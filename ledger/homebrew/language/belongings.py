"""The effects on what a character has: holdings and conditions."""

from math import floor

from ledger import campaign, limits
from ledger.campaign import Character
from ledger.engine import effects
from ledger.engine.calendar import day_being_settled
from ledger.engine.fields import Key
from ledger.engine.stacking import make_room
from ledger.engine.worth import proceeds, with_worth, worth_of
from ledger.homebrew.language.evaluation import Expression
from ledger.homebrew.language.expressions import (
    Amount,
    RolledAmount,
    Sheet,
    StatName,
    Wording,
)
from ledger.homebrew.language.names import level_of
from ledger.homebrew.language.scene import Scene
from ledger.homebrew.language.steps import VERBS, Step
from ledger.text import amounts

# In the data of a holding or a condition that will go by itself.
UNTIL_DAY, UNTIL_PERIOD = "until-day", "until-period"


class Lasting(Step):
    """What it puts on a sheet goes again after so many `days`, or as so many `periods` close."""

    days: RolledAmount | None = None
    periods: RolledAmount | None = None
    note: Wording | None = None
    on: Sheet = "who"

    def ending(self, scene: Scene, who: Character) -> dict[str, int]:
        settings, data = scene.campaign.settings, {}
        if self.days is not None:
            today = day_being_settled(scene.play) or scene.rules.game.own_day(scene.campaign, who)
            data[UNTIL_DAY] = today + max(scene.amount(self.days), 1)
        if self.periods is not None:
            closed = settings.period - settings.in_period
            data[UNTIL_PERIOD] = closed + max(scene.amount(self.periods), 1)
        return data


def _worth(scene: Scene, value: dict[str, Expression]) -> dict[str, amounts.Amount]:
    """What comes to 0 or less is left out, and so is a stat that nobody named."""
    worth = {scene.stat(name): scene.exact(it) for name, it in value.items()}
    return {
        key: kept
        for key, it in worth.items()
        if key and not (stat := scene.rules.stat(key)).derived
        if (kept := min(floor(it) if stat.whole else it, limits.NUMBER)) > 0
    }


class Give(Lasting):
    """Puts a thing among a character's holdings. `value` is what one is worth, by stat."""

    give: Wording
    kind: Key = "item"
    count: RolledAmount = 1
    value: dict[StatName, RolledAmount] = {}

    def apply(self, scene: Scene) -> None:
        name, count = scene.name(self.give), scene.amount(self.count)
        worth = _worth(scene, self.value)
        for who in scene.characters(self.on) if name and count > 0 else ():
            note, data = scene.say(self.note or ""), with_worth(self.ending(scene, who), worth)
            with scene.play.aside(who):
                label = make_room(scene.play, who, name, self.kind, note, data) if worth else name
                effects.give(scene.play, who, label, self.kind, count, note, data or None)


class Sell(Step):
    """Sells a holding as `sell` does. `value` stands in for its worth, and with `full` it fetches
    all of that."""

    sell: Wording
    count: RolledAmount = 1
    value: dict[StatName, RolledAmount] = {}
    full: Amount = 0
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        play, name, wanted = scene.play, scene.name(self.sell), scene.amount(self.count)
        named, full = _worth(scene, self.value), bool(scene.exact(self.full))
        for who in scene.characters(self.on) if name and wanted > 0 else ():
            with play.aside(who, held := who.holding(name)):
                if not held:
                    play.note(f"{who} has no {name} to sell.")
                    continue
                count, worth = min(wanted, held.quantity), named or worth_of(held)
                effects.take(play, who, held, count)
                fetched = proceeds(play.campaign, play.rules, worth, held.kind, count, full)
                for key, amount in fetched.items():
                    room = scene.bounds(who, key)[1] - who.amount(key)
                    effects.change_stat(play, who, key, max(min(amount, room), 0), scene.reason)


class Take(Step):
    """Takes a holding away, or `count` of it."""

    take: Wording
    kind: Key | None = None
    count: RolledAmount = 1
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        name, count = scene.name(self.take), scene.amount(self.count)
        for who in scene.characters(self.on):
            with scene.play.aside(who):
                if (held := who.holding(name, self.kind)) and count > 0:
                    effects.take(scene.play, who, held, min(count, held.quantity))
                elif name and not held:
                    scene.play.note(f"{who} has no {name} to lose.")


class Condition(Lasting):
    """With `level` it has one, and `by` moves that. At level 0 it goes."""

    condition: Wording
    kind: Key = "condition"
    level: RolledAmount | None = None
    by: RolledAmount | None = None
    # Whether it takes the place of any other of its kind.
    only: bool = False

    def apply(self, scene: Scene) -> None:
        for who in scene.characters(self.on) if (name := scene.name(self.condition)) else ():
            with scene.play.aside(who):
                old = who.condition(name, self.kind)
                for other in who.suffered(self.kind) if self.only else ():
                    if other != old:
                        _cure(scene, who, other)
                note, data = scene.say(self.note or ""), self.ending(scene, who)
                if self.level is None and self.by is None:
                    effects.add_condition(scene.play, who, name, self.kind, note, data or None)
                    continue
                start = (
                    (level_of(old) if old else 0)
                    if self.level is None
                    else scene.amount(self.level)
                )
                new = campaign.Condition(name, self.kind, "", {**data, "note": note}, [])
                _set_level(scene, who, new, start + scene.amount(self.by or 0))


class Levels(Step):
    """Moves the level of every condition of a kind."""

    levels: Key
    by: RolledAmount
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        by = scene.amount(self.by)
        for who in scene.characters(self.on):
            for condition in who.suffered(self.levels):
                with scene.play.aside(who, condition):
                    _set_level(scene, who, condition, level_of(condition) + by)


def _set_level(scene: Scene, who: Character, condition: campaign.Condition, level: int) -> None:
    name, kind, _, data, _ = condition
    if level > 0:
        note = ", ".join(filter(None, [f"level {level:,}", data.get("note")]))
        effects.add_condition(scene.play, who, name, kind, note, {**data, "level": level})
    elif old := who.condition(name, kind):
        _cure(scene, who, old)


def _cure(scene: Scene, who: Character, condition: campaign.Condition) -> None:
    with scene.play.aside(who):
        effects.remove_condition(scene.play, who, condition)


class Cure(Step):
    """Takes a condition away."""

    cure: Wording
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        for who in scene.characters(self.on):
            if condition := who.condition(scene.name(self.cure)):
                _cure(scene, who, condition)


VERBS |= {
    "give": Give,
    "take": Take,
    "sell": Sell,
    "condition": Condition,
    "levels": Levels,
    "cure": Cure,
}
