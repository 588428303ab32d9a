"""Whose figure each field of a decision is. It is said once, in the field's annotation:

    days: Annotated[Positive, CHOICE] | None
    skill: Annotated[Rating, FromSheet(among=("Skills",))] | None

With no mark, a number, an amount or a flag is a claim, so a new field is safe.
"""

from dataclasses import dataclass
from typing import Literal

Whose = Literal["choice", "sheet", "claim", "gm"]


@dataclass(frozen=True)
class Figure:
    whose: Whose
    # Whether to leave it out is a claim too, as its default is not the book's ordinary case.
    even_left_out: bool = False


@dataclass(frozen=True)
class FromSheet:
    """A rating, whose number the ledger reads. A number, or any other stat, is a claim."""

    # The stats and the groups that the action allows. Empty for all that the game rolls.
    among: tuple[str, ...] = ()
    # The one that a form starts on. Empty for the character's best.
    usual: str = ""


@dataclass(frozen=True)
class OnlyNamed:
    """Marks a character who takes no part in an action, and so may be dead, retired or away."""


# A player gives it freely: it costs them what the book says, or can only harm them.
CHOICE = Figure("choice")
# A player proposes it, and the write waits for the GM.
CLAIM = Figure("claim")
CLAIM_EVEN_LEFT_OUT = Figure("claim", even_left_out=True)
# A player never gives it.
GMS = Figure("gm")
ONLY_NAMED = OnlyNamed()
