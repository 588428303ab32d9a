"""The interpreter: an `Action` as a `Decision`, with its options, help, dice and choices."""

import shlex
from typing import Annotated, Any, ClassVar, Literal

from pydantic import ConfigDict, Field, create_model

from ledger.campaign import PARTY, Campaign, Choice
from ledger.campaign.reads import noting
from ledger.dice.checks import Check
from ledger.engine import effects, fields, figures
from ledger.engine.decision import Choosing, Decision, Rolled, specs
from ledger.engine.fields import FactionRef, Who
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.shifts import Memory
from ledger.errors import Refused
from ledger.events import RollMade
from ledger.homebrew.language import terms
from ledger.homebrew.language.choices import Consequence, Question
from ledger.homebrew.language.claims import judged, unplayed
from ledger.homebrew.language.flow import Ask, FurtherRoll
from ledger.homebrew.language.model import Action
from ledger.homebrew.language.named import (
    draw_on_named,
    holds_dice,
    minds_order,
    reached,
    reads_faces,
)
from ledger.homebrew.language.rolls import Roll, ranked, take_in
from ledger.homebrew.language.scene import LATEST_ROLL, Book, LatestRoll, Scene
from ledger.homebrew.language.steps import Draw, Stat
from ledger.text.names import listing, slug


