"""What activities share: they are paid for, take days, and carry over if they do not fit."""

import dataclasses
from collections.abc import Callable
from typing import Annotated, ClassVar, TypeVar

from pydantic import Field, JsonValue

from ledger import limits
from ledger.campaign import PARTY, Campaign, Character, Project, origin
from ledger.engine import effects
from ledger.engine.calendar import catch_up
from ledger.engine.decision import Decision, FigureNeeded
from ledger.engine.fields import Count, Positive, Rating
from ledger.engine.figures import CHOICE, GMS
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.events import DaysSpent
from ledger.games.metronis.checks import AtTd, PassOrFail, check
from ledger.games.metronis.clock import settle_to_today, today
from ledger.games.metronis.figures import ANY, Span, pick, price, usual_td
from ledger.games.metronis.latest import LATEST, Latest, delivering
from ledger.games.metronis.memory import PLAN, STINT, Stint, WaitingActivity
from ledger.games.metronis.stats import Trait
from ledger.games.metronis.terms import ActivityTerms, Checked
from ledger.messages.parts import command, either, field
from ledger.text.names import counted, fold

# The Exhaustion at which a character can only rest or be cared for.
COLLAPSED = 6

SKILL_HELP = "The skill: a stat's name, or a number."

T = TypeVar("T", bound=ActivityTerms)


@dataclasses.dataclass
class Job:
    """One character's part in an activity."""

    who: Character
    # Counts the days of an activity that carries over to a later period.
    project: Project | None = None
    # As JSON, since only the activity knows which kind of `ActivityTerms` they are.
    stored_terms: dict[str, JsonValue] = dataclasses.field(default_factory=dict)
    title: str = ""
    # The days that it takes, if they fit in the period.
    days: int = 0

    def terms(self, kind: type[T]) -> T:
        return kind.model_validate(self.stored_terms)

    @property
    def passed(self) -> bool:
        """How the check went, for an activity whose terms are any kind of `Checked`."""
        return self.stored_terms["passed"] is True

    @property
    def reason(self) -> str:
        return f"{self.project} is finished" if self.project else ""

    @property
    def role(self) -> str:
        """Goes into the id of any thread that it opens, as one entry may finish several jobs."""
        return str(origin(self.project.id)) if self.project else ""


class Activity(Decision):
    """A subclass's `decide` calls `book` to pay and take the days, makes any roll, and then calls
    `carry_out`. That runs `finish` at once if the days fit this period, or else once they are in.
    """

    # Whether a character who has collapsed can do it.
    restful: ClassVar[bool] = False
    # Whether the Breakthrough event shortens it.
    is_training: ClassVar[bool] = False
    # Whether it always adds an Intellect skill, of which a character may take up only so many.
    adds_a_skill: ClassVar[bool] = False
    # Whether a pause, or time away from downtime, loses all progress.
    unbroken: ClassVar[bool] = False

    # Neither can be less than the rules say, so a player's figure can only cost them more.
    cost: Annotated[Count, CHOICE] | None = Field(None, description="Its price in credits.")
    days: Annotated[Count, CHOICE] | None = Field(None, description="The days that it takes.")

    def finish(self, play: Play, job: Job) -> None:
        """Applies its effects. It must not refuse, as that would stop a later period opening."""

    def worked(self, play: Play, who: Character) -> None:
        """Called each time that the character puts days into it."""

    def book(
        self, play: Play, who: Character, title: str, cost: Span = ANY, time: Span = ANY
    ) -> Job:
        """Pays for it and takes the days. If they do not fit, it becomes the project `title`."""
        credits = price(play, who, self.cost, cost)
        days = pick(play, "days", self.days, time.in_days(play.campaign))
        return book(play, who, title, credits, days, self.restful)

    def carry_out(self, play: Play, job: Job, terms: ActivityTerms | None = None) -> None:
        job.stored_terms = terms.model_dump(mode="json") if terms else {}
        self.worked(play, job.who)
        plan = WaitingActivity(command=self.command, given=self.given(), terms=job.stored_terms)
        if job.project:
            effects.remember(play, job.project, PLAN, plan)
            _mark(play, job.who, job.project.name, stint(play, job.project), plan, job.project)
        elif job.days:
            _mark(play, job.who, job.title, job.days, plan)
            self.deliver(play, job)
        else:
            self.finish(play, job)

    def deliver(self, play: Play, job: Job) -> None:
        """Its effects come after whatever falls due during its days."""
        catch_up(play, job.who)
        with delivering(play, job.who):
            self.finish(play, job)


