"""The skill check, and its four results."""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from ledger import limits
from ledger.actions import Effect, Question, Result, Roll, TableAction
from ledger.rules.fields import Rating, within

POOL = "1 + attribute + skill + bonus"


class SkillCheck(TableAction):
    gm_fields: ClassVar[tuple[str, ...]] = ("bonus",)

    attribute: Rating | None = Field(None, description="A stat's name, or a number. [default: 0]")
    skill: Rating | None = Field(None, description="A stat's name, or a number. [default: 0]")
    bonus: Annotated[int, within(-limits.DICE, limits.DICE)] = Field(
        0, description="Further dice, or with a minus sign fewer."
    )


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
