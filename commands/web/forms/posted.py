"""A filled form, read back as a decision's fields. The ledger is the one to check them."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from starlette.datastructures import ImmutableMultiDict

from commands.web.visits import Visit
from ledger.rulebook.rulebook import Rulebook
from ledger.rulebook.setup import AddRules, Homebrew, SetRules
from ledger.rules.decision import Decision, specs
from ledger.rules.fields import EVERYONE, FieldSpec, split_list
from ledger.rules.house_rules import OFF, SELF_SERVE
from projections.state.stand_ins import YES, line
from projections.state.vocabulary import GOODS

Sent = ImmutableMultiDict[str, Any]

# Inputs have prefixes, so that a homebrew's option can be called `key` or `why`.
FIELD = "f-"
# A row is a stat or a thing, and beside it an input whose name ends in this.
AMOUNT = "-amount"
# Ticks that start as things stand. An input whose name ends in this says how that was.
WAS = "-was"
# A schedule's form holds the form of the command that it runs.
SCHEDULE, RUNS, SCHEDULED = "schedule add", "f-runs", "s-"


def fields_from(visit: Visit, command: str) -> dict[str, Any]:
    """By field name. What was left empty is left out."""
    return read_fields(visit.service.view().rules, command, visit.form)


def read_fields(rules: Rulebook, command: str, sent: Sent, prefix: str = FIELD) -> dict[str, Any]:
    kind = rules.decision(command)
    if kind is AddRules:
        name, text = (last(sent, prefix + it) for it in ("file", "text"))
        return {"file": Homebrew(name or "homebrew", text)} if text else {}
    fields = {it.name: _value(kind, it, sent, prefix + it.name) for it in specs(kind).values()}
    if kind.command == "transfer" and (things := rows_in(sent, prefix + "thing")):
        # Only here does the number of a thing have a field of its own.
        thing, amount = things[0]
        if not thing.endswith("="):
            fields |= {"thing": thing, "count": amount}
    if kind is SetRules and (name := prefix + SELF_SERVE.key) + WAS in sent:
        ticked = texts(sent, name)
        if set(ticked) != set(split_list(last(sent, name + WAS))):
            fields["settings"].append(f"{SELF_SERVE.key}={','.join(ticked) or OFF}")
    if kind.command == SCHEDULE and prefix == FIELD and (runs := last(sent, RUNS)):
        fields["do"] = _line(rules.decision(runs), read_fields(rules, runs, sent, SCHEDULED))
    return {name: it for name, it in fields.items() if it}


def stamp_in(sent: Sent) -> dict[str, object]:
    """Whoever sent it. It is for the service to refuse a player's secrecy or override."""
    stamp: dict[str, object] = {it: last(sent, it) for it in ("key", "why", "override")}
    stamp["seen_by"] = texts(sent, "seen_by")
    stamp["secret"] = bool(last(sent, "secret") or stamp["seen_by"])
    return {name: it for name, it in stamp.items() if it}


def texts(sent: Sent, name: str) -> list[str]:
    return [it.strip().replace("\r\n", "\n") for it in sent.getlist(name) if isinstance(it, str)]


def last(sent: Sent, name: str) -> str:
    """What is typed beside a picker comes after it, and wins."""
    return next(filter(None, reversed(texts(sent, name))), "")


def rows_in(sent: Sent, name: str) -> list[tuple[str, str]]:
    rows = zip_longest(texts(sent, name), texts(sent, name + AMOUNT), fillvalue="")
    return [(key, amount) for key, amount in rows if key or amount]


def _value(kind: type[Decision], spec: FieldSpec, sent: Sent, name: str) -> Any:
    if spec.shape == "flag":
        return bool(last(sent, name))
    if spec.shape == "pairs":
        return [f"{key.rstrip('=')}={amount}" for key, amount in rows_in(sent, name) if amount]
    if (kind.command, spec.name) in GOODS:
        lots = [f"{key.rstrip('=')}={n}" if n else key for key, n in rows_in(sent, name)]
        return lots if spec.shape == "list" else next(iter(lots), "")
    if spec.shape != "list":
        return last(sent, name)
    picked = [it for it in texts(sent, name) if it]
    if spec.ref and spec.ref.kind == "character" and EVERYONE in picked:
        return EVERYONE
    # A picked name may hold a comma, where typed text is a list with commas.
    return picked if spec.ref or len(picked) != 1 else picked[0]


def _line(kind: type[Decision], fields: Mapping[str, Any]) -> str:
    def spelt(name: str, value: Any) -> str:
        if isinstance(value, list):
            return (" " if specs(kind)[name].shape == "pairs" else ",").join(value)
        return YES if value is True else str(value)

    return line(kind, {name: spelt(name, it) for name, it in fields.items()})
