"""Whether bands and rows give every total exactly one outcome.

This reads the file as it was parsed, so that a slip elsewhere in an action does not hide a gap.
"""

from collections.abc import Iterator, Mapping
from math import inf
from typing import Any, NamedTuple

from pydantic import ValidationError

from ledger.homebrew.files.problems import FileProblem, Path
from ledger.homebrew.files.templates import section
from ledger.homebrew.language import Roll
from ledger.text.syntax import addends, parse


class TotalsSpan(NamedTuple):
    least: float
    most: float
    name: str
    path: Path

    def __str__(self) -> str:
        return f"{self.name} ({_totals(self.least, self.most)})"


def of_action(path: Path, action: Any) -> Iterator[FileProblem]:
    if not isinstance(action, dict):
        return
    bands, at = section(action, "bands"), (*path, "bands")
    if "roll" in action and action.get("bands", {}) == {}:
        yield FileProblem(at, "an action with a roll needs bands, to say what comes of it")
    if bands and "roll" not in action:
        yield FileProblem((*path, "roll"), "an action with bands needs a roll")
    if "roll" in action and "choice" in action:
        yield FileProblem((*path, "choice"), "with a roll, a choice belongs in a band")
    critical = [key for key, it in bands.items() if isinstance(it, dict) and it.get("critical")]
    for key in critical:
        if section(action, "roll").get("read", "sum") in ("sum", "hits"):
            yield FileProblem((*at, key, "critical"), 'it is for read = "highest"')
        elif key != critical[0] or len(bands) == 1 or bands[key].keys() & {"least", "most"}:
            yield FileProblem(
                (*at, key), "one band among others may be critical, and it has no least or most"
            )
    ranged = {(*at, key): it for key, it in bands.items() if key not in critical}
    if any(isinstance(section(bands, key).get("least"), str) for key in bands):
        ends = [key for key in bands if key not in critical and "least" not in section(bands, key)]
        ladder = [key for key in bands if key not in critical]
        if len(ends) != 1 or ends[0] not in (ladder[0], ladder[-1]):
            yield FileProblem(at, "write them in order, and give each but the worst a least")
    yield from _coverage(at, ranged, _reach(action.get("roll")), "band")


def of_table(path: Path, table: Any) -> Iterator[FileProblem]:
    if not isinstance(table, dict) or not isinstance(table.get("rows"), list):
        return
    at = (*path, "rows")
    rows = {(*at, n): it if isinstance(it, dict) else {} for n, it in enumerate(table["rows"])}
    dice, sides = table.get("dice", 1), table.get("sides")
    if type(dice) is int and type(sides) is int and dice > 0 and sides > 0:
        yield from _coverage(at, rows, (dice, dice * sides), "row")
    elif sides is None and (
        "dice" in table or any({"least", "most"} & {*it} for it in rows.values())
    ):
        yield FileProblem((*path, "sides"), "it is missing, and goes with dice, least and most")


def _reach(raw: Any) -> tuple[float, float] | None:
    """The lowest and highest totals. A stat can be anything, so it leaves an end open."""
    try:
        roll = Roll.model_validate(raw)
    except ValidationError:
        return None
    dice, bonus, edge = map(_constant, (roll.dice, roll.bonus, roll.edge))
    if (
        not isinstance(roll.sides, int)
        or roll.also
        or roll.keep is not None
        or roll.shift
        or roll.natural
        or roll.explode
        or roll.against
    ):
        return None
    if roll.read == "highest":
        return 1, roll.sides
    if roll.read == "hits":
        return 0, inf if dice is None else max(dice, 0)
    if bonus is None or edge != 0:
        return -inf, inf
    return (
        (bonus, inf) if dice is None else (max(dice, 0) + bonus, max(dice, 0) * roll.sides + bonus)
    )


def _constant(amount: object) -> int | None:
    terms = addends(parse(str(amount)))
    if any(
        it.kind != "number"
        for _, it in terms
        if not (it.kind == "negative" and it.parts[0].kind == "number")
    ):
        return None
    return int(sum(sign * (-it.parts[0].number if it.parts else it.number) for sign, it in terms))


def of_further_rolls(path: Path, raw: object) -> Iterator[FileProblem]:
    """Those that effects make, wherever they stand."""
    if isinstance(raw, dict) and path[:1] != ("templates",):
        if path and isinstance(path[-1], int) and "roll" in raw:
            yield from of_action(path, raw)
        for key, item in raw.items():
            yield from of_further_rolls((*path, key), item)
    elif isinstance(raw, list):
        for at, item in enumerate(raw):
            yield from of_further_rolls((*path, at), item)


def _coverage(
    at: Path, parts: Mapping[Path, Any], reach: tuple[float, float] | None, what: str
) -> Iterator[FileProblem]:
    if not parts or not all(map(_is_legible, parts.values())):
        return
    spans = []
    for path, part in parts.items():
        name = f"row {path[-1] + 1}" if isinstance(path[-1], int) else path[-1]
        spans.append(span := TotalsSpan(part.get("least", -inf), part.get("most", inf), name, path))
        if span.least > span.most:
            yield FileProblem(path, f"its least of {span.least} is above its most of {span.most}")
            return
    furthest, *rest = sorted(spans, key=lambda it: it[:2])
    if reach and furthest.least > reach[0]:
        missed = _totals(reach[0], furthest.least - 1)
        yield FileProblem(at, f"no {what} takes {missed}; leave out the least of {furthest.name}")
    for span in rest:
        if span.least <= furthest.most:
            yield FileProblem(span.path, f"{span} overlaps {furthest}")
        elif span.least > furthest.most + 1:
            missed = _totals(furthest.most + 1, span.least - 1)
            yield FileProblem(at, f"no {what} takes {missed}: a gap between {furthest} and {span}")
        furthest = max(furthest, span, key=lambda it: it.most)
    if reach and furthest.most < reach[1]:
        missed = _totals(furthest.most + 1, reach[1])
        yield FileProblem(at, f"no {what} takes {missed}; leave out the most of {furthest.name}")
    for span in spans:
        if reach and (span.least > reach[1] or span.most < reach[0]):
            yield FileProblem(
                span.path, f"{span} cannot come up, as the roll gives {_totals(*reach)}"
            )


def _is_legible(part: Any) -> bool:
    """A number under another key is a misspelt end, which has an error of its own."""
    return isinstance(part, dict) and all(
        (type(value) is int) == (key in ("least", "most")) for key, value in part.items()
    )


def _totals(least: float, most: float) -> str:
    if least == -inf:
        return "any total" if most == inf else f"{most} or less"
    if most == inf:
        return f"{least} or more"
    return str(least) if least == most else f"{least} to {most}"
