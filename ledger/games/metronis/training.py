"""Skills, techniques and trait dice."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ledger.campaign import Campaign, Character
from ledger.decisions.sheets import check_stat_names
from ledger.engine import effects
from ledger.engine.fields import EVERYONE, Count, Crew, Key, Name, Phrase, Positive, Rating, Who
from ledger.engine.figures import CHOICE, CLAIM, CLAIM_EVEN_LEFT_OUT, FromSheet
from ledger.engine.free_ratings import is_rating
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.resolve import Resolver
from ledger.errors import BadInput
from ledger.games.metronis import lessons, tariffs
from ledger.games.metronis.activity import (
    SKILL_HELP,
    Activity,
    Job,
    Tested,
    crew_does,
    given_in_underway,
    underway,
)
from ledger.games.metronis.clock import cycle_days
from ledger.games.metronis.figures import ANY, Span, earn, exactly
from ledger.games.metronis.memory import OTHER_JOB, TRAIT_STEP_TAKEN
from ledger.games.metronis.stats import INTELLECT_SKILLS, NOT_SKILLS, SKILLS, Trait
from ledger.games.metronis.tariffs import BEST_SKILL, GROUP, Tariff, quote
from ledger.games.metronis.terms import Lesson
from ledger.messages.parts import command, either
from ledger.text.names import fold, slug


def check_skills(play: Play, skills: list[str]) -> None:
    for skill in skills:
        if skill in NOT_SKILLS or skill.lstrip("-").isdecimal():
            raise BadInput(
                f"{play.rules.stat(skill).label} is not a skill.",
                f"A trait's die is raised by {command('do train-trait')}, and anything else by "
                f"{command('adjust')}.",
                code="not-a-skill",
                stat=skill,
            )
    check_stat_names(play, skills)


def raise_skill(play: Play, job: Job, skill: str, by: int) -> None:
    earn(play, job.who, by, job.reason, skill)


class TrainSkill(Activity):
    """Raise a skill by one, alone or as a group.

    To +1 is 10,000 credits and 7 days; to +2, 30,000 and 14; to +3, 60,000 and 30. With no
    teacher it takes twice as long. An exceptional one costs half as much again, and saves a
    quarter of the time. In a group of three or more, each pays a fifth less.
    An Intellect skill that is not on the sheet is new, and is learnt at a flat price and time.
    """

    command = "do train-skill"
    positional = ("who", "skill")
    example = "Ansa piloting --teacher exceptional --group 3"
    is_training = True

    who: Crew = Field(description="Who trains.")
    skill: Key = Field(description="The skill.")
    teacher: Literal["standard", "none", "exceptional"] = Field(
        "standard", description="Who teaches."
    )
    group: Annotated[Positive, CLAIM] | None = Field(
        None, description="The size of the class, NPCs included. If left out, those named."
    )

    @classmethod
    def suggestions(cls, campaign: Campaign, who: Character) -> list[dict[str, str]]:
        return [{"skill": it} for it in sorted(SKILLS, key=lambda it: it not in who.stats)]

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        """Expands `pilot` to `piloting` if a student has that skill. Other names are new skills."""
        typed, who = slug(str(fields.get("skill", ""))), fields.get("who", ())
        crew = resolver.then.crew() if EVERYONE in who else map(resolver.then.character, who)
        theirs = {stat for it in crew for stat in it.stats} - NOT_SKILLS
        begun = [skill for skill in theirs if skill.startswith(typed)]
        known = typed in SKILLS or typed in NOT_SKILLS
        if typed and len(begun) == 1 and not known and not resolver.exact:
            return {**fields, "skill": begun[0]}
        return fields

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims = super().claims(campaign, rules)
        if self.teacher == "exceptional":
            claims.add("teacher")
        students = [it for it in campaign.roster() if {EVERYONE, it.id} & set(self.who)]
        if self.skill not in SKILLS and not all(
            self.skill in it.stats and is_rating(campaign, rules, it, self.skill) for it in students
        ):
            claims.add("skill")
        return claims

    def decide(self, play: Play) -> str:
        check_skills(play, [self.skill])
        crew, label = play.crew(self.who), play.rules.stat(self.skill).label
        size = max(self.group or 0, sum(not play.would_hide(it) for it in crew))
        bonus = crew[0].quote(self.skill, f"{crew[0].stat(self.skill) + 1:+}")
        goal = f" to {bonus}" if self.who == (crew[0].id,) else ""
        for who in crew:
            with play.aside(who):
                self._train(play, who, label, size)
        how = {"none": ["self-taught"], "exceptional": ["under an exceptional teacher"]}
        ways = [*how.get(self.teacher, []), *([f"in a group of {size:,}"] if size >= GROUP else [])]
        return ", ".join([f"{crew_does(play, self.who, 'trains', 'train')} {label}{goal}", *ways])

    def _train(self, play: Play, who: Character, label: str, size: int) -> None:
        pending = underway(play.campaign, who, self.command)
        play.require(
            self.skill not in given_in_underway(play.campaign, who, self.command, "skill"),
            f"{who} has not finished the last step of {label}.",
            f"go on with {command('do resume', {'who': who})}",
            tells_of=pending,
            code="already-in-training",
            who=who.id,
            skill=self.skill,
        )
        if self.teacher != "none":
            lessons.require_teacher(play, who, self.skill)
        if lessons.is_new(who, self.skill):
            lessons.require_room_for(play, who, self.skill)
            play.note(f"{label} is a new Intellect skill for {who}, at a flat price and time.")
            cost, time = map(exactly, quote(play.campaign, tariffs.NEW_SKILL))
            job = self.book(play, who, f"Learning {label}", cost, time)
            self.carry_out(play, job, Lesson(new=True))
        else:
            self._step(play, who, label, size)

    def _step(self, play: Play, who: Character, label: str, size: int) -> None:
        goal = who.stat(self.skill) + 1
        play.require(
            goal <= BEST_SKILL,
            f"{who}'s {label} is {goal - 1:+}, and training stops at {BEST_SKILL:+}.",
            code="skill-at-most",
            who=who.id,
            stat=self.skill,
            most=BEST_SKILL,
        )
        play.require(
            goal < BEST_SKILL or self.teacher != "none",
            f"{label} {goal:+} cannot be self-taught.",
            "find a teacher",
            code="teacher-needed",
            field="teacher",
            stat=self.skill,
        )
        step = tariffs.SKILL_STEPS[min(max(goal, 1), BEST_SKILL)]
        group = Tariff(tariffs.GROUP_COST if size >= GROUP else 100, 100)
        cost, days = quote(play.campaign, step, tariffs.TEACHERS[self.teacher], group)
        if (cost, days) != step:
            play.note(
                f"The step to {goal:+} is {step.cost:,} credits and {step.days} days; "
                f"this way, {cost:,} and {days}."
            )
        figure = exactly if goal <= BEST_SKILL else Span
        job = self.book(play, who, f"{label} {goal:+}", figure(cost), figure(days))
        self.carry_out(play, job)

    def finish(self, play: Play, job: Job) -> None:
        raise_skill(play, job, self.skill, 1)
        if job.terms(Lesson).new:
            lessons.count_new_skill(play, job.who)


class FindTeacher(Tested):
    """Look for an instructor or a place to train: Investigation at TD 8.

    After a failure, that skill can only be self-taught until a search succeeds.
    """

    command = "do find-teacher"
    positional = ("who", "subject")
    example = "Ansa piloting"

    who: Who = Field(description="The character.")
    subject: Phrase = Field(description="What is to be taught.")
    skill: Annotated[Rating, FromSheet(("investigation",), "investigation")] | None = Field(
        None, description=SKILL_HELP
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """A search takes no days, so after a failure it is the GM who allows another."""
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        if who and lessons.failed_searches(who, self.subject):
            claims.add("subject")
        return claims

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        test = self.test(play, who, "investigation", exactly(tariffs.TEACHER_TD))
        outcome = self.attempt(play, self.book(play, who, "Search for a teacher"), test)
        return f"{who} looks for a teacher of {self.subject}: {outcome}"

    def finish(self, play: Play, job: Job) -> None:
        lessons.record_search(play, job.who, self.subject, job.passed)


class LearnSkill(Activity):
    """Learn one new Intellect skill, at +1: 20,000 credits and 14 days, once for each character.

    It needs a teacher or study materials.
    """

    command = "do learn-skill"
    positional = ("who", "skill")
    example = "Ansa cryptography"
    adds_a_skill = True
    is_training = True

    who: Who = Field(description="The character.")
    skill: Key = Field(description=f"One of: {', '.join(INTELLECT_SKILLS)}.")

    @classmethod
    def suggestions(cls, campaign: Campaign, who: Character) -> list[dict[str, str]]:
        return [{"skill": it} for it in INTELLECT_SKILLS]

    def decide(self, play: Play) -> str:
        who, label = play.campaign.character(self.who), play.rules.stat(self.skill).label
        check_skills(play, [self.skill])
        play.require(
            self.skill in INTELLECT_SKILLS,
            f"{label} is not an Intellect skill.",
            f"choose from {', '.join(INTELLECT_SKILLS)}",
            code="not-an-intellect-skill",
            field="skill",
            choices=list(INTELLECT_SKILLS),
        )
        play.require(
            who.stat(self.skill) < 1,
            f"{who} already has {label}.",
            f"raise it with {command('do train-skill', {'who': who, 'skill': self.skill})}",
            code="already-has-skill",
            who=who.id,
            stat=self.skill,
        )
        lessons.require_room_for(play, who, self.skill)
        cost, days = map(exactly, quote(play.campaign, tariffs.NEW_SKILL))
        self.carry_out(play, self.book(play, who, f"Learning {label}", cost, days))
        return f"{who} learns {label}"

    def finish(self, play: Play, job: Job) -> None:
        raise_skill(play, job, self.skill, max(1 - job.who.stat(self.skill), 0))
        lessons.count_new_skill(play, job.who)


class LearnTechnique(Activity):
    """Learn a technique from a trainer or a manual.

    It costs 5,000 credits for each Technique Point, and takes a cycle for each of its levels.
    From level 5 a character may learn from one other job, at twice the credits or points, if
    one of its people teaches it or the story explains it.
    """

    command = "do learn-technique"
    positional = ("who", "technique")
    example = 'Ansa "Slingshot Burn" --points 2 --level 1'
    is_training = True

    who: Who = Field(description="The character.")
    technique: Name = Field(description="The technique's name.")
    points: Annotated[Positive, CLAIM_EVEN_LEFT_OUT] = Field(
        1, description="What it is worth in Technique Points."
    )
    level: Annotated[Positive, CLAIM] = Field(1, description="The technique's own level.")
    min_level: Annotated[Count, CHOICE] = Field(
        0, description="The character level that it calls for."
    )
    other_job: Annotated[Name, CLAIM] | None = Field(
        None, description="Its job, if that is not the character's."
    )
    level_up: Annotated[bool, CHOICE] = Field(
        False, description="Pay in Technique Points, and take no time."
    )

    def decide(self, play: Play) -> str:
        who, level = play.campaign.character(self.who), self.min_level
        if self.other_job:
            level = max(level, tariffs.OTHER_JOB_LEVEL)
            pending = underway(play.campaign, who, self.command)
            jobs = given_in_underway(play.campaign, who, self.command, "other_job")
            play.require(
                all(fold(it) == fold(self.other_job) for it in [OTHER_JOB.of(who), *jobs] if it),
                f"{who} already learns from another job, and only one is allowed.",
                tells_of=[OTHER_JOB.memo(who), *pending],
                code="one-other-job",
                who=who.id,
            )
        play.require(
            who.stat("level") >= level,
            f"{self.technique} calls for level {level}, and {who} is level {who.stat('level')}.",
            code="level-too-low",
            who=who.id,
            needs=level,
            has=who.stat("level"),
        )
        known = who.holding(self.technique, "technique")
        play.require(
            not known,
            f"{who} already knows {self.technique}.",
            tells_of=[known],
            code="already-knows-technique",
            who=who.id,
            technique=self.technique,
        )
        points = self.points * (tariffs.OTHER_JOB_MULTIPLE if self.other_job else 1)
        listed = Tariff(tariffs.CREDITS_A_POINT * points, self.level * cycle_days(play.campaign))
        cost, time = map(exactly, quote(play.campaign, listed))
        if self.level_up:
            effects.pay(play, who, "technique-points", points, self.technique)
            cost = time = ANY
        self.carry_out(play, self.book(play, who, f"Learning {self.technique}", cost, time))
        return f"{who} learns the technique {self.technique}"

    def finish(self, play: Play, job: Job) -> None:
        note = ", ".join(filter(None, [f"level {self.level}", self.other_job]))
        effects.give(play, job.who, self.technique, "technique", note=note)
        if self.other_job and not OTHER_JOB.of(job.who):
            effects.remember(play, job.who, OTHER_JOB, self.other_job)


class TrainTrait(Activity):
    """Raise a trait's die by one size, once for each character.

    From d4 it is 20,000 credits and 60 days; from d6, 40,000 and 90; from d8, 80,000 and 120.
    Time away from downtime, or a pause, loses all progress.
    """

    command = "do train-trait"
    positional = ("who", "trait")
    example = "Ansa wisdom"
    is_training = True
    unbroken = True

    who: Who = Field(description="The character.")
    trait: Trait = Field(description="The trait.")

    def decide(self, play: Play) -> str:
        who, label = play.campaign.character(self.who), self.trait.title()
        if not (die := who.stat(self.trait)):
            raise BadInput(
                f"{who} has no {label} die on the sheet.",
                f"Enter it first, {either('as in', 'with')} "
                f"{command('set', {'who': who, 'stats': {self.trait: 'd6'}})}.",
                code="no-trait-die",
                who=who.id,
                stat=self.trait,
            )
        play.require(
            die in tariffs.TRAIT_STEPS,
            f"{who}'s {label} is a d{die}. Training raises a d4, d6 or d8.",
            code="trait-not-trainable",
            who=who.id,
            stat=self.trait,
            die=die,
        )
        play.require(
            not TRAIT_STEP_TAKEN.of(who) and not underway(play.campaign, who, self.command),
            f"{who} has already taken up the one step of a trait that is allowed.",
            tells_of=[TRAIT_STEP_TAKEN.memo(who), *underway(play.campaign, who, self.command)],
            code="trait-step-taken",
            who=who.id,
        )
        row = min(tariffs.TRAIT_STEPS, key=lambda sides: abs(sides - die))
        play.note(f"This needs {tariffs.TRAIT_NEEDS[row]}, {tariffs.TRAIT_PLACES[self.trait]}.")
        cost, days = map(exactly, quote(play.campaign, tariffs.TRAIT_STEPS[row]))
        self.carry_out(play, self.book(play, who, f"{label} d{die + 2}", cost, days))
        was, becomes = (who.quote(self.trait, f"d{sides}") for sides in (die, die + 2))
        return f"{who} trains {label} from {was} to {becomes}"

    def finish(self, play: Play, job: Job) -> None:
        earn(play, job.who, 2, job.reason, self.trait)
        effects.remember(play, job.who, TRAIT_STEP_TAKEN, True)
