"""The vocabulary of effects. Each is known by its first field: `{ stat = "heat", by = 1 }`.

An effect never refuses, since a refusal after a roll would be a free second try. It does what it
can, and says where it stopped short.
"""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import PlainValidator, ValidationInfo, model_validator

from ledger import limits
from ledger.actions.expressions import (
    Amount,
    Part,
    RolledAmount,
    Sheet,
    StatName,
    Wording,
    named_in,
)
from ledger.actions.requirements import Need
from ledger.actions.scene import Scene
from ledger.campaign import Project
from ledger.campaign.bank import can_spend
from ledger.events import FactionAdded
from ledger.rules import effects
from ledger.rules.fields import Key
from ledger.text.names import counted, nearest

# A row may call for more rolls on its own table, so something has to end that.
MOST_DRAWS = 20


def _read_effect(value: object, info: ValidationInfo) -> object:
    if callable(value):
        return value
    keys = list(value) if isinstance(value, dict) else []
    if verb := next((key for key in keys if key in VERBS), None):
        return VERBS[verb].model_validate(value, context=info.context)
    if near := [(key, verb) for key in keys for verb in nearest(key, VERBS)]:
        raise ValueError('there is no effect "{}"; did you mean {}?'.format(*near[0]))
    raise ValueError(f"an effect is written in braces, and has one of {', '.join(VERBS)}")


# One of the steps below or, in a built-in game, any function.
Effect = Annotated[Callable[[Scene], None], PlainValidator(_read_effect)]


class Step(Part):
    when: Need | None = None

    def __call__(self, scene: Scene) -> None:
        if self.when is None:
            self.apply(scene)
        elif not self.when.unmet(scene):
            with scene.play.aside(self.when.concerns(scene)):
                self.apply(scene)

    def apply(self, scene: Scene) -> None:
        raise NotImplementedError


class Stat(Step):
    """Moves a stat `by` an amount or `to` one, within the stat's limits."""

    stat: StatName
    by: RolledAmount | None = None
    to: RolledAmount | None = None
    on: Sheet = "who"

    @model_validator(mode="after")
    def _moves_one_way(self) -> Self:
        if (self.by is None) == (self.to is None):
            raise ValueError("it needs exactly one of by or to")
        return self

    def apply(self, scene: Scene) -> None:
        if not (key := scene.stat(self.stat)):
            return scene.play.note(f"No stat was named with --{self.stat}, so none moves.")
        who, spec = scene.sheet(self.on), scene.play.rules.stat(key)
        now = who.amount(key)
        wanted = now + scene.amount(self.by or 0) if self.to is None else scene.amount(self.to)
        least = -limits.NUMBER if spec.least is None else spec.least
        most = limits.NUMBER if spec.most is None else spec.most
        reached = max(min(least, now), min(wanted, max(most, now)))
        if reached != wanted:
            scene.play.note(f"{spec.label} stops at {spec.spell(reached)}.")
        return effects.change_stat(scene.play, who, key, reached - now)


class Give(Step):
    give: Wording
    kind: Key = "item"
    count: RolledAmount = 1
    note: Wording | None = None
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        name, count, note = scene.name(self.give), scene.amount(self.count), self.note or ""
        if name and count > 0:
            effects.give(scene.play, scene.sheet(self.on), name, self.kind, count, scene.say(note))


class Take(Step):
    take: Wording
    kind: Key | None = None
    count: RolledAmount = 1
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        who, name, count = scene.sheet(self.on), scene.name(self.take), scene.amount(self.count)
        if (held := who.holding(name, self.kind)) and count > 0:
            with scene.play.aside():
                effects.take(scene.play, who, held, min(count, held.quantity))
        elif name and not held:
            scene.play.note(f"{who} has no {name} to lose.")


