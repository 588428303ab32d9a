"""Professional care, and what a medic can do in the field."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger import limits
from ledger.campaign import Campaign, Character, Condition
from ledger.dice.checks import Sum
from ledger.dice.rolling import ROLL_FIELDS
from ledger.engine import effects
from ledger.engine.decision import Rolled
from ledger.engine.fields import ConditionRef, Count, Name, Ref, Who, within
from ledger.engine.figures import CHOICE, CLAIM
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.metronis import ailments
from ledger.games.metronis.activity import Activity, Job, book, require_upright
from ledger.games.metronis.checks import LARGEST_DIE, PassOrFail, against, check
from ledger.games.metronis.clock import PHASE, WEEK
from ledger.games.metronis.figures import ANY, Span, usually
from ledger.games.metronis.memory import FAILED_FIRST_AID
from ledger.games.metronis.terms import Nursing, Operation, Treatment
from ledger.messages.parts import command, either, field
from ledger.text.names import counted, slug


class Care(NamedTuple):
    name: str
    cost: Span
    days: Span
    # The grades of condition that it removes, besides those of the lower tiers.
    removes: tuple[str, ...]


TIERS = {
    1: Care("basic", Span(250, 1_000), Span(1, 3), ("passing", "minor")),
    2: Care("standard", Span(1_000, 5_000), Span(3, 7), ("major", "severe", "chronic")),
    3: Care("advanced", Span(5_000, 25_000), Span(WEEK, 2 * WEEK), ("critical", "implant")),
}
# Permanent damage is only sometimes cured: by this tier, and when the GM names it.
PERMANENT_TIER = 3
# A thing with one of these words in its name is medical supplies, without the GM saying so.
MEDICAL = ("med", "meds", "medkit", "medkits", "medpack", "medical", "medicine", "surgical")

STABILISE_TD, SURGERY_TD, LONG_CARE_TD = 6, 8, 10


def tier_for(condition: Condition) -> int:
    """The lowest tier of care that removes a condition, or 0 if the rules name none."""
    if (grade := ailments.grade(condition)) == "permanent":
        return PERMANENT_TIER
    tier = next((tier for tier, care in TIERS.items() if grade in care.removes), 0)
    return tier or int(slug(condition.name) == "dying")


class GetCare(Activity):
    """Get professional care, which removes every condition that its tier covers.

    Tier 1 (250–1,000 credits, 1–3 days) covers minor injuries, Bleeding and mild poison.
    Tier 2 (1,000–5,000, 3–7 days) adds major injuries, severe poison and chronic conditions.
    Tier 3 (5,000–25,000, 7–14 days) adds critical injuries and implant complications, and
    permanent damage that is treated alone.
    """

    command = "do treat"
    positional = ("who",)
    example = "Ansa --tier 2 --cost 2500 --days 4"
    restful = True

    who: Who = Field(description="The patient.")
    tier: Annotated[int, within(1, 3), CHOICE] | None = Field(
        None, description="From 1 to 3. If left out, the lowest that covers the patient's needs."
    )
    only: ConditionRef | None = Field(None, description="Treat this one condition alone.")

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """The GM says whether care cures permanent damage, or what the rules do not name."""
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        condition = who.condition(self.only) if who and self.only else None
        if condition and (ailments.grade(condition) == "permanent" or not tier_for(condition)):
            claims.add("only")
        return claims

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        if self.only:
            needed = tier_for(effects.find_condition(play, who, self.only))
            play.require(
                needed <= (self.tier or needed),
                f"{self.only} needs care of tier {needed}.",
                f"give {field('tier', needed)}{either('', f' as {needed}')}",
                code="higher-tier-needed",
                tier=needed,
            )
        else:
            openly_first = sorted(_curable(who, len(TIERS)), key=play.is_secret)
            worst = max(openly_first, key=tier_for, default=None)
            needed = tier_for(worst) if worst else 0
            if needed > 1 and not self.tier:
                play.draw_on(worst)
        tier = self.tier or needed or 1
        care = TIERS[tier]
        if not self.only and not _curable(who, tier):
            play.warnings.append(f"{who} has no condition that tier {tier} removes.")
        job = self.book(play, who, f"{care.name.title()} care", care.cost, care.days)
        self.carry_out(play, job, Treatment(tier=tier))
        return f"{who} gets {care.name} care (tier {tier})" + f" for {self.only}" * bool(self.only)

    def finish(self, play: Play, job: Job) -> None:
        if not self.only:
            ailments.cure(play, job.who, _curable(job.who, job.terms(Treatment).tier))
        elif condition := job.who.condition(self.only):
            ailments.cure(play, job.who, [condition])


def _curable(who: Character, tier: int) -> list[Condition]:
    return [
        it
        for it in who.suffered()
        if 0 < tier_for(it) <= tier and ailments.grade(it) != "permanent"
    ]


class FieldMedicine(Rolled):
    alternatives = (ROLL_FIELDS, ("medic", "medicine"), ("medic", "die"))

    who: Who = Field(description="The patient.")
    medic: Who | None = Field(None, description="Who gives the care. If left out, the patient.")
    medicine: Annotated[Count, CLAIM] | None = Field(None, description="An NPC medic's Medicine.")
    die: Annotated[int, within(2, LARGEST_DIE), CLAIM] | None = Field(
        None, description="An NPC medic's Intellect die. If left out, 6."
    )

    @property
    def by_npc(self) -> bool:
        return self.medicine is not None or self.die is not None

    def carer(self, play: Play) -> Character:
        """The one who rolls. With an NPC medic, that is the patient's player."""
        return play.campaign.character(self.medic or self.who)

    def test(self, play: Play, td: int, botch: bool = False) -> Sum:
        if self.by_npc:
            return against(td, self.die or 6, {"Medicine": self.medicine or 0}, botch)
        medic = self.carer(play)
        require_upright(play, medic)
        play.require(
            "medicine" in medic.stats,
            f"{medic} does not have the Medicine skill.",
            f"name a {field('medic')} who does, give an NPC's {field('medicine')}",
            code="no-medicine-skill",
            who=medic.id,
        )
        return check(play, medic, "medicine", td, botch=botch)

    def by_whom(self, play: Play) -> str:
        return "an NPC" if self.by_npc else f"{self.carer(play)}"


