"""What a request asks for, in a line. It says nothing of how that would turn out."""

from collections.abc import Mapping
from typing import Any

from ledger.engine.decision import ACTION, Decision, specs
from ledger.engine.fields import ENTITY_REFS, EVERYONE
from ledger.engine.resolve import spell
from ledger.messages.parts import mention
from ledger.text.names import listing


def characters(kind: type[Decision], given: Mapping[str, Any]) -> list[str]:
    """Those that a decision names, in the order of its fields."""
    return [
        subject
        for name, spec in specs(kind).items()
        if name in given and spec.ref and spec.ref.kind == "character"
        for subject in (given[name] if spec.shape == "list" else [given[name]])
        if subject != EVERYONE
    ]


def summary(decision: Decision) -> str:
    """Such as "Mara: heal, facility 2". It mentions things by id."""
    given, whose = decision.given(), ""
    if decision.command == "trade":
        who, other = mention(given["who"]), mention(given["with_"])
        return f"{who} offers {other} {_lots(given['give'])} for {_lots(given['get'])}"
    opening = decision.command.removeprefix(ACTION).replace("-", " ")
    rest: list[str] = []
    for place, (name, spec) in enumerate(specs(type(decision)).items()):
        if name not in given or (given[name] in (False, [], {}) and not spec.numeric):
            continue
        value, kind = spell(spec, given[name], mention), spec.ref.kind if spec.ref else ""
        if place == 0 and kind == "character":
            whose = f"{value}: "
        elif spec.positional and not (rest or kind in ENTITY_REFS):
            opening += f" {value}"
        elif name == "thing":
            opening += f" {_lots([value])}"
        else:
            label = spec.label.replace("-", " ")
            rest.append(label if spec.shape == "flag" else f"{label} {value}")
    return whose + ", ".join([opening, *rest])


def _lots(typed: list[str]) -> str:
    """From gold=40 to 40 gold."""
    parts = (it.rpartition("=") for it in typed)
    return listing(f"{amount} {name}".strip() for name, _, amount in parts)
