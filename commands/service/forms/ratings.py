"""A rating starts on a sensible stat, and follows the character until someone picks another."""

from typing import Any

from commands.service.forms.pickers import Pickers
from commands.service.forms.posted import FIELD, WAS, Sent, last
from commands.service.service import Service
from ledger.engine.decision import Decision, specs


def started(kind: type[Decision]) -> list[str]:
    """The fields that a form fills in by itself. One with a default needs no help."""
    return [
        name
        for name, spec in specs(kind).items()
        if spec.from_sheet and spec.shape == "value" and spec.default is None
    ]


def start_ratings(
    service: Service, kind: type[Decision], fields: dict[str, Any], sent: Sent
) -> dict[str, str]:
    """Fills them in, in `fields`. Returns for each what the form must carry: whose it was started
    for, and on what."""
    pickers, carried = Pickers(service, kind, fields), {}
    for name in started(kind):
        if (input_name := FIELD + name + WAS) not in sent:
            continue
        spec, carried[name] = specs(kind)[name], last(sent, input_name)
        started_for, _, start = carried[name].partition(" ")
        owner = pickers.rated(spec)
        if not owner or owner.id == started_for:
            continue
        rivals = (it for group in kind.alternatives if name in group for it in group if it != name)
        # An attribute and a skill may be picked from one list, and no stat counts twice.
        taken = [fields.get(it) for it in started(kind) if it != name]
        free = (it for it in pickers.ratings(spec) if it not in taken)
        usual = "" if any(it in fields for it in rivals) else next(free, "")
        carried[name] = f"{owner.id} {usual}".strip()
        if fields.get(name, "") == start:
            fields.pop(name, None)
            fields |= {name: usual} if usual else {}
    return carried
