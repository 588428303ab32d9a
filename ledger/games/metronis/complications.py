"""The d20 table of events, and the four kinds of complication."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger.campaign import PARTY, Campaign, Character, Holding, Project
from ledger.dice.checks import Band, Sum
from ledger.engine import effects
from ledger.engine.decision import Decision, Rolled
from ledger.engine.fields import Count, Name, Text, ThreadRef, Who, within
from ledger.engine.figures import CLAIM
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.events import ThreadResolved
from ledger.games.metronis import activity, latest, period
from ledger.games.metronis.activity import Job, Tested
from ledger.games.metronis.checks import check
from ledger.games.metronis.clock import PHASE, cycle_days, round_up, settle_to_today, today
from ledger.games.metronis.figures import ANY, Span, earn, pick
from ledger.games.metronis.memory import PRICE_SPIKE, QUARANTINE_DAYS, STINT, PriceSpike, Stint
from ledger.games.metronis.terms import Checked
from ledger.messages.parts import command
from ledger.text.names import counted, fold


class Happening(NamedTuple):
    title: str
    # The thread that it opens, if it has no figure to apply or nobody to apply it to.
    thread: str = ""


EVENTS = {
    1: Happening("Papers, please", "Officials want proof that all is legal, or a fine or a cell"),
    2: Happening("A tail", "Someone hostile is following"),
    3: Happening("A friend vanishes", "Someone who matters is gone: taken, or turned?"),
    4: Happening("Blackout", "Comms or vital gear are dead for a while"),
    5: Happening("Prices soar"),
    6: Happening("The ship breaks down", "1,000 credits are owed for urgent repairs to the ship"),
    7: Happening("Framed", "Someone has had their papers flagged for a crime they did not do"),
    8: Happening("Quarantine"),
    9: Happening("Riot", "The district is up in arms"),
    10: Happening("Light fingers", "A pickpocket takes up to 500 credits, or some possession"),
    11: Happening("An old enemy", "An old enemy is back, and will not wait long"),
    12: Happening("Caught between", "Two factions fall out: back one, or both think less of you"),
    13: Happening("A thief", "A thief is after the equipment; Awareness at TD 6 stops it"),
    14: Happening("New regime", "The law has changed, and permits are void"),
    15: Happening("Disaster", "Everyone must get out, and property is at risk"),
    16: Happening("A well-wisher"),
    17: Happening("A lucky meeting", "A chance meeting offers a useful contact or good intel"),
    18: Happening("Breakthrough", "A breakthrough takes a quarter off the training in hand"),
    19: Happening("A bargain", "Something rare is on offer at half price"),
    20: Happening("Windfall"),
}
D20 = Sum((20,), tuple(Band(str(n), it.title, n if n > 1 else None) for n, it in EVENTS.items()))

SPIKE_PERCENT = Span(50, 200)
REPAIR, PICKED_POCKET, GIFT, WINDFALL = 1_000, 500, 1_000, 2_000
THEFT_TD = 6
BREAKTHROUGH_TIME = 75

COMPLICATIONS = {
    "criminal": "Criminal investigation: {} is a suspect, and is fined unless cleared",
    "medical": "Medical emergency: {} needs treatment at once, or the harm may be permanent",
    "faction": "Faction crisis: {} must answer now, and standing hangs on it",
    "personal": "Personal crisis: someone close to {} is in danger. Go to help, or carry on?",
}


class RollEvent(Rolled):
    """Roll on the d20 table of downtime events, and apply what comes up.

    With nobody named, it strikes the whole crew, but for NPCs and those who are away, and credits
    go to or from the party's sheet. Events with no figure open a thread. On a 13, the Awareness die
    follows the d20.
    """

    command = "do event"
    example = "--who Ansa"
    gm_only = True

    who: Who | None = Field(None, description="The one it strikes.")
    item: Name | None = Field(None, description="On 10 or 13, the thing at risk; on 16, the gift.")
    percent: Annotated[int, within(0, 10_000)] | None = Field(
        None, description="On 5, how far prices rise: 50 to 200."
    )
    after: Count | None = Field(
        None, description="It comes this many of the period's days into the latest activity."
    )
    total: Annotated[int, within(1, 20)] | None = Field(None, description="The d20's face.")
    result: Name | None = Field(None, description="The event's number, chosen by the GM.")

    def decide(self, play: Play) -> str:
        crew = [it for it in play.campaign.crew() if not it.npc and not it.away]
        who = play.campaign.character(self.who or PARTY)
        struck = crew if who.id == PARTY else [who]
        if self.percent is not None:
            pick(play, "percent", self.percent, SPIKE_PERCENT)
        # A 13 calls for this check. Building it now refuses a bad die before the d20 is rolled.
        if who.id != PARTY and who.stat("wisdom"):
            check(play, who, "awareness", THEFT_TD)
        number = int(play.roll(D20, who if self.who else None).band)
        waiting = [(it, project) for it in struck for project in self._reach(play, it)]
        applied = self._apply(play, number, who, struck)
        for character, project in waiting:
            with play.aside(character, project):
                activity.carry_on_if_able(play, character, project)
        if not applied:
            kind = "debt" if number == 6 else "event"
            effects.open_thread(play, EVENTS[number].thread, who if self.who else None, kind)
        return f"Event {number}{f' for {who}' if self.who else ''}: {EVENTS[number].title}"

    def _reach(self, play: Play, who: Character) -> list[Project]:
        """Takes a running activity back to the event's day. It is returned, to be carried on."""
        if self.after is None:
            return []
        found = [
            it
            for it in activity.running(play.campaign, who)
            if activity.stint(play, it) > self.after
        ]
        for project in found:
            with play.aside(who, project):
                period.go_back(play, who, project, self.after, f"an event during {project}")
        settle_to_today(play, who)
        return found

    def _apply(self, play: Play, number: int, who: Character, struck: list[Character]) -> bool:
        """Applies an event's figures. False means that the caller must open a thread instead."""
        credits = max(who.stat("credits"), 0)
        match number:
            case 5:
                self._raise_prices(play)
            case 6 if credits >= REPAIR:
                effects.change_stat(play, who, "credits", -REPAIR)
            case 8:
                for character in struck:
                    with play.aside(character):
                        _quarantine(play, character)
            case 10 if self.item:
                return self._steal(play, who)
            case 10 if credits or who.id != PARTY:
                effects.change_stat(play, who, "credits", -min(PICKED_POCKET, credits))
            case 13 if who.id != PARTY:
                self._guard(play, who)
            case 16 if self.item:
                effects.give(play, who, self.item)
            case 16 | 20:
                earn(play, who, GIFT if number == 16 else WINDFALL)
            case 18:
                shortened = [
                    _break_through(play, character, self.after or 0) for character in struck
                ]
                return any(shortened)
            case _:
                return False
        return True

    def _raise_prices(self, play: Play) -> None:
        campaign, length = play.campaign, cycle_days(play.campaign)
        percent = (
            pick(play, "percent", None, SPIKE_PERCENT) if self.percent is None else self.percent
        )
        until = {it.id: today(campaign, it) + length for it in campaign.crew()}
        raised = PriceSpike(percent=percent, until=until, others=play.settings.day + length)
        effects.remember(play, play.settings, PRICE_SPIKE, raised)
        play.note(f"Prices are up by {percent}% for each character's next {length} days.")

    def _guard(self, play: Play, who: Character) -> None:
        roll = play.roll(check(play, who, "awareness", THEFT_TD), who, "awareness")
        if roll.band == "success":
            play.note(f"{who} passes the Awareness check, and loses nothing.")
            return
        play.note(f"{who} fails the Awareness check.")
        if not self._steal(play, who):
            effects.open_thread(play, f"A thief has got some of {who}'s equipment", who, "event")

    def _steal(self, play: Play, who: Character) -> bool:
        if not self.item:
            return False
        begun: list[Holding] = [
            it for it in who.held() if fold(it.name).startswith(fold(self.item))
        ]
        if not (thing := who.holding(self.item) or (begun[0] if len(begun) == 1 else None)):
            play.warnings.append(f'"{self.item}" names no one thing of {who}\'s. The roll stands.')
            return False
        effects.take(play, who, thing)
        return True