class Tested(Activity, PassOrFail):
    """An activity with a check. It is rolled at the start, and takes effect at the end."""

    td: Annotated[Positive, GMS] | None = Field(None, description="The check's target difficulty.")
    skill: Rating | None = Field(None, description=SKILL_HELP)
    trait: Annotated[Trait, GMS] | None = Field(
        None, description="The die, if not the skill's usual one."
    )

    def test(self, play: Play, who: Character, skill: str, td: Span | None) -> AtTd:
        """With no `td`, the rules leave the difficulty to the GM."""
        target = pick(play, "td", self.td or usual_td(play.campaign, td), td or ANY)
        return check(play, who, self.skill or skill, target, self.trait)

    def attempt(
        self, play: Play, job: Job, test: AtTd, terms: Callable[..., Checked] = Checked
    ) -> str:
        """Rolls, carries the job out, and returns the name of the outcome."""
        if not test.td and self.result is None:
            raise FigureNeeded(
                "td",
                "The difficulty of this check is the GM's to set.",
                f"Give {field('td', 'N')}, or the outcome with "
                f"{field('result', 'success')}{either(' or --result failure')}.",
            )
        roll = play.roll(test, job.who)
        self.carry_out(play, job, terms(passed=roll.band == "success"))
        return roll.label


def book(
    play: Play, who: Character, title: str, credits: int, days: int, restful: bool = False
) -> Job:
    if days > limits.STEP_DAYS:
        raise BadInput(
            f"{days:,} days is over the limit of {limits.STEP_YEARS} years in one step.",
            "Give a shorter time.",
            code="step-too-long",
            field="days",
            days=days,
            most=limits.STEP_DAYS,
        )
    if not restful:
        require_upright(play, who)
    if days or credits:
        settle_to_today(play, who)
    carries_over = play.settings.in_period and 0 < who.days < days
    if days and not carries_over:
        take_days(play, who, days)
    effects.pay(play, who, "credits", credits, title)
    if not carries_over:
        return Job(who, title=title, days=days)
    project = effects.start_project(
        play,
        free_name(play, title, who),
        days,
        who,
        "days",
        f"{credits:,} credits invested" if credits else "",
        role=who.id[1:],
    )
    _put_days_into(play, who, project)
    play.note(f"{project} carries on when the next period opens.")
    return Job(who, project)


def _mark(
    play: Play,
    who: Character,
    title: str,
    days: int,
    plan: WaitingActivity,
    project: Project | None = None,
) -> None:
    last = Latest(
        period=play.settings.period,
        days=days,
        ends=today(play.campaign, who),
        title=title,
        plan=plan,
        project=project.id if project else None,
    )
    effects.remember(play, who, LATEST, last)


def require_upright(play: Play, who: Character) -> None:
    play.require(
        who.stat("exhaustion") < COLLAPSED,
        f"{who} has collapsed from Exhaustion.",
        f"see to that with {command('do rest', {'who': who})}",
        code="collapsed",
        who=who.id,
    )


def take_days(play: Play, who: Character, days: int) -> None:
    busy = running(play.campaign, who)
    if busy and not who.days and play.settings.in_period and not play.override:
        play.require(
            False,
            f"{who} has no days left: {busy[0]} takes the rest of this period.",
            f"break off with {command('do pause', {'who': who})}, start the next period with "
            f"{command('open')}",
            code="no-budget",
            unit="days",
            left=0,
            takes=days,
            entries=who.spent,
        )
    _turn_to(play, who, None)
    effects.spend(play, who, days)


def _turn_to(play: Play, who: Character, project: Project | None) -> None:
    """Days given to one thing are a break in any other."""
    if not project or not stint(play, project):
        settle_to_today(play, who)
    for other in running(play.campaign, who):
        if other is not project:
            with play.aside(other):
                effects.remember(play, other, STINT, None)
                break_off(play, other, "days given to something else")


def activity_of(play: Play, project: Project) -> Activity | None:
    """The activity whose days a project counts. None if there is none, or it has finished."""
    if (plan := PLAN.of(project)) is None:
        return None
    activity = play.rules.as_stored(plan.command, plan.given)
    assert isinstance(activity, Activity)
    return activity