class DataAction(Decision):
    """Plays its `action`. A game's subclass may add fields, which amounts and wordings can then
    name as they do options, and may extend any of the steps from `require` to `summary`.
    One that offers a choice of its own must override both `accept` and `settle`."""

    model_config = ConfigDict(protected_namespaces=())

    action: ClassVar[Action]
    book: ClassVar[Book] = Book()
    # Whether one choice can follow another, so that they share the words of --choose.
    asks_again: ClassVar[bool] = False
    # The flag that says that long work is new. It is no option of the file's.
    says_new: ClassVar[str] = ""

    def require(self, scene: Scene) -> None:
        """Refuses, if it is going to. Nothing has been paid or rolled yet."""
        terms.require(scene, self.action, self.command.removeprefix("do "))

    def pay(self, scene: Scene) -> None:
        terms.pay(scene, self.action, usual=1)

    def check(self, scene: Scene) -> Check | None:
        """The roll, sized after the cost is paid. None if there is no roll."""
        roll = self.action.roll
        if roll is None or (roll.when and roll.when.unmet(scene)):
            return None
        return roll.check(scene, self.action.bands)

    def memory(self, scene: Scene) -> Memory:
        """Where `next_time` is kept."""
        name, subject = self.command.removeprefix("do "), self.action.subject or "who"
        if (entity := scene.entity(subject)) or scene.given(subject) is None:
            return Memory(name, entity or scene.subject)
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
        taken = name.capitalize() if self.action.by == "gm" else f"{{who}} takes the action {name}"
        return scene.say_to_all(self.action.summary or taken + (f" ({about})" if about else ""))

    def scene(self, play: Play) -> Scene:
        actor = getattr(self, "faction" if self.action.by == "faction" else "who", PARTY)
        scene = Scene(play, self, play.campaign.bearer(actor), self.book)
        terms.open_scene(scene, self.action)
        draw_on_named(scene, self.action)
        return scene

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        scene = self.scene(unplayed(self, campaign, rules))
        return judged(self, scene, self.action, super().claims(campaign, rules))

    def decide(self, play: Play) -> str:
        if getattr(self, "who", None) == PARTY:
            raise Refused(
                "The party takes no actions.", "Name a character.", "party-cannot-act", field="who"
            )
        scene = self.scene(play)
        self.require(scene)
        self.pay(scene)
        scene.apply(self.action.before_roll)
        with noting() as scene.sources["total"]:
            check = self.check(scene)
        scene.work.refuse_if_spent()
        label = f": {self._roll(scene, check)}" if check else ""
        outcome = self.outcome(scene)
        scene.apply([*outcome.effects, *self.action.effects])
        self._own_up_to_skipped(scene)
        if outcome.choice:
            self.ask(scene, outcome.choice)
        if not play.rolls_so_far():
            scene.work.refuse_if_spent()
        return self.summary(scene) + label

    def ask(self, scene: Scene, question: Question, **marks: bool) -> None:
        """`marks` are kept with the choice, such as `repeats`."""
        picks = {
            key: scene.say_to_all(pick.text)
            for key, pick in question.picks.items()
            if pick.when is None or not pick.when.unmet(scene)
        }
        if not picks and not question.of:
            return scene.play.note("None of this result's choices is open.")
        for pick in (question.picks[key] for key in picks):
            scene.play.draw_on(pick.when.concerns(scene) if pick.when else None)
        least, most = (min(it, len(picks) or 1) for it in (question.count, question.most or 0))
        data: dict[str, object] = {"band": scene.band, "total": scene.total, "data": scene.data}
        data |= marks
        if max(least, most) > 1 and minds_order(question, self.book):
            data["ordered"] = True
        if values := scene.kept_values():
            data["values"] = values
        if sources := scene.kept_sources():
            data["sources"] = sources
        if scene.faces and reads_faces(self.action, self.book):
            data["faces"] = list(scene.faces)
        role, further = "", self._further_questions()
        if (at := next((at for at, it in enumerate(further) if it is question), None)) is not None:
            data |= {"question": at, "subject": scene.subject.id}
            role = scene.role("q")
        prompt = scene.say_to_all(question.prompt.rstrip(".: ")).rstrip(".:")
        refers = question.of or ""
        return scene.play.offer(
            scene.who, prompt, picks, least, most, role=role, refers=refers, data=data
        )

    def accept(self, play: Play, choice: Choice, picks: list[str]) -> None:
        scene, question = self._resume(play, choice)
        if question and question.of and choice.refers:
            scene.locals[question.as_] = play.campaign.bearer(picks[0])
            for need in question.requires:
                need.require(scene)
        for key in picks:
            if (pick := question and question.picks.get(key)) and pick.when:
                pick.when.require(scene)

    def settle(self, play: Play, choice: Choice, picks: list[str]) -> None:
        scene, question = self._resume(play, choice)
        if question and question.of and choice.refers:
            scene.picks, scene.locals[question.as_] = picks, play.campaign.bearer(picks[0])
            scene.apply(question.effects, question.as_)
            return self._own_up_to_skipped(scene)
        if question is None or not question.picks.keys() >= set(picks):
            return play.note("The rules have changed since, and nothing follows from it.")
        chosen = [question.picks[key] for key in picks]
        first, second, *_ = [pick.text for pick in chosen] + [""]
        answer = listing(pick.text for pick in chosen)
        scene.picks, scene.answer = picks, {"choice": answer, "first": first, "second": second}
        for key, pick in zip(picks, chosen, strict=True):
            scene.apply(pick.effects, key)
        scene.apply(question.effects)
        return self._own_up_to_skipped(scene)

    def _own_up_to_skipped(self, scene: Scene) -> None:
        """A step that a stat's value ruled out would, at another value, have moved its stats."""
        for skipped, subject in scene.skipped:
            with scene.about(subject), scene.play.apart():
                for step in reached(skipped, self.book):
                    if isinstance(step, Stat) and (key := scene.stat(step.stat)):
                        for sheet in scene.sheets(step.on):
                            scene.play.may_move(sheet, key)

    def lift(self, play: Play, latest: LatestRoll, bands: int) -> None:
        """Raises a result that an earlier entry rolled."""
        order = [key for key, _ in ranked(self.action.bands)]
        if latest.band not in order:
            return play.note("The rules have changed since, and nothing follows from it.")
        scene = self.scene(play)
        for subject in filter(None, map(scene.entity, self.action.options)):
            play.draw_on(subject)
        scene.band, scene.total = latest.band, latest.total
        scene.let(self.action.bands[latest.band].let, "was.")
        scene.shifted = max(min(bands, latest.room), 0)
        scene.band = order[order.index(latest.band) + scene.shifted]
        result = self.action.bands[scene.band]
        scene.let(result.let)
        play.note(f"{self.summary(scene)}: now {result.label or scene.band.capitalize()}.")
        self._keep_as_latest(scene)
        return scene.apply(self.action.raised)

    def _further_questions(self) -> list[Question]:
        """Those that effects put, in an order that a waiting choice can point into."""
        own = [id(it.choice) for it in (self.action, *self.action.bands.values())]
        found = reached(self.action, self.book)
        return [it for it in found if isinstance(it, Question) and id(it) not in own]

    def _resume(self, play: Play, choice: Choice) -> tuple[Scene, Question | None]:
        scene, asked = self.scene(play), choice.data
        scene.band, scene.total, scene.data = asked["band"], asked["total"], dict(asked["data"])
        scene.faces = asked.get("faces", ())
        scene.take_up_sources(asked.get("sources", {}))
        scene.take_up_values(asked.get("values", {}))
        if "question" not in asked:
            return scene, self.outcome(scene).choice
        scene.subject = play.campaign.bearer(asked["subject"])
        return scene, next(iter(self._further_questions()[asked["question"] :]), None)

    def _roll(self, scene: Scene, check: Check) -> str:
        memory, bands = self.memory(scene), self.action.bands
        self.warn_of_a_near_miss(scene)
        shifts = {band: it for band, it in memory.shifts().items() if it.value in bands}
        roll = (self.action.roll or Roll()).made(scene, check, "roll", shifts)
        take_in(scene, roll, check, bands)
        self.remember(scene, roll, check)
        if self.action.raised:
            self._keep_as_latest(scene)
        if (
            scene.shifted
            and roll.rolled not in shifts
            and self.action.roll
            and self.action.roll.shift
        ):
            way = "raised" if scene.shifted > 0 else "lowered"
            return f"{roll.label}, {way} from {check.label_of(roll.rolled)}"
        return roll.label

    def _keep_as_latest(self, scene: Scene) -> None:
        order = [key for key, _ in ranked(self.action.bands)]
        latest = LatestRoll(
            period=scene.play.settings.period,
            command=self.command,
            given=self.given(),
            band=scene.band,
            total=scene.total,
            room=len(order) - 1 - order.index(scene.band),
        )
        effects.remember(scene.play, scene.subject, LATEST_ROLL, latest)


