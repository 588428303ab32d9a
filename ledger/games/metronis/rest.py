"""Rest, and the Exhaustion that comes of going without."""

from typing import Annotated, Literal

from pydantic import Field

from ledger.campaign import Campaign, Character
from ledger.decisions import sheets
from ledger.engine import effects
from ledger.engine.fields import Crew, Positive
from ledger.engine.figures import CHOICE, CLAIM_EVEN_LEFT_OUT
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.metronis import ailments
from ledger.games.metronis.activity import COLLAPSED, Activity, Job, crew_does
from ledger.games.metronis.checks import TIRED, PassOrFail, check
from ledger.games.metronis.clock import PHASE
from ledger.games.metronis.figures import ANY, usually
from ledger.games.metronis.house_rules import PARTIAL_REST, SHELTER
from ledger.games.metronis.memory import SLEEPLESS_HOURS
from ledger.games.metronis.questions import role_of
from ledger.games.metronis.terms import Checked
from ledger.messages.parts import command, either, field
from ledger.text.names import counted

PARTIAL_REST_TD = 6
HOURS_AN_EXHAUSTION = 12
STAGGERED, SPENT = 4, 5

# What each level of Exhaustion does, on top of the levels below it.
LADDER = {
    TIRED: "−1 to checks",
    STAGGERED: "Staggered, and regains Energy only by a full rest",
    SPENT: "has no Energy in combat",
    COLLAPSED: "collapsed: downed, and may die",
}


def tire(play: Play, who: Character, by: int, reason: str = "") -> None:
    before = who.stat("exhaustion")
    effects.change_stat(play, who, "exhaustion", max(min(by, COLLAPSED - before), 0), reason)
    climb_ladder(play, who, before)


def climb_ladder(play: Play, who: Character, before: int) -> None:
    for rung, effect in LADDER.items():
        if before < rung <= who.stat("exhaustion"):
            play.note(f"{who} at Exhaustion {rung}: {effect}.")
            if rung == SPENT:
                play.may_move(who, "hp")
            if rung == SPENT and who.stat("hp") > 1:
                effects.set_stat(play, who, "hp", 1, f"Exhaustion {SPENT}")


class AdjustWithExhaustion(sheets.AdjustStats):
    """Raise or lower stats. Exhaustion that reaches 5 takes HP down to 1."""

    example = 'Ansa hp=-4 credits=+500 --why "the dockside brawl"'
    reacts_to = ("exhaustion",)

    def decide(self, play: Play) -> str:
        crew = play.crew([it for it in self.who if not play.campaign.factions.get(it)])
        before = [(who, who.stat("exhaustion")) for who in crew]
        summary = super().decide(play)
        for who, exhaustion in before:
            with play.aside(who):
                climb_ladder(play, who, exhaustion)
        return summary


class RestForADay(Activity, PassOrFail):
    """Rest for a day, alone or together, or go without.

    A full rest needs safe shelter, food and water, and restores everything. A partial rest
    restores half on a Spirit check at TD 6; with several resting, give a face for each.
    No rest adds 1 Exhaustion for every 12 hours. Between periods, a rest takes no days.
    """

    command = "do rest"
    positional = ("who",)
    example = "all --conditions full --cost 300"
    restful = True

    who: Crew = Field(description="Who rests.")
    conditions: Annotated[Literal["full", "partial", "none"], CLAIM_EVEN_LEFT_OUT] = Field(
        "full", description="What rest it is."
    )
    hours: Annotated[Positive, CHOICE] | None = Field(
        None, description="With no rest: how long. If left out, 12."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """Between periods a rest costs no days, so the GM says whether there is time for one."""
        claims = super().claims(campaign, rules)
        best = SHELTER.value(campaign) if campaign.settings.in_period else "none"
        if SHELTER.values.index(self.conditions) <= SHELTER.values.index(best):
            claims.discard("conditions")
        return claims

    def decide(self, play: Play) -> str:
        if self.hours and self.conditions != "none":
            raise BadInput(
                f"{field('hours')} counts time without rest.",
                f"{either('Add --conditions none', 'Leave it out, or pick no rest')}.",
                code="hours-while-resting",
            )
        resting = self.conditions != "none"
        time = usually(PHASE) if resting and play.settings.in_period else ANY
        if resting and not play.settings.in_period and not self.days:
            play.note(f"No period is open, so it takes no days. {command('advance')} passes time.")
        jobs = []
        for who in play.crew(self.who):
            with play.aside(who):
                job = self.book(play, who, "Rest", ANY, time)
                partial = self.conditions == "partial"
                jobs.append((job, check(play, who, "spirit", PARTIAL_REST_TD) if partial else None))
        outcome = ""
        if len(jobs) > 1 and (self.result or self.total is not None) and jobs[0][1]:
            raise BadInput(
                "Each of them makes a check.",
                f"Give {field('dice')} with a face for each.",
                code="one-roll-for-several",
            )
        for job, test in jobs:
            with play.aside(job.who):
                roll = test and play.roll(test, job.who, f"spirit{job.who.id[1:]}")
                if roll and self.who == (job.who.id,):
                    outcome = f": {roll.label}"
                self.carry_out(play, job, Checked(passed=not roll or roll.band == "success"))
        if self.conditions == "none":
            hours = counted(self.hours or HOURS_AN_EXHAUSTION, "hour")
            return f"{crew_does(play, self.who, 'goes', 'go')} {hours} without rest"
        return f"{crew_does(play, self.who, 'takes', 'take')} a {self.conditions} rest{outcome}"

    def finish(self, play: Play, job: Job) -> None:
        who = job.who
        role = role_of(job.role, "" if self.who == (who.id,) else who.id[1:])
        if self.conditions == "none":
            hours = SLEEPLESS_HOURS.of(who, 0) + (self.hours or HOURS_AN_EXHAUSTION)
            blocks, over = divmod(hours, HOURS_AN_EXHAUSTION)
            effects.remember(play, who, SLEEPLESS_HOURS, over or None)
            tire(play, who, blocks, job.reason)
            if blocks:
                ongoing = ailments.graded(who, "passing", "severe", *ailments.INJURIES)
                ailments.worsen(play, who, ongoing, "going without rest", role)
        elif job.passed:
            self._recover(play, job)
        else:
            play.note(f"{who} fails the Spirit check, and gets nothing from the rest.")
            tire(play, who, 1, job.reason)
            ailments.worsen(play, who, ailments.graded(who, "passing"), "a bad night", role)

    def _recover(self, play: Play, job: Job) -> None:
        who, full = job.who, self.conditions == "full"
        exhaustion = who.stat("exhaustion")
        eased = exhaustion if full else min(exhaustion, 1)
        percent = 100 if full else PARTIAL_REST.number(play.campaign)
        for stat in ("hp", "energy"):
            play.may_move(who, stat)
            if stat == "energy" and not full and exhaustion >= STAGGERED:
                play.note(f"{who} is Staggered, and regains no Energy.")
            elif stat == "hp" and exhaustion - eased >= SPENT:
                play.note(f"{who} is still at Exhaustion {SPENT}, which leaves 1 HP.")
                hp = min(max(who.stat("hp"), who.stat("max-hp")), 1)
                effects.change_stat(play, who, "hp", hp - who.stat("hp"), f"Exhaustion {SPENT}")
            else:
                most = who.stat(f"max-{stat}") * percent // 100
                ailments.restore(play, who, stat, most, job.reason)
        effects.change_stat(play, who, "exhaustion", -eased, job.reason)
        effects.remember(play, who, SLEEPLESS_HOURS, None)
        ailments.cure(play, who, ailments.graded(who, "passing"))
