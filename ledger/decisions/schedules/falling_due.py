"""Carrying out schedules on their days, and saying when a deadline is reached."""

from heapq import merge
from itertools import repeat

from ledger import limits
from ledger.campaign import Character, Project, Schedule, origin
from ledger.campaign.slots import Slot
from ledger.dice.rolling import RollNeeded
from ledger.engine import effects
from ledger.engine.game import Timetable
from ledger.engine.play import Play
from ledger.errors import BadInput, Refused
from ledger.events import ScheduleEnded
from ledger.messages.parts import command, either, mentioned

# The thread that its last refusal opened. While that is open, no other is.
_COMPLAINT = Slot("complaint", str)


class _Run:
    """One schedule, over one step of time."""

    def __init__(self, play: Play, schedule: Schedule, times: int = 1) -> None:
        # It loads several commands, which a campaign without schedules has no use for.
        from ledger.decisions.schedules.folding import fold_for

        self.play, self.schedule = play, schedule
        self.decision = play.rules.as_stored(schedule.command, dict(schedule.given))
        self.subjects = [play.campaign.entity(it) for it in mentioned(schedule.line)]
        self.fold = fold_for(play, self.decision, times)
        self.done: list[int] = []
        self.refused: list[int] = []
        # The dice that a preview has left out.
        self.unrolled = ""
        # Once what the decision works on is finished, so is the schedule.
        subject = dict(schedule.given).get(getattr(self.decision, "works_on", None))
        repeats = schedule.every or not schedule.first
        self.works_on = play.campaign.find(subject) if subject and repeats else None

    def fall_due(self, day: int, when: str) -> None:
        self._end_if_finished()
        if not self.schedule.finished:
            self._carry_out(day, when)
            self._end_if_finished()

    def _end_if_finished(self) -> None:
        if self.works_on and self.works_on.finished and not self.schedule.finished:
            with self.play.aside(self.schedule, self.works_on, *self.subjects):
                self.play.emit(ScheduleEnded(schedule=self.schedule.id, status="done"))

    def _carry_out(self, day: int, when: str) -> None:
        play, schedule = self.play, self.schedule
        fits = self.fold.fits() if self.fold else None
        if self.fold and fits and self.done:
            self.fold.repeat()
            self.done.append(day)
        elif fits is False and self._has_complained():
            self.refused.append(day)
        else:
            with play.aside(schedule, *self.subjects):
                self._decide(day, when)
                if schedule.first and not schedule.every:
                    play.emit(ScheduleEnded(schedule=schedule.id, status="done"))

    def _decide(self, day: int, when: str) -> None:
        play, schedule = self.play, self.schedule
        role, warnings = f"{schedule.id}-{day}", len(play.warnings)
        reason = f"{schedule.name}, {when}"
        with play.aside():
            try:
                with play.attempt(role=role, reason=reason, schedule=schedule.id):
                    self.decision.decide(play)
                self.done.append(day)
            except RollNeeded as needed:
                self._go_without(needed, day, when, role)
            except (BadInput, Refused) as error:
                # Faces that do not fit are a slip in the entry, and no fault of the schedule's.
                if error.data.get("field") == "dice":
                    raise
                self.refused.append(day)
                if not self._has_complained():
                    self._complain(error.cause, when, role)
        # They were given when the schedule was added.
        del play.warnings[warnings:]
        if play.scheduled_rolls.total() > limits.SCHEDULED_ROLLS:
            raise BadInput(
                f"Schedules would roll more than {limits.SCHEDULED_ROLLS:,} times in these days, "
                "which is the limit for one entry.",
                f"Take shorter steps, or end a schedule with {command('schedule stop')}.",
                "too-many-rolls",
                most=limits.SCHEDULED_ROLLS,
            )

    def _go_without(self, needed: RollNeeded, day: int, when: str, role: str) -> None:
        """Where the ledger may not roll: in a preview, or as an entry is decided again."""
        play, pool = self.play, needed.check.describe()
        if play.dice.held:
            self.refused.append(day)
            if not self._has_complained():
                self._complain(f"Nobody has rolled its {pool}.", when, role)
        elif play.dice.supposing:
            self.unrolled = pool
        else:
            needed.cause = f"{self.schedule.name} ({when}) needs a roll that nobody made: {pool}."
            if not play.dice.fresh:
                faces = either(f"`downtime amend {play.entry} dice=...`", "an amend of its dice")
                needed.cause += (
                    f" If entry {play.entry} is kept, a thread opens for it. "
                    f"Then {faces} gives every roll's faces in turn."
                )
            raise needed

    def _has_complained(self) -> bool:
        thread = self.play.campaign.threads.get(_COMPLAINT.of(self.schedule, "t0"))
        return thread is not None and not thread.finished

    def _complain(self, refusal: str, when: str, role: str) -> None:
        play, schedule = self.play, self.schedule
        for subject in mentioned(refusal):
            play.draw_on(entity := play.campaign.entity(subject))
            if isinstance(entity, Project) and entity.hidden_by:
                refusal = "The rules refuse it."
        who = play.campaign.character(schedule.who) if schedule.who else None
        text = f"{schedule.name} was not carried out ({when}): {play.worked_out(refusal)}"
        thread = effects.open_thread(play, text, who, "schedule", role)
        effects.remember(play, schedule, _COMPLAINT, thread.id)

    def post_repeats(self) -> None:
        if self.fold and (repeats := self.done[1:]):
            with self.play.aside(self.schedule, *self.subjects):
                self.fold.post(len(repeats), f"{self.schedule.name}, {_on_days(repeats)}")

    def tell(self) -> None:
        play, name = self.play, self.schedule.name
        with play.aside(self.schedule, *self.subjects):
            for days, what in ((self.done, "fell due"), (self.refused, "was refused")):
                if days:
                    when = (
                        f" {'on ' * (len(days) == 1)}{_on_days(days)}"
                        if self.schedule.first
                        else ""
                    )
                    play.note(f"{name} {what}{when}.")
            if self.unrolled:
                play.note(f"{name} falls due too. Its {self.unrolled} is not counted here.")
            if self.works_on and self.schedule.finished:
                play.draw_on(self.works_on)
                play.note(f"{name} has nothing more to do, and ends.")


