"""The skill check, and its four results."""

from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import Field

from ledger import limits
from ledger.campaign import Campaign
from ledger.engine.fields import Rating, within
from ledger.engine.figures import CLAIM, FromSheet
from ledger.engine.free_ratings import is_rating
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.homebrew.language import Effect, Question, Result, Roll, TableAction

POOL = "1 + attribute + skill + bonus"
# A sheet has both under Ratings, unless `stat define --group` sorts them.
AN_ATTRIBUTE, A_SKILL = FromSheet(("Ratings", "Attributes")), FromSheet(("Ratings", "Skills"))
RATING_HELP = "A stat's name, or a number. If left out, 0."


class SkillCheck(TableAction):
    attribute: Annotated[Rating, AN_ATTRIBUTE] | None = Field(None, description=RATING_HELP)
    skill: Annotated[Rating, A_SKILL] | None = Field(None, description=RATING_HELP)
    bonus: Annotated[int, within(-limits.DICE, limits.DICE), CLAIM] = Field(
        0, description="Further dice, or with a minus sign fewer."
    )

    @property
    def roller(self) -> str:
        """Whose attribute and skill roll."""
        return self.who

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.roller)
        for name, stat in (("attribute", self.attribute), ("skill", self.skill)):
            if stat and who and not is_rating(campaign, rules, who, stat):
                claims.add(name)
        if self.skill and self.skill == self.attribute:
            claims.add("skill")
        if self.bonus < 0:
            claims.discard("bonus")
        return claims


def highest_of(dice: str = POOL) -> Roll:
    return Roll(read="highest", dice=dice, sides=6)


def results(
    critical: Sequence[Effect],
    great: Sequence[Effect],
    mixed: Sequence[Effect],
    fail: Sequence[Effect],
    on_a_fail: Question | None = None,
) -> dict[str, Result]:
    return {
        "critical": Result(critical=True, effects=[*critical]),
        "great": Result(least=6, effects=[*great]),
        "mixed": Result(least=4, most=5, effects=[*mixed]),
        "fail": Result(most=3, effects=[*fail], choice=on_a_fail),
    }


def ticks(tick: Callable[[int], Effect], *setback: Effect) -> dict[str, Result]:
    """Training and crafting tick by the same amounts. `setback` is what else a Fail does."""
    return results(critical=[tick(4)], great=[tick(3)], mixed=[tick(2)], fail=[tick(2), *setback])
