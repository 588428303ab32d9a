"""One table action being played out: what its amounts, wordings and effects can see."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, overload

from ledger import limits
from ledger.actions.expressions import SLOT, Term, terms
from ledger.campaign import Character, Entity, Faction, Project
from ledger.dice.checks import Sum
from ledger.rules.decision import Decision, specs
from ledger.rules.fields import ENTITY_REFS, FieldSpec
from ledger.rules.play import Play
from ledger.text.names import slug


@dataclass
class Scene:
    play: Play
    decision: Decision
    who: Character
    # The random tables that its effects may draw from, by name.
    tables: Mapping[str, "Drawn"] = field(default_factory=dict)
    # The band that counts, once the roll is made. With `--result`, `total` is the band's edge.
    band: str = ""
    total: int = 0
    # While a choice is settled: the keys that were picked, and the wording of each.
    picks: list[str] = field(default_factory=list)
    answer: dict[str, str] = field(default_factory=dict)
    # For a game's own steps. It travels with a choice that waits, so JSON values only.
    data: dict[str, object] = field(default_factory=dict)
    # The pick or the random table whose effects are under way. Roles start from it.
    within: str = ""
    rolls: Counter[str] = field(default_factory=Counter)

    def apply(self, effects: Iterable[Callable[["Scene"], None]], within: str = "") -> None:
        outer, self.within = self.within, within or self.within
        for effect in effects:
            effect(self)
        self.within = outer

    def given(self, option: str) -> Any:
        """An option's value as it is stored, or None."""
        spec = self._spec(option)
        return getattr(self.decision, spec.name) if spec else None

    def entity(self, option: str) -> Any:
        """The character, project or faction that an option names, or None."""
        spec, subject = self._spec(option), self.given(option)
        refers = spec and spec.ref and spec.ref.kind in ENTITY_REFS
        return self.play.campaign.entity(subject) if refers and subject else None

    def sheet(self, whose: str) -> Character:
        """An option that was left out stands for the character who acts."""
        return self.play.campaign.party if whose == "party" else self.entity(whose) or self.who

    @overload
    def find(self, kind: Literal["project"], wording: str) -> Project | None: ...
    @overload
    def find(self, kind: Literal["faction"], wording: str) -> Faction | None: ...
    @overload
    def find(self, kind: str, wording: str) -> Entity | None: ...
    def find(self, kind: str, wording: str) -> object:
        """The project or faction that `{option}` names, or an unfinished one of this name."""
        slot = SLOT.fullmatch(wording)
        if slot and (entity := self.entity(slug(slot[1]))) and entity.id[0] == kind[0]:
            return entity
        return self.play.campaign.registers[kind[0]].named(self.name(wording))

    def stat(self, name: str) -> str:
        """The stat that an option names, else `name` itself. Empty if the option names none."""
        if not self._is_rating(name):
            return name
        typed = self.given(name) or "0"
        return "" if typed.lstrip("-").isdecimal() else typed

    def number(self, name: str) -> int:
        if name == "total":
            return self.total
        if self._is_rating(name):
            return self.play.rating(self.who, self.given(name))
        if (spec := self._spec(name)) and (spec.numeric or spec.shape == "flag"):
            return int(self.given(name) or 0)
        return self.who.stat(name)

    def parts(self, amount: int | str) -> dict[str, int]:
        """An amount's terms by what they are called. Plain numbers are under the empty name."""
        parts: dict[str, int] = {}
        for term in terms(amount):
            label = (self.stat(term.name) or term.name) if term.name else ""
            parts[label] = parts.get(label, 0) + self._value(term)
        return parts

    def amount(self, amount: int | str) -> int:
        return max(-limits.NUMBER, min(sum(self.parts(amount).values()), limits.NUMBER))

    def say(self, wording: str) -> str:
        """For a sentence: entities are mentioned, and so follow a rename."""
        return SLOT.sub(lambda slot: self._word(slug(slot[1]), str), wording).strip()

    def name(self, wording: str) -> str:
        """For the name of a new thing, which cannot hold a mention."""
        text = SLOT.sub(lambda slot: self._word(slug(slot[1]), lambda it: it.known_as), wording)
        return " ".join(text.split())[: limits.NAME_LENGTH].strip()

    def role(self, letter: str) -> str:
        """A role for a new thread (t), project (p) or faction (f), not yet used by this entry."""
        role, count = self.within, 1
        while self.play.campaign.has(self.play.new_id(letter, role)):
            count += 1
            role = f"{self.within}-{count}".lstrip("-")
        return role

    def roll_role(self, purpose: str) -> str:
        """A role for a further roll. That of the action's own roll has no colon."""
        role = f"{'choice ' if self.picks else ''}{self.within}:{purpose}"
        self.rolls[role] += 1
        return f"{role}:{self.rolls[role]}"

    def _value(self, term: Term) -> int:
        if not term.sides:
            return term.times * (self.number(term.name) if term.name else 1)
        dice = Sum((term.sides,) * abs(term.times))
        total = self.play.roll(dice, self.who, self.roll_role(dice.describe())).total or 0
        return total if term.times > 0 else -total

    def _word(self, name: str, spell: Callable[[Entity], str]) -> str:
        if name in self.answer:
            return SLOT.sub(lambda slot: self._plain(slug(slot[1]), spell), self.answer[name])
        return self._plain(name, spell)

    def _plain(self, name: str, spell: Callable[[Entity], str]) -> str:
        if entity := self.entity(name):
            return spell(entity)
        if not self._spec(name):
            return f"{self.who.stat(name):,}"
        return "" if (value := self.given(name)) is None else str(value)

    def _is_rating(self, name: str) -> bool:
        spec = self._spec(name)
        return bool(spec and spec.ref and spec.ref.kind == "stat")

    def _spec(self, option: str) -> FieldSpec | None:
        return next((it for it in specs(type(self.decision)).values() if it.label == option), None)


class Drawn(Protocol):
    def draw(self, scene: Scene, name: str) -> None: ...
