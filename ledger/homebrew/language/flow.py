"""Effects that are made of other effects."""

from typing import Annotated, Protocol, runtime_checkable

from pydantic import Field

from ledger import limits
from ledger.campaign.reads import noting
from ledger.engine.fields import Key
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.homebrew.language.choices import Question
from ledger.homebrew.language.expressions import Amount, RolledFormula, Sheet, Wording, named_in
from ledger.homebrew.language.rolls import Result, Roll, take_in
from ledger.homebrew.language.scene import LATEST_ROLL, LatestRoll, Scene
from ledger.homebrew.language.steps import VERBS, Effect, Step


@runtime_checkable
class Playable(Protocol):
    """An action that is data."""

    def ask(self, scene: Scene, question: Question) -> None: ...

    def lift(self, play: Play, latest: LatestRoll, bands: int) -> None: ...


class Let(Step):
    """Names values for the effects that follow."""

    let: dict[Key, RolledFormula]

    def apply(self, scene: Scene) -> None:
        scene.let(self.let)


class Then(Step):
    """Effects under one `when`, with others for when it does not hold."""

    then: list[Effect]
    otherwise: list[Effect] = []

    def __call__(self, scene: Scene) -> None:
        refusal = self.when.unmet(scene) if self.when else ""
        with scene.play.aside(self.when.concerns(scene) if self.when else None, *scene.found):
            scene.apply(self.otherwise if refusal else self.then)

    def apply(self, scene: Scene) -> None:
        scene.apply(self.then)


class Each(Step):
    """Effects for several sheets in turn, each of which is `who` meanwhile."""

    each: Annotated[list[Sheet], Field(min_length=1)] | Sheet
    effects: list[Effect]

    def apply(self, scene: Scene) -> None:
        named = [self.each] if isinstance(self.each, str) else self.each
        for sheet in {it.id: it for whose in named for it in scene.sheets(whose)}.values():
            with scene.about(sheet), scene.play.aside(sheet):
                scene.apply(self.effects, scene.inside(sheet.id))


class Do(Step):
    """The effects that the file has written once, under [effects]."""

    do: Annotated[str, named_in("routines", "effect under [effects]")]
    with_: dict[Key, RolledFormula] = Field(default={}, alias="with")

    def apply(self, scene: Scene) -> None:
        given, sources = {}, {}
        for name, expression in self.with_.items():
            with noting() as sources[name]:
                given[name] = scene.value(expression)
        outer_sources = {name: scene.sources.get(name, set()) for name in given}
        scene.sources |= sources
        outer = {name: scene.locals[name] for name in given if name in scene.locals}
        scene.locals |= given
        scene.apply(scene.book.routines[self.do])
        scene.locals = {key: it for key, it in scene.locals.items() if key not in given} | outer
        scene.sources |= outer_sources


class FurtherRoll(Step):
    """Another check. Within its effects, `band` and `total` are its own."""

    roll: Roll
    bands: Annotated[dict[Key, Result], Field(min_length=1)]
    # What the entry calls it.
    label: Wording = "Then"
    effects: list[Effect] = []

    def apply(self, scene: Scene) -> None:
        if self.roll.when and self.roll.when.unmet(scene):
            return
        try:
            with noting() as sources:
                check = self.roll.check(scene, self.bands)
            limits.pool(len(check.sides), 0)
        except BadInput as too_many:
            scene.play.note(f"{scene.say(self.label)}: not rolled. {too_many.cause}")
            return
        outer = scene.band, scene.total, scene.shifted, scene.faces
        outer_sources, scene.sources["total"] = scene.sources.get("total", set()), sources
        roll = self.roll.made(scene, check, scene.roll_role("check"), {})
        scene.play.note(f"{scene.say(self.label)}: {roll.label}.")
        take_in(scene, roll, check, self.bands)
        result = self.bands[roll.band]
        scene.apply([*result.effects, *self.effects])
        if result.choice:
            _ask(scene, result.choice)
        scene.band, scene.total, scene.shifted, scene.faces = outer
        scene.sources["total"] = outer_sources


class Ask(Step):
    """Puts a choice. The effects after it do not wait for the answer."""

    choice: Question

    def apply(self, scene: Scene) -> None:
        _ask(scene, self.choice)


def _ask(scene: Scene, question: Question) -> None:
    if isinstance(scene.decision, Playable):
        return scene.decision.ask(scene, question)
    picks = "; ".join(scene.say(it.text) for it in question.picks.values())
    return scene.play.note(f"For the table to settle. {scene.say(question.prompt)} ({picks})")


class Raise(Step):
    """Lifts the latest roll of this period by so many bands, if its action has `raised`."""

    raise_: Amount = Field(alias="raise")

    def apply(self, scene: Scene) -> None:
        play, latest = scene.play, scene.latest_roll()
        if latest is None or not latest.room:
            return play.note(f"{scene.subject} has no roll that can be raised.")
        play.draw_on(LATEST_ROLL.memo(scene.subject))
        action = play.rules.as_stored(latest.command, latest.given)
        if isinstance(action, Playable):
            action.lift(play, latest, scene.amount(self.raise_))
        return None


VERBS |= {
    "let": Let,
    "then": Then,
    "each": Each,
    "do": Do,
    "roll": FurtherRoll,
    "choice": Ask,
    "raise": Raise,
}
