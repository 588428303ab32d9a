"""One action or trigger being played out: what its amounts, wordings and effects can see."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from re import Match
from typing import Any, Literal, Protocol, overload

from ledger import limits
from ledger.campaign import Character, Entity, Faction, Memo, Project
from ledger.campaign.entity import Bearer
from ledger.campaign.reads import StatCell, noting
from ledger.campaign.slots import Slot
from ledger.dice.checks import Sum
from ledger.engine.decision import Decision, specs
from ledger.engine.fields import ENTITY_REFS, EVERYONE, FieldSpec
from ledger.engine.game import Stat
from ledger.engine.play import MaybeSecret, Play
from ledger.events.base import Json, Record
from ledger.homebrew.language.evaluation import (
    ZERO,
    Expression,
    Rung,
    Value,
    amount,
    flat,
    number,
    text,
)
from ledger.homebrew.language.names import SLOT, STARTED_BY, Library, Names, found_by_name, is_plain
from ledger.messages.parts import stat_value
from ledger.text.amounts import Amount
from ledger.text.names import slug
from ledger.text.syntax import MOST_SIDES, addends, parse, walk


class LatestRoll(Record):
    """Of an action whose result can be raised afterwards."""

    period: int
    command: str
    given: dict[str, Json]
    band: str
    total: int
    # How many bands lie above it.
    room: int


LATEST_ROLL = Slot("latest-roll", LatestRoll)

Effects = Sequence[Callable[["Scene"], None]]


class Drawn(Protocol):
    def draw(self, scene: "Scene", name: str) -> None: ...


class Track(Protocol):
    """A stat that rolls over, or whose bounds differ by sheet."""

    def bounds(self, scene: "Scene", sheet: Bearer, key: str) -> tuple[Amount, Amount]: ...

    def hold(self, scene: "Scene", sheet: Bearer, key: str, before: Amount) -> None: ...

    def roll_over(self, scene: "Scene", sheet: Bearer, key: str) -> None: ...


@dataclass
class Book(Library):
    """What one file gives its effects, each by name."""

    tables: Mapping[str, Drawn] = field(default_factory=dict)
    routines: Mapping[str, Effects] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    # The actions whose uses some expression counts.
    counted: Collection[str] = ()
    # The options of which some expression asks whether they were given.
    asked: Collection[str] = ()
    # The wordings by which its rules look for holdings.
    sought: Collection[str] = ()
    # By its id, each action that has been taken, and the parts that it may set off.
    reach: dict[int, tuple[Any, list[Any]]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )


class Scene(Names):
    """`subject` is the sheet that bare names and effects go by. `who` is that character, or the
    party where a faction or the GM acts."""

    def __init__(
        self, play: Play, decision: Decision | None, subject: Bearer, book: Book | None = None
    ) -> None:
        self.book = book or Book()
        super().__init__(play.campaign, play.rules, self.book, subject)
        self.play, self.decision = play, decision
        # The band that counts, once the roll is made. With `--result`, `total` is the band's edge.
        self.band, self.total, self.shifted = "", 0, 0
        # Those of that roll, if they are known.
        self.faces: Sequence[int] = ()
        # While a choice is settled: the keys that were picked, and the wording of each.
        self.picks: list[str] = []
        self.answer: dict[str, str] = {}
        # For a game's own steps. It travels with a choice that waits, so JSON values only.
        self.data: dict[str, Any] = {}
        # The pick or the random table whose effects are under way. Roles start from it.
        self.within = ""
        self.rolls: Counter[str] = Counter()
        # For the rows of `why`, where the entry's summary would not explain them.
        self.reason = ""
        # The homebrew that a trigger stems from, which may be secret.
        self.source: MaybeSecret | None = None
        # Those who have spent days or actions on this, and so share the credit for its ticks.
        self.workers: list[Character] = []
        # The steps that a stat's value has ruled out, each with whom it was for.
        self.skipped: list[tuple[Any, Bearer]] = []
        self._has_private = any(it.visible != "all" for it in self.rules.known_stats.values())
        self._told_of_the_limit = False
        self._stops: set[str] = set()
        self._roles: dict[tuple[str, str], int] = {}
        self._pending: dict[str, Expression] = {}
        self._specs = {it.label: it for it in specs(type(decision)).values()} if decision else {}
        self._specs.pop(slug(getattr(decision, "says_new", "")), None)

    @property
    def who(self) -> Character:
        return self.subject if isinstance(self.subject, Character) else self.campaign.party

    def apply(self, effects: Iterable[Callable[["Scene"], None]], within: str = "") -> None:
        outer, self.within = self.within, within or self.within
        with self.work.deeper(2):
            for effect in effects:
                if self.work.step():
                    effect(self)
                if self.work.spent:
                    break
        self.within = outer
        if self.work.spent and not self._told_of_the_limit:
            self._told_of_the_limit = True
            self.play.note("The homebrew stops here, at the limit of work for one entry.")

    def note_stop(self, sheet: Bearer, text: str) -> None:
        """A trigger is part of an entry about something else, and may come up every day."""
        if self.decision:
            self.play.note(text)
        elif (text := f"{sheet}: {text}") not in self._stops:
            self._stops.add(text)
            self.play.note(text)

    def next_day(self) -> None:
        self.work.next_day()
        self.found.clear()
        self.skipped.clear()
        del self.rolls["draws"]

    def inside(self, *names: str) -> str:
        """A `within` for effects that stand inside those under way."""
        return "-".join(filter(None, (self.within, *names)))

    @contextmanager
    def about(self, subject: Bearer) -> Iterator[None]:
        outer, self.subject = self.subject, subject
        try:
            yield
        finally:
            self.subject = outer

    def let(self, values: Mapping[str, Expression], prefix: str = "") -> None:
        """They may use each other in any order. Within its own, a name keeps its older meaning."""
        self._pending = {prefix + name: it for name, it in values.items()}
        while self._pending:
            self.named(next(iter(self._pending)))

    def named(self, path: str) -> Value:
        for name in (path, path.partition(".")[0]):
            if (expression := self._pending.pop(name, None)) is not None:
                with self.work.deeper(), noting() as sources:
                    self.locals[name] = self.value(expression) if self.work.step() else ZERO
                self.sources[name] = sources
        return super().named(path)

    def kept_values(self) -> dict[str, list[str]]:
        """The named values as a waiting choice keeps them, each with its kind."""
        kept = {}
        for name, it in self.locals.items():
            if isinstance(it, Entity):
                kept[name] = ["entity", it.id]
            elif isinstance(it, Rung):
                kept[name] = ["number", str(it), it.word]
            elif not isinstance(it, tuple):
                kept[name] = ["text" if isinstance(it, str) else "number", str(it)]
        return kept

    def kept_sources(self) -> dict[str, list[list[str]]]:
        """The private stats behind those values."""
        private = {name: self._private(cells) for name, cells in self.sources.items()}
        return {name: [*map(list, cells)] for name, cells in private.items() if cells}

    def take_up_sources(self, kept: Mapping[str, Sequence[Sequence[str]]]) -> None:
        for name, cells in kept.items():
            self.sources[name] = {(sheet, key) for sheet, key in cells}

    def take_up_values(self, kept: Mapping[str, Sequence[str]]) -> None:
        for name, (kind, value, *word) in kept.items():
            if word:
                self.locals[name] = rung = Rung(value)
                rung.word = word[0]
            elif kind == "entity":
                self.locals[name] = self.campaign.entity(value) or ZERO
            else:
                self.locals[name] = value if kind == "text" else Fraction(value)

    def given(self, option: str) -> Any:
        """An option's value as it is stored, or None."""
        return getattr(self.decision, spec.name) if (spec := self._specs.get(option)) else None

    def entity(self, option: str) -> Any:
        """The character, project or faction that an option names, or None."""
        spec, subject = self._specs.get(option), self.given(option)
        refers = spec and spec.ref and spec.ref.kind in ENTITY_REFS and spec.shape == "value"
        return self.campaign.entity(subject) if refers and subject else None

    def sheets(self, whose: str) -> list[Bearer]:
        """One character's option, if it was left out, stands for whoever acts."""
        if whose == "who":
            return [self.subject]
        if whose == "party":
            return [self.campaign.party]
        found = [it for it in flat([self.named(whose)]) if isinstance(it, Bearer)]
        spec = self._specs.get(whose)
        single = spec and spec.ref and spec.ref.kind == "character" and spec.shape == "value"
        return found or ([self.subject] if single else [])

    def characters(self, whose: str) -> list[Character]:
        return [it for it in self.sheets(whose) if isinstance(it, Character)]

    def sheet(self, whose: str) -> Character:
        return next(iter(self.characters(whose)), self.who)

    @overload
    def sought(self, kind: Literal["project"], wording: str) -> Project | None: ...
    @overload
    def sought(self, kind: Literal["faction"], wording: str) -> Faction | None: ...
    def sought(self, kind: str, wording: str) -> object:
        """The project or faction that `{option}` names, or an unfinished one of this name."""
        if (slot := SLOT.fullmatch(wording)) and is_plain(slot[1]):
            entity = self.named(slug(slot[1]))
            if isinstance(entity, Entity) and entity.id[0] == kind[0]:
                return entity
        return found_by_name(self.campaign, kind[0], self.name(wording))

    def stat(self, name: str) -> str:
        """The stat that an option names, else `name` itself. Empty if the option names none."""
        if SLOT.search(name):
            return slug(self.name(name))
        spec = self._specs.get(name)
        if not _is_rating(spec) and not (
            spec and spec.choices and name not in self.rules.known_stats
        ):
            return name
        typed: str = self.given(name) or "0"
        return "" if typed.lstrip("-").isdecimal() else typed

    def bounds(self, sheet: Bearer, key: str) -> tuple[Amount, Amount]:
        if track := self.book.tracks.get(key):
            return track.bounds(self, sheet, key)
        return bounds_of(self.rules.stat(key))

    def is_in_secret(self) -> bool:
        return self.play.entry in self.play.secret

    def stat_named_by(self, option: str) -> str:
        return self.stat(option)

    def number(self, name: str) -> int:
        return floor(number(self.named(name)))

    def parts(self, amount: Expression) -> dict[str, int]:
        """An amount's terms by what they are called. Plain numbers are under the empty name."""
        parts: dict[str, int] = {}
        for sign, term in addends(parse(str(amount))):
            names = [it.word.rpartition(".")[2] for it in walk(term) if it.kind in ("name", "call")]
            label = (self.stat(names[0]) or names[0]) if len(names) == 1 else ""
            parts[label] = parts.get(label, 0) + floor(sign * number(self.of(term)))
        return parts

    def amount(self, amount: Expression) -> int:
        """Rounded down."""
        return floor(number(self.value(amount)))

    def exact(self, expression: Expression) -> Amount:
        return amount(self.value(expression))

    def say(self, wording: str) -> str:
        """Entities are mentioned, and so follow a rename."""
        return SLOT.sub(lambda slot: self.filled(slot[1], str), wording).strip()

    def say_to_all(self, wording: str) -> str:
        """For a summary, a prompt or a pick, in which each value is as private as its stats."""

        def quoted(slot: Match[str]) -> str:
            with noting() as read:
                return stat_value(self.filled(slot[1], str), read)

        return SLOT.sub(quoted, wording).strip()

    def withheld(self, *wordings: str | None) -> Memo | None:
        """For `Play.aside`. A name is seen with its thing, so a thing that is named after a
        private stat's value is made in secret."""
        if not self._has_private:
            return None
        with noting() as read:
            for wording in filter(None, wordings):
                self.say(wording)
        return Memo(None, [self.play.entry]) if self._private(read) else None

    def _private(self, cells: Iterable[StatCell]) -> list[StatCell]:
        """A maximum goes with its stat."""
        stat = self.rules.stat
        return sorted(
            (sheet, key)
            for sheet, key in cells
            if {stat(key).visible, stat(key.removeprefix("max-")).visible} != {"all"}
        )

    def name(self, wording: str) -> str:
        return self.worded(wording)

    def role(self, letter: str) -> str:
        """A role for a new thread (t), project (p), faction (f) or choice (q), not yet used."""
        count = self._roles.get((letter, self.within), 1)
        role = f"{self.within}-{count}".lstrip("-") if count > 1 else self.within
        while self.campaign.has(self.play.new_id(letter, role)):
            count += 1
            role = f"{self.within}-{count}".lstrip("-")
        self._roles[letter, self.within] = count
        return role

    def roll_role(self, purpose: str) -> str:
        """A role for a further roll. That of the action's own roll has no colon."""
        role = f"{'choice ' if self.picks else ''}{self.within}:{purpose}"
        self.rolls[role] += 1
        return f"{role}:{self.rolls[role]}"

    def latest_roll(self) -> LatestRoll | None:
        latest, settings = LATEST_ROLL.of(self.subject), self.campaign.settings
        return (
            latest if latest and settings.in_period and latest.period == settings.period else None
        )

    def option(self, name: str) -> Value | None:
        if name == "who":
            return self.subject
        if name == "total" or (self.band and name in ("band", "shifted") and self._is_free(name)):
            return self.band if name == "band" else Fraction(getattr(self, name))
        if name in self.answer:
            return self.name(self.answer[name])
        if (spec := self._specs.get(name)) is None:
            return None
        typed = self.given(name)
        if _is_rating(spec):
            return (
                self.stat_of(self.subject, key)
                if (key := self.stat(name))
                else Fraction(typed or 0)
            )
        if spec.ref and spec.ref.kind in ENTITY_REFS and spec.shape == "list":
            if EVERYONE in (typed or ()):
                # A head count would give a secret character away.
                return tuple(it for it in self.play.crew(typed) if not self.play.is_secret(it))
            return tuple(map(self.campaign.entity, typed or ()))
        if isinstance(typed, str):
            return self.entity(name) or typed
        return tuple(typed) if isinstance(typed, tuple) else Fraction(typed or 0)

    def called(self, function: str, arguments: list[Value]) -> Value:
        if function == "dice":
            count, sides = (floor(number(it)) for it in arguments)
            if count < 1 or sides < 1:
                return ZERO
            dice = Sum((min(sides, MOST_SIDES),) * min(count, limits.DICE))
            return Fraction(
                self.play.roll(dice, self.who, self.roll_role(dice.describe())).total or 0
            )
        if function == "face":
            at = floor(number(arguments[0]))
            return Fraction(self.faces[at - 1] if 1 <= at <= len(self.faces) else 0)
        if function == "showing":
            return Fraction(sum(face == number(arguments[0]) for face in self.faces))
        if function == "given" and self.decision:
            spec = self._specs.get(slug(text(arguments[0])))
            return Fraction(bool(spec and spec.name in self.decision.given()))
        if function == "begun-elsewhere" and self.decision:
            clock = self.find(arguments[0], "p")
            return Fraction(
                bool(clock and STARTED_BY.of(clock) not in (None, self.decision.command))
            )
        if function == "stat" and function not in self.book.lookups:
            sheet = arguments[1] if len(arguments) > 1 else self.subject
            return self._attribute(sheet, slug(text(arguments[0])))
        if function == "can-raise":
            self.found += filter(None, [LATEST_ROLL.memo(self.subject)])
            return Fraction(latest.room if (latest := self.latest_roll()) else 0)
        return super().called(function, arguments)

    def filled(self, slot: str, spell: Callable[[Entity], str]) -> str:
        name = slug(slot)
        if name in self.answer:
            words, self.answer = self.answer, {}
            try:
                return SLOT.sub(lambda inner: self.filled(inner[1], spell), words[name])
            finally:
                self.answer = words
        spec = self._specs.get(name)
        if spec and name not in self.locals and not (spec.ref and spec.ref.kind in ENTITY_REFS):
            return "" if (value := self.given(name)) is None else str(value)
        if spec and name != "who" and not self.given(name):
            return ""
        return super().filled(slot, spell)

    def _is_free(self, name: str) -> bool:
        """These words had no meaning at first, so a file's own stat or option keeps one."""
        return name not in self._specs and name not in self.rules.known_stats


def bounds_of(stat: Stat) -> tuple[Amount, Amount]:
    least, most = stat.least, stat.most
    return -limits.NUMBER if least is None else least, limits.NUMBER if most is None else most


def _is_rating(spec: FieldSpec | None) -> bool:
    return bool(spec and spec.ref and spec.ref.kind == "stat")