class Supplied(FieldMedicine, Activity):
    """Field medicine that uses supplies up. The patient pays, and both spend the days."""

    restful = True

    supplies: Annotated[Name, Ref("holding", instead="medic")] | None = Field(
        None, description="A thing on the medic's sheet, one of which is used up."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims = super().claims(campaign, rules)
        if not any(word in MEDICAL for word in slug(self.supplies or "").split("-")):
            claims.add("supplies")
        return claims

    def prepare(self, play: Play, title: str, time: Span) -> Job:
        patient, medic = play.campaign.character(self.who), self.carer(play)
        if self.supplies:
            effects.take(play, medic, effects.find_holding(medic, self.supplies))
        else:
            play.note(
                f"It needs medical supplies; {field('supplies')} would take them off the sheet."
            )
        job = self.book(play, patient, title, ANY, time)
        if medic is not patient:
            days = time.low if self.days is None else self.days
            self.carry_out(play, book(play, medic, f"Giving {title.lower()}", 0, days))
        return job


class Stabilise(FieldMedicine, PassOrFail):
    """Stop Bleeding and save the Dying: Medicine at TD 6, once for each injury."""

    command = "do stabilise"
    positional = ("who",)
    example = "Ansa --medic Corvin"

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        urgent = [it for it in who.suffered() if slug(it.name) in ("bleeding", "dying")]
        for condition in urgent:
            play.draw_on(condition)
        play.require(
            urgent,
            f"{who} is neither Bleeding nor Dying.",
            f"record it with {command('condition add', {'who': who, 'name': 'NAME'})}",
            code="nothing-to-stabilise",
            who=who.id,
        )
        injuries = sorted(ailments.course(it).entry for it in urgent)
        play.require(
            not urgent or not set(injuries) <= set(FAILED_FIRST_AID.of(who) or ()),
            f"Stabilising {who} has failed once for this injury.",
            f"get care with {command('do treat', {'who': who})}",
            tells_of=[FAILED_FIRST_AID.memo(who)],
            code="first-aid-has-failed",
            who=who.id,
        )
        roll = play.roll(self.test(play, STABILISE_TD), self.carer(play))
        if roll.band == "success":
            ailments.cure(play, who, urgent)
        else:
            effects.remember(play, who, FAILED_FIRST_AID, injuries)
        return f"{who} gets first aid from {self.by_whom(play)}: {roll.label}"


class Surgery(Supplied):
    """Improvise surgery, with supplies and a clean place: Medicine at TD 8.

    Success restores 2d6 HP and removes a major injury, or else a minor one. A natural 1 does
    1d6 damage and makes things worse. Among the dice, those d6 follow the check's die.
    """

    command = "do surgery"
    positional = ("who",)
    example = "Ansa --medic Corvin --supplies Medkit"

    injury: ConditionRef | None = Field(None, description="The injury, if there are several.")
    result: Literal["success", "failure", "critical-failure"] | None = Field(
        None, description="The outcome alone, as the table read it."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        injuries = self._injury(who) if who else []
        if any(ailments.grade(it) not in ("major", "minor") for it in injuries):
            claims.add("injury")
        return claims

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        if self.injury:
            grade = ailments.grade(effects.find_condition(play, who, self.injury))
            play.require(
                grade not in ("critical", "permanent"),
                f"{self.injury} is beyond improvised surgery.",
                f"get care with {command('do treat', {'who': who})}",
                code="beyond-surgery",
                who=who.id,
                injury=self.injury,
            )
        else:
            play.require(
                self._injury(who),
                f"{who} has no major or minor injury to operate on.",
                f"record one with {command('do injure', {'who': who, 'injury': 'INJURY'})}, get "
                f"care with {command('do treat', {'who': who})}",
                code="nothing-to-operate-on",
                who=who.id,
            )
        test = self.test(play, SURGERY_TD, botch=True)
        job = self.prepare(play, "Surgery", ANY)
        roll, hp = play.roll(test, self.carer(play)), 0
        if roll.band == "success":
            hp = play.roll(Sum((6, 6)), who, "healing").total or 0
        elif roll.band == "critical-failure":
            hp = play.roll(Sum((6,)), who, "damage").total or 0
        self.carry_out(play, job, Operation(band=roll.band, hp=hp))
        return f"{who} is operated on by {self.by_whom(play)}: {roll.label}"

    def finish(self, play: Play, job: Job) -> None:
        who, terms = job.who, job.terms(Operation)
        injury = self._injury(who)
        if terms.band == "success":
            ailments.restore(play, who, "hp", terms.hp, job.reason)
            ailments.cure(play, who, injury)
        elif terms.band == "critical-failure":
            effects.change_stat(play, who, "hp", -min(terms.hp, who.stat("hp")), job.reason)
            ailments.worsen(play, who, injury, "botched surgery", job.role)

    def _injury(self, who: Character) -> list[Condition]:
        """The one that is operated on, if it is there."""
        if self.injury:
            return list(filter(None, [who.condition(self.injury)]))
        return (ailments.graded(who, "major") or ailments.graded(who, "minor"))[:1]


class LongCare(Supplied, PassOrFail):
    """Nurse a patient for some days: Medicine at TD 10, for 1d6 HP a day.

    Among the dice, a d6 for each day follows the check's die.
    """

    command = "do long-care"
    positional = ("who",)
    example = "Ansa --medic Corvin --days 3"

    def decide(self, play: Play) -> str:
        who, days = play.campaign.character(self.who), PHASE if self.days is None else self.days
        if not 1 <= days <= limits.DICE:
            raise BadInput(
                f"Care rolls a die for each day: from 1 to the limit of {limits.DICE}.",
                f"Give {field('days')} within that.",
                code="too-many-dice",
                days=days,
                most=limits.DICE,
            )
        test = self.test(play, LONG_CARE_TD)
        job = self.prepare(play, "Long-term care", usually(PHASE))
        roll = play.roll(test, self.carer(play))
        healing = play.roll(Sum((6,) * days), who, "healing") if roll.band == "success" else None
        self.carry_out(play, job, Nursing(hp=(healing.total or 0) if healing else 0))
        return f"{who} is nursed for {counted(days, 'day')} by {self.by_whom(play)}: {roll.label}"

    def finish(self, play: Play, job: Job) -> None:
        ailments.restore(play, job.who, "hp", job.terms(Nursing).hp, job.reason)