class Condition(Step):
    condition: Wording
    kind: Key = "condition"
    note: Wording | None = None
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        if name := scene.name(self.condition):
            note = scene.say(self.note or "")
            effects.add_condition(scene.play, scene.sheet(self.on), name, self.kind, note)


class Cure(Step):
    cure: Wording
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        who = scene.sheet(self.on)
        if condition := who.condition(scene.name(self.cure)):
            with scene.play.aside():
                effects.remove_condition(scene.play, who, condition)


class Clock(Step):
    """Ticks a project. With `size`, one that is not there is started, for `owner` if given."""

    clock: Wording
    by: RolledAmount = 1
    size: Amount | None = None
    owner: Sheet | None = None
    # What follows if this tick fills it.
    filled: list[Effect] = []

    def apply(self, scene: Scene) -> None:
        play, by = scene.play, scene.amount(self.by)
        if (clock := scene.find("project", self.clock) or self._start(scene)) is None:
            return play.note(f'There is no clock "{scene.name(self.clock)}" to tick.')
        with play.aside(clock):
            if clock.finished or not (clock.remaining or by < 0):
                return play.note(f"{clock} is {clock.status}, and does not move.")
            effects.advance_project(play, clock, max(by, -clock.progress), scene.who)
            if not clock.remaining:
                scene.apply(self.filled)
        return None

    def _start(self, scene: Scene) -> Project | None:
        if self.size is None or not (name := scene.name(self.clock)):
            return None
        owner = scene.sheet(self.owner) if self.owner and self.owner != "party" else None
        size = max(scene.amount(self.size), 1)
        return effects.start_project(scene.play, name, size, owner, role=scene.role("p"))


class Standing(Step):
    """Moves standing with a faction, which is added if it is new."""

    standing: Wording
    by: RolledAmount
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        play, by = scene.play, scene.amount(self.by)
        if (faction := scene.find("faction", self.standing)) is None:
            if not (name := scene.name(self.standing)):
                return play.note("No faction was named, so no standing moves.")
            play.emit(FactionAdded(id=(made := play.new_id("f", scene.role("f"))), name=name))
            faction = play.campaign.faction(made)
        with play.aside(faction):
            if by:
                play.rules.game.adjust_standing(play, scene.sheet(self.on), faction, by)
        return None


class Thread(Step):
    thread: Wording
    kind: Key = "complication"

    def apply(self, scene: Scene) -> None:
        if text := scene.say(self.thread):
            effects.open_thread(scene.play, text, scene.who, self.kind, scene.role("t"))


class Budget(Step):
    """Gives or takes this period's actions, or days in a game that counts days."""

    budget: RolledAmount

    def apply(self, scene: Scene) -> None:
        play, unit, by = scene.play, scene.play.rules.game.budget, scene.amount(self.budget)
        left = getattr(scene.who, unit)
        if by < -left:
            play.note(f"{scene.who} has {counted(left, unit[:-1])} left to lose.")
        if can_spend(play.campaign):
            effects.change_budget(play, scene.who, max(by, -left))


class Draw(Step):
    """Rolls on a random table."""

    table: Annotated[str, named_in("tables", "table")]

    def apply(self, scene: Scene) -> None:
        scene.rolls["draws"] += 1
        if scene.rolls["draws"] <= MOST_DRAWS:
            scene.tables[self.table].draw(scene, self.table)
        elif scene.rolls["draws"] == MOST_DRAWS + 1:
            scene.play.note(f"One entry stops at {MOST_DRAWS} rolls on tables.")


class Say(Step):
    """A line in the entry, for what changes no number."""

    say: Wording

    def apply(self, scene: Scene) -> None:
        scene.play.note(scene.say(self.say))


VERBS: dict[str, type[Step]] = {
    "stat": Stat,
    "give": Give,
    "take": Take,
    "condition": Condition,
    "cure": Cure,
    "clock": Clock,
    "standing": Standing,
    "thread": Thread,
    "budget": Budget,
    "table": Draw,
    "say": Say,
}
