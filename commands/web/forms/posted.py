"""A filled form, read back as a decision's fields. The ledger is the one to check them."""

import json
from collections.abc import Mapping
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from starlette.datastructures import ImmutableMultiDict

from commands.web.visits import Visit
from ledger.engine.decision import Decision, specs
from ledger.engine.fields import EVERYONE, FieldSpec, split_list
from ledger.engine.house_rules import ALL, OFF, SELF_SERVE
from ledger.engine.resolve import BadField
from ledger.rulebook.rulebook import Rulebook
from ledger.rulebook.setup import AddRules, Homebrew, SetRules
from ledger.text.names import slug
from projections.state.stand_ins import YES, line
from projections.state.vocabulary import GOODS

Sent = ImmutableMultiDict[str, Any]

# Inputs have prefixes, so that a homebrew's option can be called `key` or `why`.
FIELD = "f-"
# A row is a stat or a thing, and beside it an input whose name ends in this.
AMOUNT = "-amount"
# Ticks and ratings start as things stand. An input whose name ends in this says how that was.
WAS = "-was"
# A schedule's form holds the form of the command that it runs.
SCHEDULE, RUNS, SCHEDULED = "schedule add", "f-runs", "s-"


def fields_from(visit: Visit, command: str) -> dict[str, Any]:
    """By field name. What was left empty is left out."""
    rules = visit.service.view().rules
    require_whole_rows(rules, command, visit.form)
    return read_fields(rules, command, visit.form)


def require_whole_rows(rules: Rulebook, command: str, sent: Sent, prefix: str = FIELD) -> None:
    kind = rules.decision(command)
    if kind.command == SCHEDULE and prefix == FIELD and (runs := last(sent, RUNS)):
        require_whole_rows(rules, runs, sent, SCHEDULED)
    for spec in specs(kind).values():
        for key, amount in rows_in(sent, prefix + spec.name):
            if not key:
                said = f'A row has the amount "{amount[:40]}", and does not say of what.'
                raise BadField(spec.name, said, "Pick what it is of, or clear the amount.")
            if not amount and _needs_amount(kind, spec, key):
                said = f"{rules.stat(slug(key)).label} has no amount."
                raise BadField(spec.name, said, "Give it one, or clear that row.")


def _needs_amount(kind: type[Decision], spec: FieldSpec, key: str) -> bool:
    """A grid lists every stat, as `gold=`, to be filled in or not. One that was picked is bare.
    Among goods, what is bare is a thing."""
    if (kind.command, spec.name) in GOODS:
        return key.endswith("=")
    return spec.shape == "pairs" and kind is not SetRules and not key.endswith("=")


def read_fields(rules: Rulebook, command: str, sent: Sent, prefix: str = FIELD) -> dict[str, Any]:
    kind = rules.decision(command)
    if kind is AddRules:
        name, text = (last(sent, prefix + it) for it in ("file", "text"))
        return {"file": Homebrew(name or "homebrew", text)} if text else {}
    fields = {it.name: _value(kind, it, sent, prefix + it.name) for it in specs(kind).values()}
    if kind.command == "transfer" and (things := rows_in(sent, prefix + "thing")):
        # Only here does the number of a thing have a field of its own.
        thing, amount = things[0]
        if thing and not thing.endswith("="):
            fields |= {"thing": thing, "count": amount}
    if kind is SetRules and (name := prefix + SELF_SERVE.key) + WAS in sent:
        ticked = texts(sent, name)
        if set(ticked) != set(split_list(last(sent, name + WAS))):
            value = ALL if ALL in ticked else ",".join(ticked) or OFF
            fields["settings"].append(f"{SELF_SERVE.key}={value}")
    if kind.command == SCHEDULE and prefix == FIELD and (runs := last(sent, RUNS)):
        fields["do"] = _line(rules.decision(runs), read_fields(rules, runs, sent, SCHEDULED))
    return {name: it for name, it in fields.items() if it}


def stamp_in(sent: Sent) -> dict[str, object]:
    """Whoever sent it. It is for the service to refuse a player's secrecy or override."""
    stamp: dict[str, object] = {it: last(sent, it) for it in ("key", "why", "override")}
    stamp["seen_by"] = texts(sent, "seen_by")
    stamp["secret"] = bool(last(sent, "secret") or stamp["seen_by"])
    return {name: it for name, it in stamp.items() if it}


def keyed_stamp(sent: Sent, command: str, fields: Mapping[str, Any]) -> dict[str, object]:
    """A form that is changed and sent again is another write, and not a retry of the first."""
    stamp = stamp_in(sent)
    if "key" in stamp:
        # Rows can come back in another order, once the write has changed the sheet.
        held = {name: sorted(it) if isinstance(it, list) else it for name, it in fields.items()}
        whole = json.dumps([command, held, stamp], sort_keys=True)
        stamp["key"] = sha256(whole.encode()).hexdigest()[:32]
    return stamp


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
        return [
            f"{key.rstrip('=')}={amount}" if amount else key
            for key, amount in rows_in(sent, name)
            if amount or _needs_amount(kind, spec, key)
        ]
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