def underway(campaign: Campaign, who: Character, command: str = "") -> list[Project]:
    """A character's unfinished activities, paused ones too, oldest first."""
    return [
        project
        for project in campaign.projects.live()
        if project.owner == who.id and (plan := PLAN.of(project)) and command in ("", plan.command)
    ]


def given_in_underway(campaign: Campaign, who: Character, command: str, option: str) -> list[str]:
    """What was given for one option in each of a character's unfinished activities of a kind."""
    plans = filter(None, map(PLAN.of, underway(campaign, who, command)))
    return [str(plan.given[option]) for plan in plans if option in plan.given]


def running(campaign: Campaign, who: Character) -> list[Project]:
    return [it for it in underway(campaign, who) if it.status == "open"]


def carry_on(play: Play, who: Character, project: Project) -> None:
    """Gives an activity as many of the character's days as it needs."""
    activity = activity_of(play, project)
    if who.days and activity:
        _put_days_into(play, who, project, activity)


def carry_on_if_able(play: Play, who: Character, project: Project) -> None:
    """For someone who has collapsed, only rest and care go on. The rest waits for `do resume`."""
    activity = activity_of(play, project)
    if who.stat("exhaustion") < COLLAPSED or not activity or activity.restful:
        carry_on(play, who, project)
    else:
        play.note(
            f"{who} has collapsed, so {project} waits for a rest and "
            f"{command('do resume', {'who': who, 'project': project})}."
        )
        break_off(play, project, "collapse")


def _put_days_into(
    play: Play, who: Character, project: Project, activity: Activity | None = None
) -> None:
    _turn_to(play, who, project)
    days, period = min(who.days, project.remaining), play.settings.period
    reason = f"{project}, {counted(project.target, 'day')} in all"
    play.emit(DaysSpent(who=who.id, by=-days, reason=reason))
    effects.remember(play, project, STINT, Stint(period, stint(play, project) + days))
    if activity and (plan := PLAN.of(project)):
        activity.worked(play, who)
        _mark(play, who, project.name, stint(play, project), plan, project)
    effects.advance_project(play, project, days, who)


def stint(play: Play, project: Project) -> int:
    """The days of the open period that have gone into an activity."""
    return _stint(play.campaign, project)


def _stint(campaign: Campaign, project: Project) -> int:
    last, settings = STINT.of(project), campaign.settings
    return last.days if last and settings.in_period and last.period == settings.period else 0


def held_days(campaign: Campaign, who: Character) -> int:
    """The days of the open period that a pause could still hand back."""
    if not campaign.settings.in_period:
        return 0
    return sum(_stint(campaign, it) for it in running(campaign, who))


def complete(play: Play, project: Project) -> None:
    effects.set_status(play, project, "done")
    if (plan := PLAN.of(project)) and (activity := activity_of(play, project)):
        job = Job(_owner(play, project), project, plan.terms)
        # Forgotten, so that reopening the project cannot deliver it twice.
        effects.remember(play, project, PLAN, None)
        last = LATEST.of(job.who)
        if last and last.project == project.id:
            activity.deliver(play, job)
        else:
            catch_up(play, job.who)
            activity.finish(play, job)


def break_off(play: Play, project: Project, reason: str) -> None:
    activity = activity_of(play, project)
    if activity and activity.unbroken and project.progress:
        effects.advance_project(play, project, -project.progress, _owner(play, project), reason)
        play.note(f"{project} must be unbroken, so it starts again. It stays paid for.")


def _owner(play: Play, project: Project) -> Character:
    owner = project.owner or PARTY
    return play.campaign.character(owner if owner[0] == "c" else PARTY)


def free_name(play: Play, title: str, who: Character) -> str:
    taken = {fold(it.name) for it in play.campaign.projects.unordered()}
    names = (title, f"{title} ({who.known_as})", f"{title} ({who.known_as}, entry {play.entry})")
    return next((name for name in names if fold(name) not in taken), names[-1])


def crew_does(play: Play, who: tuple[str, ...], one: str, several: str) -> str:
    named = play.named_crew(who)
    return f"{named[0].upper()}{named[1:]} {several if len(who) > 1 else one}"
