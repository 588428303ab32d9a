"""A request becoming an entry. Both are written within the proposal's one transaction."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field

from commands.service.proposals import OneEntry, Terms
from commands.service.receipts import EntryReport
from commands.service.results import as_json
from ledger.dice.rolling import RollNeeded
from ledger.engine.decision import Decision, FigureNeeded, read_decision, specs
from ledger.engine.resolve import Resolver
from ledger.errors import BadInput, DowntimeError, Refused, RuleRefused
from ledger.events.entry import Stamp
from ledger.ledger import Ledger
from ledger.receipt import Receipt
from ledger.requests.book import RequestBook
from ledger.requests.checking import try_out
from ledger.requests.costs import spell_rise, taken_from
from ledger.requests.request import Asked, Request
from ledger.text.names import listing, nearest, slug
from projections.state.requests import unagreed
from projections.view import View

_NEW_TERMS = "new-terms"


@dataclass(frozen=True)
class Approve(OneEntry):
    """`changes` are fields as they would be typed. An empty value clears one."""

    request: int
    changes: Mapping[str, object] = field(default_factory=dict)

    def attempt(self, ledger: Ledger, terms: Terms, dry_run: bool) -> Receipt:
        # Another writer may have used the key since the service looked.
        if repeat := ledger.repeat(terms.stamp):
            return repeat
        book = RequestBook(ledger.store)
        request, gm = book.get(self.request), terms.stamp
        require_approvable(request)
        asked, stamp = request.asked, stamp_of(request.asked, gm)
        try:
            decision = self._decision(ledger, asked)
            _require_agreed(ledger, request, decision)
            receipt = ledger.carry_out(decision, stamp, dry_run=dry_run)
        except DowntimeError as error:
            _advise(error, request.number)
            raise
        if not dry_run and (receipt.written or receipt.needless):
            # The asker reads the answer, and the reason for a secret entry is secret.
            request.approve(gm.by, receipt.number, None if stamp.secret else gm.why)
            book.keep(request)
        return receipt

    def _decision(self, ledger: Ledger, asked: Asked) -> Decision:
        if not self.changes:
            return ledger.rules.as_stored(asked.command, asked.given)
        kind = ledger.rules.decision(asked.command)
        resolver = Resolver(ledger.campaign, ledger.rules)
        return read_decision(resolver, kind, *_changed(kind, asked, self.changes))


@dataclass
class PassedOver:
    request: int
    cause: str
    # False for a query or an open offer, which is not ready to be approved.
    refused: bool


@dataclass
class Approvals:
    approved: list[EntryReport] = field(default_factory=list)
    waiting: list[PassedOver] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        return {"approved": as_json(self.approved), "waiting": as_json(self.waiting)}


def _require_agreed(ledger: Ledger, request: Request, decision: Decision) -> None:
    """A cost that has gone up waits for the asker's word, unless the GM's change lowers it."""
    asked = request.asked
    try:
        as_asked = try_out(ledger, ledger.rules.as_stored(asked.command, asked.given), lifted=True)
        rise = unagreed(View(ledger, campaign=ledger.campaign), asked, as_asked)
        charged = try_out(ledger, decision, lifted=True).costs if rise else ()
    except (BadInput, Refused):
        return
    if rise := tuple(it for it in rise if taken_from(charged or (), it) >= it.amount):
        raise Refused(
            spell_rise(ledger.campaign, asked.costs or (), rise),
            f"It waits for {asked.by} to agree. If they have told you that they do, "
            f"`downtime agree {request.number} --by {shlex.quote(asked.by)}` says so.",
            _NEW_TERMS,
        )


def _advise(error: DowntimeError, number: int) -> None:
    """A rule's own hint is for the line that records directly."""
    error.data["request"] = number
    if isinstance(error, RollNeeded):
        way = "result=RESULT" if error.check.bands else "dice=FACES"
        results = listing(it.key for it in reversed(error.check.bands))
        error.advice = f"Roll at the table, then `downtime approve {number} {way}`."
        error.advice += f" The results are {results}." if error.check.bands else ""
    elif isinstance(error, FigureNeeded):
        label = error.field.rstrip("_").replace("_", "-")
        error.advice = f"Give it with `downtime approve {number} {label}=VALUE`."
    elif isinstance(error, BadInput):
        error.advice = re.sub(r"add --(result|dice|total) with", r"give \1= with", error.advice)
    elif isinstance(error, Refused) and error.code != _NEW_TERMS:
        lift = ", add --override REASON" * isinstance(error, RuleRefused)
        error.advice = (
            f"Request {number} still waits. Change it with FIELD=VALUE{lift}, or reject it."
        )


def require_approvable(request: Request) -> None:
    request.require_waiting()
    number = request.number
    if not request.asked.command:
        raise Refused(
            "It is a query, which takes an answer.",
            f"Give one with `downtime approve {number} --why TEXT`.",
            "query",
        )
    if request.is_open_offer:
        raise Refused(
            "It is an offer that the other player has not accepted.",
            f"If they have told you that they do, `downtime accept {number} --by PLAYER` says so.",
            "not-accepted",
        )


def stamp_of(asked: Asked, gm: Stamp | None = None) -> Stamp:
    """The author is whoever asked. The GM may add a reason, an override or more secrecy."""
    own = Stamp(by=asked.by, why=asked.why, secret=asked.secret, seen_by=asked.seen_by)
    if gm is None:
        return own
    hides = gm.secret or bool(gm.seen_by)
    return gm.model_copy(
        update={
            "by": own.by,
            "approved_by": gm.by,
            "written_by": gm.written_by or asked.written_by,
            "why": " — ".join(dict.fromkeys(filter(None, (own.why, gm.why)))) or None,
            "secret": own.secret or hides,
            "seen_by": gm.seen_by if hides else own.seen_by,
        }
    )


def _changed(
    kind: type[Decision], asked: Asked, changes: Mapping[str, object]
) -> tuple[dict[str, object], dict[str, object]]:
    """The fields to read afresh, and those that stand as they were asked."""
    names = {spec.label: spec.name for spec in specs(kind).values()}
    typed: dict[str, object] = {}
    for name, value in changes.items():
        if (label := slug(name)) not in names:
            near = nearest(label, list(names))
            raise BadInput(
                f'`{kind.command}` has no field "{name}".',
                f"Did you mean {listing(near, 'or')}?" if near else f"It has {listing(names)}.",
                "bad-field",
                field=name,
            )
        typed[names[label]] = None if value == "" else value
    cleared = set(typed)
    for group in (*kind.alternatives, *kind.parts):
        if any(typed.get(name) is not None for name in group):
            cleared.update(group)
    return typed, {name: it for name, it in asked.given.items() if name not in cleared}