def _on_days(days: list[int]) -> str:
    if len(days) == 1:
        return f"day {days[0]:,}"
    return f"{len(days):,} times from day {days[0]:,} to day {days[-1]:,}"


def schedules(play: Play, who: Character | None, days: range) -> Timetable:
    """Those that go by this character's day, or by the campaign's. In a day, the oldest first."""
    whose = who.id if who else None
    due = [
        (it, within)
        for it in play.campaign.schedules.unordered()
        if it.who == whose and (within := it.days_within(days))
    ]
    due.sort(key=lambda pair: origin(pair[0].id))
    runs = [_Run(play, it, len(within)) for it, within in due]
    for day, at in merge(*(zip(within, repeat(at)) for at, (_, within) in enumerate(due))):
        yield day
        runs[at].fall_due(day, f"day {day:,}")
    # Gains come first, so that the balance in `why` does not dip where it never did.
    for run in sorted(runs, key=lambda it: bool(it.fold and not it.fold.gains)):
        run.post_repeats()
    for run in runs:
        run.tell()


def period_closes(play: Play) -> None:
    period = play.settings.period
    for schedule in play.campaign.schedules.live():
        retired = schedule.who and play.campaign.character(schedule.who).retired
        if not schedule.first and not retired:
            run = _Run(play, schedule)
            run.fall_due(play.settings.day, f"day {play.settings.day:,}, as period {period} closed")
            run.tell()


def deadlines(play: Play, days: range) -> Timetable:
    yield days[-1]
    reached = [it for it in play.campaign.threads.unordered() if it.due and it.due in days]
    for thread in sorted(reached, key=lambda it: (it.due, it.id)):
        with play.aside(thread):
            called = either(f"Thread {thread.label}", "A thread")
            play.note(f"{called} fell due on day {thread.due:,}: {thread.text}")