def _quarantine(play: Play, who: Character) -> None:
    earlier = QUARANTINE_DAYS.memo(who)
    owed = QUARANTINE_DAYS.of(who, 0) + cycle_days(play.campaign)
    effects.remember(play, who, QUARANTINE_DAYS, owed)
    period.serve_quarantine(play, who)
    if left := QUARANTINE_DAYS.of(who):
        with play.aside(earlier):
            play.note(f"{who} has {counted(left, 'day')} of it still to serve.")


def _break_through(play: Play, who: Character, after: int) -> bool:
    """Shortens one training, a public one if there is any. Returns False if there was none, or
    only a secret one: players must then see the same thread as if there were none."""
    for project in sorted(activity.running(play.campaign, who), key=play.is_secret):
        if (doing := activity.activity_of(play, project)) and doing.is_training:
            with play.aside(who, project):
                saved = project.remaining - round_up(project.remaining, BREAKTHROUGH_TIME)
                effects.advance_project(play, project, saved, reason="a quarter of what was left")
                play.note(f"{project} is {counted(saved, 'day')} shorter.")
            return not play.would_hide(who, project)
    last, memo = latest.just_finished(play, who, after), latest.LATEST.memo(who)
    if not last or not memo:
        return False
    done = play.rules.as_stored(last.plan.command, last.plan.given)
    if not (isinstance(done, activity.Activity) and done.is_training):
        return False
    with play.aside(who, memo):
        saved = last.days - after - round_up(last.days - after, BREAKTHROUGH_TIME)
        period.hand_back(play, who, saved, f"a breakthrough in {last.title}")
        shorter = last.model_copy(update={"days": last.days - saved, "ends": last.ends - saved})
        effects.remember(play, who, latest.LATEST, shorter)
        if last.project:
            stint = Stint(last.period, shorter.days)
            effects.remember(play, play.campaign.project(last.project), STINT, stint)
        play.note(f"{last.title} is {counted(saved, 'day')} shorter.")
        period.serve_quarantine(play, who)
    return not play.would_hide(who, memo)


