"""How a project fares if one action is taken on it again and again."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import GetPydanticSchema, PlainSerializer

from ledger import limits
from ledger.campaign import Campaign, Change, Project
from ledger.campaign.bank import can_spend
from ledger.campaign.change import merge
from ledger.engine.decision import Decided
from ledger.engine.enumeration import Enumeration
from ledger.events import ActionSpent, DaysSpent
from ledger.rulebook.rulebook import Rulebook
from projections.odds.chains import Effort, Row, TooLong, expectation
from projections.results import Result

# While an action is measured, progress and budget stand this far from any end, so that no step is
# cut short. One measurement then serves every point on the way.
_FAR = 10 * limits.NUMBER
# The `Effort` that running the rule once uses up.
_DECIDING = 30
_MEASURED = ("progress", "status", "contributions")


class Exact(Result):
    """A number as a fraction, such as "5/12", and as near as a float comes to it."""

    fraction: str
    value: float

    @classmethod
    def of(cls, number: Fraction) -> "Exact":
        # Through Decimal, as `str` refuses an int of thousands of digits.
        fraction = f"{Decimal(number.numerator)}/{Decimal(number.denominator)}"
        return cls(fraction=fraction, value=float(number))


# Pydantic's own type for a fraction would make text of it.
Ratio = Annotated[
    Fraction,
    GetPydanticSchema(lambda _, handler: handler(Any)),
    PlainSerializer(Exact.of, return_type=Exact),
]


class Prospects(Result):
    name: str
    progress: int
    target: int
    # Who does the work, and their actions or days. None if it is nobody's roll.
    who: str | None
    left: int | None
    unit: str
    # Whether some result blocks it. `expected_actions` takes each block to be cleared at once.
    can_block: bool
    # Whether some result leaves it ready, short of its target, for a later step that is not rolled.
    # `expected_actions` stops there.
    can_wait: bool
    # Whether a choice can move it. One that was not typed is given its first options.
    by_choice: bool
    # False if the figures below would have taken too long, and some are missing.
    complete: bool
    # None if it may never be finished.
    expected_actions: Ratio | None
    this_period: Ratio | None
    this_period_if_unblocked: Ratio | None
    this_period_or_ready: Ratio | None


class Move(NamedTuple):
    gain: int
    status: str
    # The budget that it calls for, and what it takes: a bad result can cost the rest.
    needs: int
    takes: int
    # Which of the situations it leaves for the next action.
    situation: int


class Point(NamedTuple):
    progress: int
    situation: int
    left: int = 0


def prospects(
    campaign: Campaign, enumeration: Enumeration, subject: str, samples: list[Decided]
) -> Prospects:
    """`samples` are some of the action's endings. The project may be one that it starts."""
    unit = Rulebook.of(campaign).game.budget
    payers = [change.subject for it in samples for change in it.changes if change.field == unit]
    # The worker is whoever pays, or whoever rolls if this first action is free.
    who = campaign.characters.get([*payers, samples[0].outcome.rolls[0].who or ""][0])
    project = campaign.projects.get(subject) or _as_started(campaign, subject, samples)
    work = _Work(campaign, enumeration, project, who.id if who else None, unit)
    left = getattr(who, unit) if who and can_spend(campaign) else None
    expected = within = unblocked = ready = None
    complete = True
    try:
        if left is not None:
            within = work.chance_within(left)
            if "blocked" in work.statuses:
                unblocked = work.chance_within(left, clears=True)
            if "ready" in work.statuses:
                ready = work.chance_within(left, or_ready=True)
        expected = work.expected_actions()
    except TooLong:
        complete = False
    return Prospects(
        name=project.name,
        progress=project.progress,
        target=project.target,
        who=who.name if who else None,
        left=left,
        unit=unit,
        can_block="blocked" in work.statuses,
        can_wait="ready" in work.statuses,
        by_choice=work.by_choice,
        complete=complete,
        expected_actions=expected,
        this_period=within,
        this_period_if_unblocked=unblocked,
        this_period_or_ready=ready,
    )


def _as_started(campaign: Campaign, subject: str, samples: list[Decided]) -> Project:
    own = ([it for it in sample.changes if it.subject == subject] for sample in samples)
    scratch = Campaign()
    scratch.apply(it for it in next(filter(None, own)) if it.field not in _MEASURED)
    return scratch.project(subject)


