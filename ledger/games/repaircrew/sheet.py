"""What is on a character's sheet."""

from typing import Literal, get_args

from ledger.campaign import Character
from ledger.messages.parts import either

Attribute = Literal["dex", "str", "per", "kno", "mec", "tec", "for"]
ATTRIBUTES: tuple[str, ...] = get_args(Attribute)
MOST_DICE = 6
MOST_BONUS = 6

POOLS = {
    "resolve": "Resolve",
    "force-points": "Force Points",
    "knowledge-points": "Knowledge Points",
}
# Advancements that a Milestone has given and nobody has taken yet.
OWED = {"minor": "minor-advancements", "major": "major-advancements"}
NOT_SKILLS = {*ATTRIBUTES, *POOLS, *(f"max-{it}" for it in POOLS), *OWED.values(), "credits"}


def maximum(who: Character, pool: str) -> int:
    """0 if the sheet does not say."""
    kno = who.stat("kno") if pool == "knowledge-points" else 0
    return who.stat(f"max-{pool}") or (1 + kno if kno else 0)


def no_maximum(who: Character, pool: str) -> str:
    """The start of a sentence, for when `maximum` is 0."""
    stat = either(f"max-{pool}", f"Max {POOLS[pool]}")
    return f"{who} has no {'KNO or ' * (pool == 'knowledge-points')}{stat} on the sheet"


def skill_label(skill: str) -> str:
    return skill.replace("-", " ").title()


def pairing(attribute: str | None, skill: str | None) -> str:
    """As players write it: `TEC + Droids`."""
    return " + ".join(filter(None, [(attribute or "").upper(), skill_label(skill or "")]))