class Complication(Decision):
    """Open a thread for a criminal, medical, faction or personal complication.

    A medical emergency breaks off the character's long activity, as a pause does. Given the days
    that went into it first, it breaks off even one that has just taken effect. Clearing one's name
    settles a criminal investigation.
    """

    command = "do complication"
    positional = ("who", "kind")
    example = 'Corvin criminal --text "smuggled medical stock"'
    gm_only = True

    who: Who = Field(description="The character.")
    kind: Literal["criminal", "medical", "faction", "personal"] = Field(description="Its kind.")
    text: Text | None = Field(None, description="What has happened.")
    interrupt: bool = Field(
        False, description="It breaks off the long activity, whatever its kind."
    )
    after: Annotated[int, within(0)] | None = Field(
        None, description="The days of this period that went into that activity first."
    )

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        text = COMPLICATIONS[self.kind].format(who) + (f" ({self.text})" if self.text else "")
        effects.open_thread(play, text, who, self.kind)
        if self.interrupt or self.kind == "medical":
            running = activity.running(play.campaign, who)
            for project in running:
                with play.aside(project):
                    period.pause(play, who, project, self.after or 0)
                    play.note(
                        f"{project} waits for "
                        f"{command('do resume', {'who': who, 'project': project})}."
                    )
            if not running and (finished := period.interrupt_finished(play, who, self.after)):
                with play.aside(finished):
                    play.note(
                        f"{finished} is not finished after all, and waits for "
                        f"{command('do resume', {'who': who, 'project': finished})}."
                    )
        return f"A {self.kind} complication for {who}"


class ClearName(Tested):
    """Answer a criminal investigation, which takes from a day to a cycle.

    Give the fine as its cost, or make a check, with its TD or its result. Either closes the thread,
    unless the check fails.
    """

    command = "do clear-name"
    positional = ("who", "thread")
    example = "Corvin Criminal --skill law --td 7"

    who: Who = Field(description="The character.")
    thread: ThreadRef = Field(description="The investigation's thread.")
    skill: Literal["persuasion", "deception", "law"] | None = Field(
        None, description="The skill, if not Persuasion."
    )
    cost: Annotated[Count, CLAIM] | None = Field(None, description="The fine, in credits.")

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        return super().claims(campaign, rules) | ({"td"} if self.cost is None else set())

    def decide(self, play: Play) -> str:
        who, thread = play.campaign.character(self.who), play.campaign.thread(self.thread)
        play.require(
            not thread.finished,
            f"Thread {thread.label} is already resolved.",
            code="already-resolved",
            thread=thread.id,
        )
        fined = self.cost is not None and (self.td, self.skill, self.result) == (None,) * 3
        test = None if fined else self.test(play, who, "persuasion", None)
        time = Span(PHASE, cycle_days(play.campaign))
        job = self.book(play, who, "Answering the investigation", ANY, time)
        if test is None:
            self.carry_out(play, job, Checked(passed=True))
            return f"{who} pays a fine to end the investigation"
        return f"{who} answers the investigation: {self.attempt(play, job, test)}"

    def finish(self, play: Play, job: Job) -> None:
        if job.passed and not play.campaign.thread(self.thread).finished:
            play.emit(ThreadResolved(thread=self.thread))
