"""The interpreter: an `Action` as a `Decision`, with its options, help, dice and choices."""

import shlex
from collections.abc import Mapping
from keyword import iskeyword
from typing import Annotated, Any, ClassVar, Literal

from pydantic import ConfigDict, Field, create_model

from ledger.actions.expressions import terms
from ledger.actions.model import Action, Consequence, Option, Question, RandomTable
from ledger.actions.named import draw_on_named, parts
from ledger.actions.scene import Scene
from ledger.actions.steps import Draw, Step
from ledger.campaign import PARTY, Choice
from ledger.dice.checks import Check
from ledger.errors import Refused
from ledger.events import RollMade
from ledger.rules import effects, fields
from ledger.rules.decision import Choosing, Decision, Rolled, specs
from ledger.rules.fields import Who
from ledger.rules.play import Play
from ledger.rules.shifts import Memory
from ledger.text.names import listing, slug

_TYPES: dict[str, object] = {
    "text": fields.Name,
    "stat": fields.Rating,
    "character": fields.Who,
    "project": fields.ProjectRef,
    "faction": fields.FactionRef,
    "holding": fields.HoldingRef,
    "condition": fields.ConditionRef,
}


class TableAction(Decision):
    """Plays its `action`. A game's subclass may add fields, which amounts and wordings can then
    name as they do options, and may extend any of the steps from `require` to `summary`.
    One that offers a choice of its own must override both `accept` and `settle`."""

    model_config = ConfigDict(protected_namespaces=())

    action: ClassVar[Action]
    tables: ClassVar[Mapping[str, RandomTable]] = {}

    who: Who = Field(description="The character.")

    def require(self, scene: Scene) -> None:
        """Refuses, if it is going to. Nothing has been paid or rolled yet."""
        for name, option in self.action.options.items():
            if option.type == "project" and (project := scene.entity(name)):
                effects.require_workable(scene.play, project, scene.who)
        for need in self.action.requires:
            need.require(scene)

    def pay(self, scene: Scene) -> None:
        play, unit = scene.play, scene.play.rules.game.budget
        prices = {name: max(scene.amount(it), 0) for name, it in self.action.cost.items()}
        if time := prices.pop(unit, 1):
            effects.spend(play, scene.who, time)
        for stat, price in prices.items():
            if stat in ("actions", "days"):
                raise Refused(
                    f"This costs {stat}, and the game now counts {unit}.",
                    "Change its cost, and add its file again.",
                )
            effects.pay(play, scene.who, stat, price, "This", "its cost")

    def check(self, scene: Scene) -> Check | None:
        """The roll, sized after the cost is paid. None if there is no roll."""
        roll = self.action.roll
        return roll.check(scene, self.action.bands) if roll else None

    def memory(self, scene: Scene) -> Memory:
        """Where `next_time` is kept."""
        name, subject = self.command.removeprefix("do "), self.action.subject or "who"
        if (entity := scene.entity(subject)) or scene.given(subject) is None:
            return Memory(name, entity or scene.who)
        return Memory(name, scene.play.settings, str(scene.given(subject)))

    def remember(self, scene: Scene, roll: RollMade, check: Check) -> None:
        """Keeps the `next_time` of the band that counted."""
        if next_time := self.action.bands[roll.band].next_time:
            self.memory(scene).keep(scene.play, scene.who, roll.band, next_time)
            scene.play.note(f"Next time, {roll.label} counts as {check.label_of(next_time)}.")

    def warn_of_a_near_miss(self, scene: Scene) -> None:
        self.memory(scene).warn_of_a_near_miss(scene.play)

    def outcome(self, scene: Scene) -> Consequence:
        """What `scene.band` brings. It is asked again when a waiting choice is answered."""
        return (
            self.action.bands[scene.band] if scene.band else Consequence(choice=self.action.choice)
        )

    def summary(self, scene: Scene) -> str:
        name = self.command.removeprefix("do ").replace("-", " ")
        about = ", ".join(f"{{{key}}}" for key, it in self.action.options.items() if it.required)
        usual = f"{{who}} takes the action {name}" + (f" ({about})" if about else "")
        return scene.say(self.action.summary or usual)

    def scene(self, play: Play) -> Scene:
        scene = Scene(play, self, play.campaign.character(self.who), self.tables)
        for name, option in self.action.options.items():
            if option.type in ("holding", "condition") and (typed := scene.given(name)):
                thing = getattr(scene.who, option.type)(typed)
                play.draw_on(thing or scene.who)
        draw_on_named(scene, self.action, self.tables)
        return scene

    def decide(self, play: Play) -> str:
        if self.who == PARTY:
            raise Refused("The party takes no actions.", "Name a character.")
        scene = self.scene(play)
        self.require(scene)
        self.pay(scene)
        label = f": {self._roll(scene, check)}" if (check := self.check(scene)) else ""
        outcome = self.outcome(scene)
        scene.apply([*outcome.effects, *self.action.effects])
        if outcome.choice:
            self.ask(scene, outcome.choice)
        return self.summary(scene) + label

    def ask(self, scene: Scene, question: Question, **marks: bool) -> None:
        """`marks` are kept with the choice, such as `repeats`."""
        picks = {
            key: scene.say(pick.text)
            for key, pick in question.picks.items()
            if pick.when is None or not pick.when.unmet(scene)
        }
        if not picks:
            return scene.play.note("None of this result's choices is open.")
        for pick in (question.picks[key] for key in picks):
            scene.play.draw_on(pick.when.concerns(scene) if pick.when else None)
        least, most = (min(it, len(picks)) for it in (question.count, question.most or 0))
        data = {"band": scene.band, "total": scene.total, "data": scene.data, **marks}
        prompt = scene.say(question.prompt).rstrip(".:")
        return scene.play.offer(scene.who, prompt, picks, least, most, data=data)

    def accept(self, play: Play, choice: Choice, picks: list[str]) -> None:
        scene, question = self._resume(play, choice)
        for key in picks:
            if (pick := question and question.picks.get(key)) and pick.when:
                pick.when.require(scene)

    def settle(self, play: Play, choice: Choice, picks: list[str]) -> None:
        scene, question = self._resume(play, choice)
        if question is None or not question.picks.keys() >= set(picks):
            return play.note("The rules have changed since, and nothing follows from it.")
        chosen = [question.picks[key] for key in picks]
        first, second, *_ = [pick.text for pick in chosen] + [""]
        answer = listing(pick.text for pick in chosen)
        scene.picks, scene.answer = picks, {"choice": answer, "first": first, "second": second}
        for key, pick in zip(picks, chosen, strict=True):
            scene.apply(pick.effects, key)
        return scene.apply(question.effects)

    def _resume(self, play: Play, choice: Choice) -> tuple[Scene, Question | None]:
        scene, asked = self.scene(play), choice.data
        scene.band, scene.total, scene.data = asked["band"], asked["total"], dict(asked["data"])
        return scene, self.outcome(scene).choice

    def _roll(self, scene: Scene, check: Check) -> str:
        play, memory = scene.play, self.memory(scene)
        self.warn_of_a_near_miss(scene)
        shifts = {band: it for band, it in memory.shifts().items() if it.value in self.action.bands}
        roll = play.roll(check, scene.who, shifts=shifts)
        result = self.action.bands[roll.band]
        edge = (result.most or 0) if result.least is None else result.least
        edge = max(check.sides, default=0) if result.critical else edge
        scene.band, scene.total = roll.band, edge if roll.total is None else roll.total
        self.remember(scene, roll, check)
        return roll.label


