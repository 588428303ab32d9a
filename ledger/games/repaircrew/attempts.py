"""An attribute check: the attribute's d6s plus a skill, rolled by a character or a hireling."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger import limits
from ledger.campaign import Campaign, Character, Holding
from ledger.dice.checks import Band, Sum
from ledger.engine.decision import Rolled
from ledger.engine.fields import Key, Name, Positive, Ref, Who
from ledger.engine.figures import CHOICE, GMS
from ledger.engine.free_ratings import is_rating
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, Resolver
from ledger.errors import BadInput, Refused
from ledger.events import RollMade
from ledger.games.repaircrew import staff
from ledger.games.repaircrew.sheet import (
    MOST_BONUS,
    NOT_SKILLS,
    Attribute,
    pairing,
    skill_label,
)
from ledger.messages.parts import command, field
from ledger.text.names import match_word, one_slip_apart, slug


@dataclass(frozen=True)
class AttributeCheck(Sum):
    # What the ledger would have to be told before it could roll.
    missing: str = ""

    @property
    def lacks_dice(self) -> str:
        return self.missing

    def describe(self) -> str:
        return super().describe() if self.dice else "an attribute check"


class Checker(NamedTuple):
    """Whoever makes a check, and with what."""

    # As the subject of the entry's sentence: `Kessa`, or `Expert, for Kessa,`.
    name: str
    attribute: str | None
    dice: int
    skill: str | None
    bonus: int
    terms: staff.Engagement | None = None

    @property
    def pair(self) -> str:
        said = pairing(self.attribute, self.skill)
        return f" ({said})" if said else ""

    def check(self, bands: tuple[Band, ...], missing: str = "") -> AttributeCheck:
        if not self.dice and self.attribute:
            missing += f" The sheet has no dice in {self.attribute.upper()}."
        elif not self.dice:
            missing += f" With {field('attribute')}, the ledger builds the pool."
        bonuses = {skill_label(self.skill or "skill"): self.bonus}
        return AttributeCheck(limits.pool(self.dice, 6), bands, bonuses, missing=missing.strip())


class AttributeRoll(Rolled):
    who: Who = Field(description="The character.")
    attribute: Attribute | None = Field(None, description="The attribute that rolls.")
    skill: Key | None = Field(None, description="The skill that is added.")
    npc: Annotated[bool, CHOICE] = Field(False, description="The character's hireling rolls.")
    hireling: Annotated[Name, Ref("holding", only=staff.KIND)] | None = Field(
        None, description="Which hireling, if not the best for the job."
    )

    @classmethod
    def resolved(cls, fields: dict[str, object], resolver: Resolver) -> dict[str, object]:
        """A skill that is on no sheet is an untrained one, unless it looks like a slip."""
        typed, campaign = slug(str(fields.get("skill") or "")), resolver.then
        who = campaign.characters.get(str(fields.get("who", "")))
        if not typed or who is None:
            return fields
        own = {
            *who.stats,
            *(it for _, terms in staff.on_staff(campaign, who) for it in terms.skills),
        }
        known = sorted({*own, *resolver.rules.known_stats} - NOT_SKILLS)
        if typed in NOT_SKILLS or typed.isdecimal():
            raise BadField("skill", f"{typed} is not a skill.", "Name one, such as droids.")
        if typed in known:
            return fields
        begun = [it for it in known if it.startswith(typed)]
        if begun or any(one_slip_apart(typed, it) for it in known):
            likely = [it for it in begun if it in own] or known
            return {**fields, "skill": match_word(typed, likely, "skill")}
        return fields

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        if self.skill and not (who and is_rating(campaign, rules, who, self.skill)):
            claims.add("skill")
        return claims

    def checker(
        self,
        play: Play,
        usual: tuple[str | None, str | None] = (None, None),
        project_check: bool = False,
    ) -> Checker:
        """`usual` is the attribute and the skill to use where the command names none."""
        who, skill = play.campaign.character(self.who), self.skill or usual[1]
        attribute, bonus = self.attribute or usual[0], who.stat(skill or "")
        if self.npc or self.hireling:
            return self._stand_in(play, who, attribute, skill, project_check)
        if skill and skill not in who.stats:
            play.note(f"{who} has no {skill_label(skill)} on the sheet, so it adds nothing.")
        play.require(
            bonus <= MOST_BONUS,
            f"{who}'s {skill_label(skill or '')} is {bonus:+}, and skills stop at +{MOST_BONUS}.",
            code="skill-too-high",
            who=who.id,
            stat=skill,
            bonus=bonus,
        )
        return Checker(f"{who}", attribute, who.stat(attribute or ""), skill, bonus)

    def _stand_in(
        self,
        play: Play,
        who: Character,
        attribute: str | None,
        skill: str | None,
        project_check: bool,
    ) -> Checker:
        def bar(pair: tuple[Holding, staff.Engagement]) -> str:
            return staff.bar_to_a_project_check(play, *pair) if project_check else ""

        def fitness(pair: tuple[Holding, staff.Engagement]) -> tuple[bool, bool, bool, int]:
            after = staff.put_to(*pair, attribute, skill)
            suits = not attribute or after.attribute == attribute
            barred = staff.unavailable(play, after.skills.keys() - pair[1].skills.keys())
            # Twice the mean roll, to stay in whole numbers.
            return not bar(pair), suits, not barred, 7 * after.dice + 2 * after.bonus(skill)

        on_staff = staff.on_staff(play.campaign, who)
        hired = [it for it in on_staff if self.hireling in (None, it[0].name)]
        if not hired:
            raise Refused(
                f"{who} has hired nobody for this.",
                f"Hire with {command('do hire', {'who': who}, grade='GRADE')}.",
                code="no-hireling",
                who=who.id,
            )
        hireling, terms = chosen = max(hired, key=fitness)
        play.draw_on(hireling)
        play.draw_on(terms.shown.memo(play.settings))
        play.require(
            not bar(chosen),
            bar(chosen),
            f"hire again with {command('do hire', {'who': who}, grade='GRADE')}",
            tells_of=[terms.used_in.memo(play.settings)],
            code="hireling-not-engaged",
            who=who.id,
            entry=terms.used_in.of(play.settings) if terms.stay == "plain" else None,
        )
        play.require(
            fitness(chosen)[1],
            f"{hireling.name} was hired with {terms.attribute.upper()}, "
            f"not {(attribute or '').upper()}.",
            f"give {field('attribute', terms.attribute)} if that suits the job",
            code="hireling-attribute",
            attribute=terms.attribute,
        )
        terms = staff.put_to(hireling, terms, attribute, skill)
        staff.fix(play, *chosen, terms)
        skill = skill or max(terms.skills, key=terms.bonus, default=None)
        if not terms.bonus(skill):
            play.note(f"{hireling.name} has no {skill_label(skill or '')}, so it adds nothing.")
        name, attribute = f"{hireling.name}, for {who},", attribute or terms.attribute
        return Checker(name, attribute, terms.dice, skill, terms.bonus(skill), terms)


class AgainstDifficulty(AttributeRoll):
    """The rules give these checks no difficulty, so the GM supplies it or the result."""

    difficulty: Annotated[Positive, GMS] | None = Field(
        None, description="The total that succeeds. Without it, give the result."
    )
    result: Literal["success", "failure"] | None = Field(
        None, description="The outcome, as the table read it."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        return super().claims(campaign, rules) | {"difficulty"}

    def attempt(self, play: Play, checker: Checker) -> RollMade:
        if self.total is not None and self.difficulty is None:
            raise BadInput(
                "A total says nothing alone.",
                f"Add {field('difficulty', 'N')}, or give {field('result')}.",
                code="difficulty-needed",
            )
        bands = (Band("failure", "Failure"), Band("success", "Success", self.difficulty or 1))
        missing = (
            "" if self.difficulty else f"With {field('difficulty')}, the ledger can judge a roll."
        )
        if self.difficulty:
            play.note(f"The difficulty is {self.difficulty:,}.")
        return play.roll(checker.check(bands, missing), play.campaign.character(self.who))
