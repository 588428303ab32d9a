"""Whether two names are the singular and the plural of one thing."""

import re
from functools import lru_cache

from ledger.text.names import fold

# The word that takes the ending: the last before any "of", comma, bracket or bonus.
_HEAD = re.compile(r"(.*?)([a-z]{2,})((?: of .*|,.*| ?\(.*| [+-]\d.*)?)")
_IRREGULAR = {"die": "dice", "foot": "feet", "goose": "geese", "ox": "oxen", "tooth": "teeth"}
# A pair, a set, or another thing altogether: a Glass is not one of the Glasses.
_THINGS_OF_THEIR_OWN = frozenset(
    """arms ashes bellows boots bracers braces cards chaps clothes drawers gauntlets glasses gloves
    goggles goods greaves greens irons leathers manacles mittens orders papers pipes quarters
    remains salts sandals scales shackles shades shears shoes shorts slippers spectacles spirits
    tights tongs trunks woods""".split()  # noqa: SIM905
)


@lru_cache(maxsize=4096)
def plurals(name: str) -> frozenset[str]:
    """Folded. Where English has two ways, as with staffs and staves, it gives both."""
    if not (found := _HEAD.fullmatch(fold(name))):
        return frozenset()
    before, word, after = found.groups()
    return frozenset(before + it + after for it in _endings(word) - _THINGS_OF_THEIR_OWN)


def _endings(word: str) -> set[str]:
    if word in _IRREGULAR:
        return {_IRREGULAR[word]}
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return {f"{word}es"}
    if word.endswith("y") and word[-2] not in "aeiou":
        return {f"{word[:-1]}ies"}
    if word.endswith("o"):
        return {f"{word}s", f"{word}es"}
    return {f"{word}s", re.sub(r"(ff?|fe)$", "ves", word)} - {word}


def same_thing(one: str, other: str) -> bool:
    return fold(one) == fold(other) or fold(one) in plurals(other) or fold(other) in plurals(one)
