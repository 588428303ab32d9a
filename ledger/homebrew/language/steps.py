"""The vocabulary of effects. Each is known by its first field: `{ stat = "heat", by = 1 }`.

An effect never refuses, since a refusal after a roll would be a free second try. It does what it
can, and says where it stopped short.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from math import floor
from typing import Annotated, Self

from pydantic import ValidationInfo, model_validator

from ledger.campaign import PARTY, Character, Project
from ledger.campaign.bank import can_spend
from ledger.campaign.details import How
from ledger.campaign.reads import noting
from ledger.engine import effects
from ledger.engine.details import CLEAR, change_detail
from ledger.engine.fields import Key
from ledger.events import FactionAdded, StandingChanged
from ledger.homebrew.language.evaluation import amount, text
from ledger.homebrew.language.expressions import (
    Amount,
    Formula,
    Part,
    ReadBy,
    RolledAmount,
    Scope,
    Sheet,
    StatName,
    Wording,
    named_in,
)
from ledger.homebrew.language.names import KEPT, STARTED_AS, STARTED_BY, Kept, Start
from ledger.homebrew.language.requirements import When
from ledger.homebrew.language.scene import Scene
from ledger.messages.parts import field
from ledger.text.names import counted, fold, nearest, slug

# A row may call for more rolls on its own table, so something has to end that.
MOST_DRAWS = 20
# The fields whose wordings name something, or stay on it. If one tells of a private stat, what the
# step makes or moves is secret.
_LASTING_WORDS = (
    "thread",
    "give",
    "take",
    "sell",
    "condition",
    "cure",
    "note",
    "clock",
    "standing",
    "stat",
)


def _read_effect(value: object, info: ValidationInfo) -> object:
    if callable(value):
        return value
    keys = list(value) if isinstance(value, dict) else []
    if verb := next((key for key in keys if key in VERBS), None):
        scope = info.context or Scope()
        outer, scope.in_effect = scope.in_effect, True
        try:
            return VERBS[verb].model_validate(value, context=info.context)
        finally:
            scope.in_effect = outer
    if near := [(key, verb) for key in keys for verb in nearest(key, VERBS)]:
        raise ValueError('there is no effect "{}"; did you mean {}?'.format(*near[0]))
    raise ValueError(f"an effect is written in braces, and has one of {', '.join(VERBS)}")


# One of the steps below or, in a built-in game, any function.
Effect = Annotated[Callable[[Scene], None], ReadBy(_read_effect, "Effect")]


class Step(Part, ABC):
    when: When | None = None

    def __call__(self, scene: Scene) -> None:
        with noting() as read:
            is_skipped = self.when and self.when.unmet(scene)
        if is_skipped:
            scene.skipped += [(self, scene.subject)] * bool(read)
            return
        secrets = [self.when.concerns(scene), *scene.found] if self.when else []
        with scene.play.aside(*secrets, scene.withheld(*map(vars(self).get, _LASTING_WORDS))):
            self.apply(scene)

    @abstractmethod
    def apply(self, scene: Scene) -> None: ...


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
            return scene.play.note(f"No stat was named with {field(self.stat)}, so none moves.")
        spec = scene.rules.stat(key)
        if spec.derived:
            return scene.play.note(f"{spec.label} is worked out from other stats, and stays.")
        if spec.text and not any(it.amount(key) for it in scene.sheets(self.on)):
            return scene.play.note(f"{spec.label} holds words, and no number to move.")
        value = scene.value(self.by or 0 if self.to is None else self.to)
        typed = spec.words.index(value) if value in spec.words else amount(value)
        typed = floor(typed) if spec.whole else typed
        for who in () if scene.work.spent else scene.sheets(self.on):
            now, (least, most) = who.amount(key), scene.bounds(who, key)
            wanted = now + typed if self.to is None else typed
            reached = max(min(least, now), min(wanted, max(most, now)))
            with scene.play.aside(who):
                if reached != wanted:
                    scene.note_stop(who, f"{spec.label} stops at {spec.spell_value(reached)}.")
                effects.change_stat(scene.play, who, key, reached - now, scene.reason)
                if track := scene.book.tracks.get(key):
                    track.roll_over(scene, who, key)
        return None


class Write(Step):
    """Sets a stat of words `to` a wording. A dash clears it, and a list can `add` or `remove`."""

    write: StatName
    to: Wording | None = None
    add: Wording | None = None
    remove: Wording | None = None
    on: Sheet = "who"

    @model_validator(mode="after")
    def _writes_one_way(self) -> Self:
        if [self.to, self.add, self.remove].count(None) != 2:
            raise ValueError("it needs exactly one of to, add or remove")
        return self

    def apply(self, scene: Scene) -> None:
        stat = scene.rules.stat(scene.stat(self.write) or self.write)
        if not stat.text:
            return scene.play.note(f"{stat.label} is no stat of words, and stays.")
        how: How = "add" if self.add else "remove" if self.remove else "set"
        wording = self.add or self.remove or self.to or ""
        words = "" if wording == CLEAR else scene.name(wording)
        # A word option gives its key, and the stat has the spelling.
        words = next((it for it in stat.choices if slug(it) == slug(words)), words)
        for who in () if scene.work.spent else scene.sheets(self.on):
            with scene.play.aside(who, scene.withheld(wording)):
                change_detail(scene.play, who, stat.key, words, how, scene.reason)
        return None


class Clock(Step):
    """Ticks a project. With `size`, one that is not there is started, for `owner` if given."""

    clock: Wording
    by: RolledAmount = 1
    size: Amount | None = None
    owner: Sheet | None = None
    # Values that stay with it from its first tick, for `kept` to give back.
    keep: dict[Key, Formula] = {}
    # What follows if this tick fills it.
    filled: list[Effect] = []

    def apply(self, scene: Scene) -> None:
        play, by, name = scene.play, scene.amount(self.by), scene.name(self.clock)
        if (clock := scene.sought("project", self.clock) or self._start(scene)) is None:
            if self.size is None or not name:
                play.note(f'There is no clock "{name}" to tick.')
            return None
        with play.aside(clock):
            if clock.finished or not (clock.remaining or by < 0):
                return play.note(f"{clock} is {clock.status}, and does not move.")
            self._keep(scene, clock)
            step = max(min(by, clock.remaining), -clock.progress)
            for worker, share in _shares(scene, step):
                effects.advance_project(play, clock, share, worker, scene.reason)
            if not clock.remaining:
                scene.filled_clocks[fold(name)] = clock
                scene.apply(self.filled)
        return None

    def _keep(self, scene: Scene, clock: Project) -> None:
        for name, formula in self.keep.items():
            if not KEPT[name].memo(clock):
                with noting() as read:
                    value = scene.value(formula)
                is_text = not isinstance(value, Fraction)
                words = text(value) if is_text else str(value)
                kept = Kept(words, is_text, sorted(map(list, read)))
                effects.remember(scene.play, clock, KEPT[name], kept)

    def _start(self, scene: Scene) -> Project | None:
        if self.size is None or not (name := scene.name(self.clock)):
            return None
        if (size := scene.amount(self.size)) < 1:
            scene.play.note(f'"{name}" would have a size of {size:,}, and is not started.')
            return None
        owners = scene.sheets(self.owner) if self.owner and self.owner != "party" else []
        owner = owners[0] if owners else None
        clock = effects.start_project(scene.play, name, size, owner, role=scene.role("p"))
        if owner and owner.known_as in name:
            effects.remember(scene.play, clock, STARTED_AS, Start(name, owner.known_as))
        if owner and scene.decision:
            effects.remember(scene.play, clock, STARTED_BY, scene.decision.command)
        return clock


def _shares(scene: Scene, ticks: int) -> list[tuple[Character | None, int]]:
    """Evenly among the workers, with any odd ones going to whoever acts first."""
    if scene.who.id == PARTY:
        return [(None, ticks)]
    helpers = {it.id: it for it in scene.workers}
    if ticks < 0 or helpers.pop(scene.who.id, None) is None:
        return [(scene.who, ticks)]
    each, over = divmod(ticks, 1 + len(helpers))
    crew = enumerate([scene.who, *helpers.values()])
    return [(worker, each + (at < over)) for at, worker in crew]


class Standing(Step):
    """Moves standing with a faction, which is added if it is new."""

    standing: Wording
    by: RolledAmount
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        play, by = scene.play, scene.amount(self.by)
        if (faction := scene.sought("faction", self.standing)) is None:
            if not (name := scene.name(self.standing)):
                return play.note("No faction was named, so no standing moves.")
            play.emit(FactionAdded(id=(made := play.new_id("f", scene.role("f"))), name=name))
            faction = play.campaign.faction(made)
        for who in scene.sheets(self.on):
            now, (least, most) = who.standings.get(faction.id, 0), scene.rules.game.standing_bounds
            step = max(min(least, now), min(now + by, max(most, now))) - now
            with play.aside(faction, who):
                if step != by:
                    play.note(f"Standing with {faction} stops at {now + step:+,}.")
                if step and isinstance(who, Character):
                    play.rules.game.adjust_standing(play, who, faction, step)
                elif step:
                    play.emit(StandingChanged(who=who.id, faction=faction.id, by=step))
        return None


class Thread(Step):
    """Opens a thread: something for the story to come back to."""

    thread: Wording
    kind: Key = "complication"

    def apply(self, scene: Scene) -> None:
        # One that is made in secret is for the GM to reveal, whole.
        say = scene.say if scene.withheld(self.thread) else scene.say_to_all
        if text := say(self.thread):
            who = None if scene.who.id == PARTY else scene.who
            effects.open_thread(scene.play, text, who, self.kind, scene.role("t"))


class Budget(Step):
    """Gives or takes this period's actions, or days in a game that counts days."""

    budget: RolledAmount
    on: Sheet = "who"

    def apply(self, scene: Scene) -> None:
        play, unit, by = scene.play, scene.rules.game.budget, scene.amount(self.budget)
        for who in (it for it in scene.characters(self.on) if it.id != PARTY):
            left = getattr(who, unit)
            with play.aside(who):
                if by < -left:
                    play.note(f"{who} has {counted(left, unit[:-1])} left to lose.")
                if can_spend(play.campaign):
                    effects.change_budget(play, who, max(by, -left), scene.reason)


class Draw(Step):
    """Rolls on a random table."""

    table: Annotated[str, named_in("tables", "table")]

    def apply(self, scene: Scene) -> None:
        scene.rolls["draws"] += 1
        if scene.rolls["draws"] <= MOST_DRAWS:
            scene.book.tables[self.table].draw(scene, self.table)
        elif scene.rolls["draws"] == MOST_DRAWS + 1:
            scene.play.note(f"One entry stops at {MOST_DRAWS} rolls on tables.")


class Say(Step):
    """A line in the entry, for what changes no number."""

    say: Wording

    def apply(self, scene: Scene) -> None:
        scene.play.note(scene.say(self.say))


VERBS: dict[str, type[Step]] = {
    "stat": Stat,
    "write": Write,
    "clock": Clock,
    "standing": Standing,
    "thread": Thread,
    "budget": Budget,
    "table": Draw,
    "say": Say,
}