class _Work:
    """A situation is what earlier actions have left for the rules to find: the project, and what
    the game remembers, such as a shift for next time. All else stays as it is today."""

    def __init__(
        self,
        campaign: Campaign,
        enumeration: Enumeration,
        project: Project,
        who: str | None,
        unit: str,
    ) -> None:
        self.campaign, self.enumeration, self.project = campaign, enumeration, project
        self.who, self.unit = who, unit
        self.effort = Effort()
        self.statuses = {project.status}
        self.by_choice = False
        self._situations: list[list[Change]] = [[]]
        self._steps: dict[int, dict[Move, Fraction]] = {}

    def expected_actions(self) -> Fraction | None:
        def row_of(point: Point) -> Row[Point]:
            onward: dict[Point, Fraction] = defaultdict(Fraction)
            for step, chance in self.steps(point.situation).items():
                if step.status == "abandoned":
                    return Fraction(1), {point: Fraction(1)}
                if step.status != "ready" and not self._finishes(point, step):
                    onward[Point(max(point.progress + step.gain, 0), step.situation)] += chance
            return Fraction(1), onward

        return expectation(Point(self.project.progress, 0), row_of, lambda it: it, self.effort)

    def chance_within(
        self, left: int, clears: bool = False, or_ready: bool = False
    ) -> Fraction | None:
        stops = ("abandoned", "ready") if clears else ("abandoned", "ready", "blocked")

        def row_of(point: Point) -> Row[Point]:
            done, onward = Fraction(), defaultdict[Point, Fraction](Fraction)
            for step, chance in self.steps(point.situation).items():
                if step.needs > point.left:
                    continue
                if self._finishes(point, step) or (or_ready and step.status == "ready"):
                    done += chance
                elif step.status not in stops:
                    progress, rest = point.progress + step.gain, point.left - step.takes
                    onward[Point(max(progress, 0), step.situation, max(rest, 0))] += chance
            return done, onward

        self.steps(0)
        if self.project.status == "blocked" and not clears:
            return Fraction()
        start = Point(self.project.progress, 0, left)
        return expectation(start, row_of, lambda it: (-it.left, it), self.effort)

    def steps(self, situation: int) -> dict[Move, Fraction]:
        if situation not in self._steps:
            stage, steps = self._stage(situation), defaultdict[Move, Fraction](Fraction)
            for ending in self.enumeration.endings(stage, {}):
                self.effort.spend(_DECIDING)
                answered = self.enumeration.answered(stage, ending)
                self.by_choice |= self._gain(answered) != self._gain(ending.decided)
                steps[self._step(stage, situation, answered)] += ending.chance
            self.statuses |= {step.status for step in steps}
            self._steps[situation] = steps
        return self._steps[situation]

    def _finishes(self, point: Point, step: Move) -> bool:
        full = point.progress + step.gain >= self.project.target
        return step.status == "done" or (full and step.status != "ready")

    def _gain(self, decided: Decided) -> int:
        own = (it for it in decided.changes if it[:2] == (self.project.id, "progress"))
        return sum(it.after - it.before for it in own)

    def _stage(self, situation: int) -> Campaign:
        stage = self.campaign.copy()
        stage.apply(self._situations[situation])
        if project := stage.projects.get(self.project.id):
            stage.update(project, progress=_FAR, target=2 * _FAR, status="open")
        if self.who:
            stage.put(stage.character(self.who), self.unit, None, _FAR)
        return stage

    def _step(self, stage: Campaign, situation: int, decided: Decided) -> Move:
        subject, changes = self.project.id, merge(decided.changes)
        cells = {(it.subject, it.field): it.after for it in changes}
        lasting = [
            it
            for it in changes
            if (it.subject == subject and it.field not in _MEASURED)
            or (it.field == "memory" and stage.has(it.subject))
        ]
        after = merge([*self._situations[situation], *lasting])
        if after not in self._situations:
            self._situations.append(after)
        spent = (it for it in decided.outcome.events if isinstance(it, ActionSpent | DaysSpent))
        gain = self._gain(decided)
        full = gain >= cells.get((subject, "target"), _FAR)
        return Move(
            gain=gain,
            status="done" if full else cells.get((subject, "status"), "open"),
            needs=-sum(it.by for it in spent if it.who == self.who),
            takes=_FAR - cells.get((self.who or "", self.unit), _FAR),
            situation=self._situations.index(after),
        )
