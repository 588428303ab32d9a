"""A cell that lists what a character has: `rope, 2 potions`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ledger.campaign import Character
from ledger.imports import cells, figures
from ledger.imports.batch import Batch, mark_of
from ledger.imports.people import People
from ledger.imports.problems import Spot
from ledger.text.amounts import read_number
from ledger.text.cleaning import clean_name, clean_text
from ledger.text.names import fold

# A comma within brackets, or within a number, parts nothing.
_ITEM = re.compile(r"(?:\([^()\n]*\)|(?<=\d),(?=\d{3}\b)|[^,;\n•])+")
_NUMBER = r"(?P<number>\d{1,3}(?:,\d{3})+|\d+)"
_COUNTED = [
    re.compile(rf"{_NUMBER}(?: ?[x×] | ?×| )(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)(?: x| ?×) ?{_NUMBER}", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) ?\([x×]?{_NUMBER}[x×]?\)", re.IGNORECASE),
]
_SIZES = {*figures.MEASURES, "m", "meter", "metre", "inch", "oz", "mm"}


class Listed(NamedTuple):
    name: str
    quantity: int
    spot: Spot


def read_things(text: str, spot: Spot) -> list[Listed]:
    """Raises ValueError, with the cause."""
    clean_text(text)
    items = (
        " ".join(it.split()).removeprefix("- ").removeprefix("and ") for it in _ITEM.findall(text)
    )
    return [_counted(clean_name(it), spot) for it in items if not cells.is_blank(it)]


def _counted(item: str, spot: Spot) -> Listed:
    for at, found in enumerate(form.fullmatch(item) for form in _COUNTED):
        # `50 ft rope` is one rope.
        if found and (at or _stem(found["name"].split()[0].rstrip(".'")) not in _SIZES):
            return Listed(found["name"].strip(), read_number(found["number"]), spot)
    return Listed(item, 1, spot)


def _stem(name: str) -> str:
    """The same for `potion` and `potions`, or `torch` and `torches`."""
    return re.sub(r"(?<=\w\w)(ies|es|s|e|y)\b", "", fold(name))


class Things:
    """Each mark ends in the count that the file gave. A count that the file still gives is left
    alone, however many have been used or found since."""

    def __init__(self, batch: Batch, people: People) -> None:
        self._batch, self._people = batch, people
        self._last: dict[str, int] = {}
        for earlier in batch.earlier:
            thing, times, count = earlier.source.mark.partition("×")
            if times and not earlier.voided:
                self._last[thing] = int(count)

    def bring(self, who: Character, things: Iterable[Listed]) -> None:
        together: dict[str, Listed] = {}
        for it in things:
            twin = together.get(stem := _stem(it.name))
            together[stem] = twin._replace(quantity=twin.quantity + it.quantity) if twin else it
        held = {_stem(it.name): it for it in who.holdings.values()} if together else {}
        for stem, (name, count, spot) in together.items():
            thing, holding = mark_of("thing", who.id, stem), held.get(stem)
            before = self._last.get(thing)
            has, mark = holding.quantity if holding else 0, f"{thing}×{count}"
            if count == before or not (count or has):
                continue
            if has not in (count, before or 0):
                self._batch.warnings.append(
                    f"{who.name} has {has:,} of {name}, and the file says {count:,} ({spot}). "
                    "It stays as it is; `give` or `take` changes it."
                )
            elif has == count:
                # Without an entry, the next import would replace what has been used by then.
                note = f"{spot.column}: {name}" + f" ×{count:,}" * (count > 1)
                self._people.do(spot, "note", {"who": who.name, "text": note}, mark)
            else:
                fields = {"who": [who.name], "thing": name, "count": abs(count - has)}
                fields |= {"thing": holding.name, "kind": holding.kind} if holding else {}
                self._people.do(spot, "give" if count > has else "take", fields, mark)
