"""A filled form, read back as a decision's fields. The ledger is the one to check them."""

import json
import shlex
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from commands.service.forms.purses import COMMAND, signed
from commands.service.service import Service
from ledger.decisions.schedules.commands import AddSchedule
from ledger.engine.decision import Decision, specs
from ledger.engine.fields import EVERYONE, FieldSpec, offers, split_list
from ledger.engine.house_rules import ALL, OFF, SELF_SERVE
from ledger.errors import BadInput
from ledger.messages.parts import own_text
from ledger.rulebook.rulebook import Rulebook
from ledger.rulebook.setup import AddRules, Homebrew, SetRules
from ledger.text.names import slug
from projections.state.stand_ins import YES, line

# By the name of an input, all that was sent for it, in order.
Sent = Mapping[str, Sequence[str]]

# Inputs have prefixes, so that a homebrew's option can be called `key` or `why`.
FIELD = "f-"
# A row is a stat or a thing, and beside it an input whose name ends in this.
AMOUNT = "-amount"
# Ticks and ratings start as things stand. An input whose name ends in this says how that was.
WAS = "-was"
# A schedule's form holds the form of the command that it runs.
RUNS, SCHEDULED = "f-runs", "s-"
# In place of a command, it can hold a payment: who, how much, and of what.
PAYS, EARNS = "pays", "earns"


def gathered(inputs: Iterable[tuple[str, object]]) -> Sent:
    sent: dict[str, list[str]] = {}
    for name, value in inputs:
        if isinstance(value, str):
            sent.setdefault(name, []).append(value)
    return sent


def fields_from(service: Service, command: str, sent: Sent, prefix: str = FIELD) -> dict[str, Any]:
    """By field name. What was left empty is left out."""
    rules = service.view().rules
    require_whole_rows(rules, command, sent, prefix)
    return read_fields(rules, command, sent, prefix)


def field_names(kind: type[Decision]) -> set[str]:
    """All that a form can be started with. `who` is whoever does it, whatever that is called."""
    own = (name for spec in specs(kind).values() for name in (spec.name, spec.label))
    return {"who", "entry", *own}


def is_goods(kind: type[Decision], spec: FieldSpec) -> bool:
    """Whether it takes a thing, or an amount of a stat."""
    offered = offers(kind, spec.name)
    return bool(offered and offered.what in ("goods", "sum"))


def counted_goods(kind: type[Decision]) -> str:
    """The field of goods whose number is the field `count`, if there is one."""
    found = (name for name, spec in specs(kind).items() if is_goods(kind, spec))
    return next(found, "") if "count" in specs(kind) else ""


def require_whole_rows(rules: Rulebook, command: str, sent: Sent, prefix: str = FIELD) -> None:
    kind = rules.decision(command)
    if kind is AddSchedule and prefix == FIELD and (runs := last(sent, RUNS)):
        if runs not in (PAYS, EARNS):
            require_whole_rows(rules, runs, sent, SCHEDULED)
        elif amount := last(sent, SCHEDULED + "amount"):
            signed(amount, "spend" if runs == PAYS else "gain")
    for spec in specs(kind).values():
        for key, amount in rows_in(sent, prefix + spec.name):
            if not key:
                said = f'A row has the amount "{own_text(amount[:40])}", and does not say of what.'
                advice = "Pick what it is of, or clear the amount."
                raise BadInput(said, advice, "row-lacks-name", field=spec.name)
            if not amount and _needs_amount(kind, spec, key):
                said = f"{rules.stat(slug(key)).label} has no amount."
                advice = "Give it one, or clear that row."
                raise BadInput(said, advice, "row-lacks-amount", field=spec.name)


def _needs_amount(kind: type[Decision], spec: FieldSpec, key: str) -> bool:
    """A grid lists every stat, as `gold=`, to be filled in or not. One that was picked is bare.
    Among goods, what is bare is a thing."""
    if is_goods(kind, spec):
        return key.endswith("=")
    return spec.shape == "pairs" and kind is not SetRules and not key.endswith("=")


def read_fields(rules: Rulebook, command: str, sent: Sent, prefix: str = FIELD) -> dict[str, Any]:
    kind = rules.decision(command)
    if kind is AddRules:
        name, text = (last(sent, prefix + it) for it in ("file", "text"))
        return {"file": Homebrew(name or "homebrew", text)} if text else {}
    fields = {it.name: _value(kind, it, sent, prefix + it.name) for it in specs(kind).values()}
    if (goods := counted_goods(kind)) and (things := rows_in(sent, prefix + goods)):
        thing, amount = things[0]
        if thing and not thing.endswith("="):
            fields |= {goods: thing, "count": amount}
    if kind is SetRules and (name := prefix + SELF_SERVE.key) + WAS in sent:
        ticked = texts(sent, name)
        if set(ticked) != set(split_list(last(sent, name + WAS))):
            value = ALL if ALL in ticked else ",".join(ticked) or OFF
            fields["settings"].append(f"{SELF_SERVE.key}={value}")
    if kind is AddSchedule and prefix == FIELD and (runs := last(sent, RUNS)):
        if runs in (PAYS, EARNS):
            fields["do"] = _payment_line(runs, sent)
        else:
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
    return [it.strip().replace("\r\n", "\n") for it in sent.get(name, ())]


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
    if is_goods(kind, spec):
        lots = [f"{key.rstrip('=')}={n}" if n else key for key, n in rows_in(sent, name)]
        return lots if spec.shape == "list" else next(iter(lots), "")
    if spec.shape != "list":
        return last(sent, name)
    picked = [it for it in texts(sent, name) if it]
    if spec.ref and spec.ref.kind == "character" and EVERYONE in picked:
        return EVERYONE
    # A picked name may hold a comma, where typed text is a list with commas.
    return picked if spec.ref or len(picked) != 1 else picked[0]


def _payment_line(way: str, sent: Sent) -> str:
    who = texts(sent, SCHEDULED + "who")
    stat, amount = (last(sent, SCHEDULED + it) for it in ("stat", "amount"))
    if not (who and amount):
        return ""
    sign = "-" if way == PAYS else "+"
    change = f"{stat}={sign}{amount.replace('−', '-').removeprefix(sign).strip()}"
    return shlex.join([COMMAND, "--", EVERYONE if EVERYONE in who else ",".join(who), change])


def _line(kind: type[Decision], fields: Mapping[str, Any]) -> str:
    def spelt(name: str, value: Any) -> str:
        if isinstance(value, list):
            return (" " if specs(kind)[name].shape == "pairs" else ",").join(value)
        return YES if value is True else str(value)

    return line(kind, {name: spelt(name, it) for name, it in fields.items()})