class TableAction(DataAction):
    """A character's."""

    who: Who = Field(description="The character.")


def decision_for(
    name: str, action: Action, base: type[DataAction] = TableAction, book: Book | None = None
) -> type[DataAction]:
    """The command `do NAME`. It gets table dice if it may roll, and --choose if it may ask."""
    book = book or Book()
    parts = reached(action, book)
    asks = any(isinstance(it, Question) for it in parts)
    rolls = action.roll or any(isinstance(it, Draw | FurtherRoll) or holds_dice(it) for it in parts)
    mixins: list[Any] = [Rolled] * bool(rolls) + [Choosing] * asks
    names = {key: terms.field_name(key, TableAction) for key in action.options}
    own = terms.fields_for(action, TableAction, book.coins)
    actor = {"character": ("who",), "faction": ("faction",)}.get(action.by, ())
    if action.by == "faction":
        own["faction"] = (FactionRef, Field(description="The faction that acts."))
    if action.roll:
        best_first = ranked(action.bands)[::-1]
        bands: Any = Literal.__getitem__(tuple(key for key, _ in best_first))
        spans = listing(f"{key} is {it.spell()}" for key, it in best_first)
        own["result"] = (bands | None, Field(None, description=f"The table's band: {spans}."))
    if asks:
        # A game's base class may have said whose the answer is.
        marks = base.model_fields["choose"].metadata if "choose" in base.model_fields else []
        answer: Any = Annotated[fields.Names | None, figures.CHOICE, *marks]
        own["choose"] = (answer, Field(None, description=_answers(action)))
    kind: type[DataAction] = create_model(
        name.title().replace("-", ""),
        __base__=(base, *(it for it in mixins if not issubclass(base, it))),
        __doc__=action.help,
        __module__=base.__module__,
        **own,
    )
    kind.command, kind.action, kind.book = f"do {name}", action, book
    kind.asks_again = any(isinstance(it, Ask | FurtherRoll) for it in parts)
    kind.gm_only = action.gm_only or action.by != "character"
    labels = {slug(it.label or ""): key for key, it in action.bands.items()}
    kind.band_labels = {it: key for it, key in labels.items() if it and it not in action.bands}
    required = [names[key] for key, it in action.options.items() if it.required]
    last = [names[key] for key, it in action.options.items() if it.positional and not it.required]
    kind.positional = (*(base.positional or actor), *required, *last)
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
    return " ".join(["The answer to its choice.", *asked])
