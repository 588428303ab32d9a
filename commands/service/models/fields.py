"""What a front end makes its commands and forms from."""

from ledger.dice.rolling import ROLL_FIELDS, RollNeeded
from ledger.engine.decision import ACTION, Decision, specs
from ledger.engine.fields import EVERYONE, FieldSpec, split_list, takes_the_rest
from ledger.engine.resolve import BadField, validated
from ledger.engine.traits import Trait
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.rulebook.rulebook import Rulebook
from ledger.rulebook.setup import Homebrew

__all__ = [
    "ACTION",
    "EVERYONE",
    "ROLL_FIELDS",
    "BadField",
    "Decision",
    "FieldSpec",
    "Homebrew",
    "Ledger",
    "RollNeeded",
    "Rulebook",
    "Stamp",
    "Trait",
    "specs",
    "split_list",
    "takes_the_rest",
    "validated",
]