def decision_for(
    name: str,
    action: Action,
    base: type[TableAction] = TableAction,
    tables: Mapping[str, RandomTable] | None = None,
) -> type[TableAction]:
    """The command `do NAME`. It gets table dice if it may roll, and --choose if it may ask."""
    asks = any(it.choice for it in (action, *action.bands.values()))
    mixins: list[Any] = [Rolled] * (bool(action.roll) or _rolls_later(action)) + [Choosing] * asks
    own: dict[str, Any] = {_field_name(key): _field(it) for key, it in action.options.items()}
    if action.roll:
        ranked = sorted(action.bands.items(), key=lambda it: (it[1].critical, it[1].floor))
        bands: Any = Literal.__getitem__(tuple(key for key, _ in reversed(ranked)))
        spans = listing(f"{key} is {it.spell()}" for key, it in reversed(ranked))
        own["result"] = (bands | None, Field(None, description=f"The table's band: {spans}."))
    if asks:
        own["choose"] = (fields.Names | None, Field(None, description=_answers(action)))
    kind: type[TableAction] = create_model(
        name.title().replace("-", ""),
        __base__=(base, *(it for it in mixins if not issubclass(base, it))),
        __doc__=action.help,
        __module__=base.__module__,
        **own,
    )
    required = [_field_name(key) for key, it in action.options.items() if it.required]
    kind.command, kind.action, kind.tables = f"do {name}", action, tables or {}
    kind.gm_only = action.gm_only
    gm_options = (_field_name(key) for key, it in action.options.items() if it.gm_only)
    kind.gm_fields = (*base.gm_fields, *gm_options)
    labels = {slug(it.label or ""): key for key, it in action.bands.items()}
    kind.band_labels = {it: key for it, key in labels.items() if it and it not in action.bands}
    kind.positional = (*(base.positional or ("who",)), *required)
    kind.example = action.example or shlex.join(
        specs(kind)[it].label.upper() for it in kind.positional
    )
    return kind


def _answers(action: Action) -> str:
    asked = [f"Choose {action.choice.spell()}."] if action.choice else []
    asked += [
        f"On {it.label or key}, {it.choice.spell()}."
        for key, it in action.bands.items()
        if it.choice
    ]
    return " ".join(["The answer to its choice, with commas.", *asked])


def _field_name(option: str) -> str:
    name = option.replace("-", "_")
    taken = hasattr(TableAction, name) or name in ("action", "command", "pack")
    return f"{name}_" if taken or iskeyword(name) else name


def _field(option: Option) -> tuple[object, object]:
    kind: Any
    default: object = None
    if option.type == "flag":
        kind, default = bool, False
    elif option.type == "number":
        kind, default = Annotated[int, fields.within(option.least, option.most)], option.if_left_out
    else:
        kind = _TYPES.get(option.type) or Literal.__getitem__(tuple(option.words))
        kind = kind if option.required else kind | None
    return kind, Field(... if option.required else default, description=option.help)


def _rolls_later(action: Action) -> bool:
    for step in parts(action):
        amounts = (getattr(step, it, None) for it in ("by", "to", "count", "budget"))
        if isinstance(step, Draw) or (
            isinstance(step, Step) and any(term.sides for it in amounts for term in terms(it or 0))
        ):
            return True
    return False
