"""Actions that are data: costs, requirements, a roll, its bands, their effects and choices.

The built-in games write them in Python, and homebrew in TOML, with the same fields:

    FORAGE = Action(
        help="Comb the marsh for herbs.",
        summary="{who} forages",
        options={"skill": Option(type="stat", help="The skill that helps.")},
        roll=Roll(read="highest", dice="1 + skill", sides=6),
        bands={
            "poor": Result(most=3, effects=[Thread(thread="{who} was followed")]),
            "rich": Result(least=4, effects=[Stat(stat="herbs", by=2)]),
        },
    )
    Forage = decision_for("forage", FORAGE)

What is particular to a game goes in either of two places. An effect may be any function of a
`Scene`. And `decision_for` takes a subclass of `TableAction`, with fields and steps of its own.
"""

from ledger.homebrew.language.belongings import Condition, Cure, Give, Take
from ledger.homebrew.language.choices import Consequence, Pick, Question
from ledger.homebrew.language.interpreter import TableAction, decision_for
from ledger.homebrew.language.model import Action, Option
from ledger.homebrew.language.random_tables import RandomTable
from ledger.homebrew.language.requirements import Need
from ledger.homebrew.language.rolls import Result, Roll
from ledger.homebrew.language.scene import Scene
from ledger.homebrew.language.steps import (
    Budget,
    Clock,
    Draw,
    Effect,
    Say,
    Standing,
    Stat,
    Thread,
)

__all__ = [
    "Action",
    "Budget",
    "Clock",
    "Condition",
    "Consequence",
    "Cure",
    "Draw",
    "Effect",
    "Give",
    "Need",
    "Option",
    "Pick",
    "Question",
    "RandomTable",
    "Result",
    "Roll",
    "Say",
    "Scene",
    "Standing",
    "Stat",
    "TableAction",
    "Take",
    "Thread",
    "decision_for",
]
