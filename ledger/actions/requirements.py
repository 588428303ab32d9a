"""What must be so: before an action is taken, an effect applies or a pick is offered."""

from typing import Self

from pydantic import ValidationInfo, model_validator

from ledger.actions.expressions import Amount, OptionName, Part, Sheet, StatName, Wording, known
from ledger.actions.scene import Scene
from ledger.rules.fields import Key
from ledger.rules.play import MaybeSecret
from ledger.text import amounts
from ledger.text.names import listing

ABOUT = ("stat", "holding", "condition", "standing", "clock", "option")


class Need(Part):
    """Names one thing to count, which must lie from `least` to `most`. With neither, it must be
    1 or more; so `most = 0` asks for a thing to be absent."""

    stat: StatName | None = None
    holding: Wording | None = None
    condition: Wording | None = None
    # A faction.
    standing: Wording | None = None
    # Its progress.
    clock: Wording | None = None
    # 1 if it was given.
    option: OptionName | None = None
    # With `option`: 1 only if it was given as this word.
    word: Key | None = None
    least: Amount | None = None
    most: Amount | None = None
    on: Sheet = "who"
    # Replaces the ledger's own words.
    refusal: Wording | None = None

    @model_validator(mode="after")
    def _names_one(self, info: ValidationInfo) -> Self:
        if sum(getattr(self, it) is not None for it in ABOUT) != 1:
            raise ValueError(f"it needs exactly one of {listing(ABOUT, 'or')}")
        if self.word and info.context:
            if not (words := info.context.words.get(self.option)):
                raise ValueError('word goes with an option of type = "word"')
            known(self.word, words, "word")
        return self

    def unmet(self, scene: Scene) -> str:
        """Why it does not hold, or nothing if it does."""
        count, fact = self._count(scene)
        least = 1 if self.least is None and self.most is None else self.least
        if least is not None and count < (bound := scene.amount(least)):
            wanted = f"{bound:,} or more"
        elif self.most is not None and count > (bound := scene.amount(self.most)):
            wanted = f"{bound:,} or less"
        else:
            return ""
        if self.refusal:
            return scene.say(self.refusal) or fact
        return f"{fact}." if self.condition or self.option else f"{fact}, and this needs {wanted}."

    def require(self, scene: Scene) -> None:
        refusal = self.unmet(scene)
        scene.play.require(not refusal, refusal, tells_of=[self.concerns(scene)])

    def concerns(self, scene: Scene) -> MaybeSecret | None:
        """The thing that it finds by name, if there is one."""
        if self.holding:
            return scene.sheet(self.on).holding(scene.name(self.holding))
        if self.condition:
            return scene.sheet(self.on).condition(scene.name(self.condition))
        if self.standing:
            return scene.find("faction", self.standing)
        return scene.find("project", self.clock) if self.clock else None

    def _count(self, scene: Scene) -> tuple[amounts.Amount, str]:
        who = scene.sheet(self.on)
        if self.stat:
            key = scene.stat(self.stat)
            count = who.amount(key) if key else scene.number(self.stat)
            stat = scene.play.rules.stat(key or self.stat)
            return count, f"{who} has {stat.spell(count)}" + f" {stat.label}" * (not stat.coins)
        if self.holding:
            held = who.holding(name := scene.name(self.holding))
            count = held.quantity if held else 0
            return count, f"{who} has {count:,} of {name}"
        if self.condition:
            has = who.condition(name := scene.name(self.condition)) is not None
            return has, f"{who} {'has' if has else 'does not have'} the condition {name}"
        if self.standing:
            faction = scene.find("faction", self.standing)
            count = who.standings.get(faction.id, 0) if faction else 0
            return count, f"{who} stands at {count:,} with {faction or scene.name(self.standing)}"
        if self.clock:
            clock = scene.find("project", self.clock)
            count = clock.progress if clock else 0
            return count, f"{clock or scene.name(self.clock)} is at {count:,}"
        value = scene.given(self.option or "")
        given = value == self.word if self.word else bool(value)
        typed = f"--{self.option} {self.word or ''}".strip()
        return given, f"This {'cannot take' if given else 'needs'} {typed}"
