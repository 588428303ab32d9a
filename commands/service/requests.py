"""Making requests, offers and queries, listing them, and what players do with those that wait."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from commands.service.actor import Actor
from commands.service.permissions import Fields, Vetted, check_lengths, own_stamp, require_gm, waits
from commands.service.player_writes import own_repeat, record_own, report_for, vet, worded
from commands.service.receipts import EntryReport
from commands.service.views import view_for
from ledger import limits
from ledger.engine.decision import Decision
from ledger.engine.house_rules import SELF_SERVE
from ledger.engine.resolve import validated
from ledger.engine.traits import Trait
from ledger.errors import BadInput, Forbidden, Refused
from ledger.events.entry import Stamp
from ledger.ledger import Ledger, Stamped
from ledger.messages import parts
from ledger.requests import wording
from ledger.requests.book import RequestBook, no_such_request
from ledger.requests.checking import RequestTrial, rivals_of, try_out
from ledger.requests.costs import Costs, dearest
from ledger.requests.request import Asked, Request
from ledger.text.names import fold
from projections.state.requests import RequestReport, player_of, report, sees, with_trial
from projections.view import View
from projections.visibility import private_levels

# A page of settled requests is looked for among this many, so that its time does not grow.
_RECENT = 500
# A refusal that hangs on a secret. Even to say that there is one would let a player probe it.
_HIDDEN = "hidden"


def submit(
    ledger: Ledger, actor: Actor, command: str, fields: Fields | None = None, stamp: Stamped = None
) -> EntryReport | RequestReport:
    """Records it if the actor needs nobody's leave, and otherwise makes a request."""
    fields = fields or {}
    if actor.gm:
        return record_own(ledger, actor, command, fields, stamp)
    own = own_stamp(actor, stamp)
    with ledger.writing():
        if first := _keyed(ledger, actor, own) or own_repeat(ledger, actor, stamp):
            return first
        vetted = vet(ledger, actor, command, fields)
        if waits(ledger, actor, vetted):
            return _ask_for(ledger, actor, vetted, own)
        return record_own(ledger, actor, command, fields, stamp)


def request(
    ledger: Ledger, actor: Actor, command: str, fields: Fields | None = None, stamp: Stamped = None
) -> RequestReport:
    """Nothing is rolled or changed. A GM may name who asked, in `by`."""
    own = own_stamp(actor, stamp)
    if ledger.rules.has(command, Trait.SETUP):
        cause = f"{parts.command(command)} cannot be asked for."
        raise Forbidden(cause, "A GM records it directly.", "forbidden", command=command)
    if own.override:
        cause, advice = "A request takes no override.", "Give one when it is approved."
        raise BadInput(cause, advice, "override-in-request", field="override")
    with ledger.writing():
        first = _keyed(ledger, actor, own)
        return first or _ask_for(ledger, actor, vet(ledger, actor, command, fields or {}), own)


def query(
    ledger: Ledger, actor: Actor, entry: int, text: str, key: str | None = None
) -> RequestReport:
    own = own_stamp(actor, {"why": required_text(text, "question"), "key": key})
    with ledger.writing():
        if first := _keyed(ledger, actor, own):
            return first
        ledger.history.entry(entry)
        summary = f"Query on entry {entry}"
        asked = Asked(by=own.by, about=entry, summary=summary, why=own.why, key=own.key)
        return _make(ledger, actor, asked)


def requests(ledger: Ledger, actor: Actor, all: bool = False) -> list[RequestReport]:
    """Oldest first. `all` adds the settled ones."""
    with ledger.one_thread:
        view, book = view_for(ledger, actor), RequestBook(ledger.store)
        # By number, for one that is settled between the two reads is in both.
        found = {it.number: it for it in (*book.waiting(), *(book.closed() if all else ()))}
        seen = (found[number] for number in sorted(found) if sees(view, found[number]))
        return [_shown(ledger, actor, view, it) for it in seen]


def settled_requests(
    ledger: Ledger, actor: Actor, before: int | None = None, limit: int = 10
) -> list[RequestReport]:
    """Newest first, of those numbered below `before`."""
    with ledger.one_thread:
        view = view_for(ledger, actor)
        seen = (it for it in RequestBook(ledger.store).closed(before, _RECENT) if sees(view, it))
        return [_shown(ledger, actor, view, it) for it in islice(seen, limit)]


def request_of(ledger: Ledger, actor: Actor, id: int) -> RequestReport:
    with ledger.one_thread:
        view = view_for(ledger, actor)
        return _shown(ledger, actor, view, _seen(ledger, view, id))


def withdraw(ledger: Ledger, actor: Actor, id: int, by: str | None = None) -> RequestReport:
    with changing(ledger, actor, id) as waiting:
        _require_author(
            actor, waiting, "Only whoever made an offer can withdraw it.", "Decline it."
        )
        waiting.withdraw(signed(actor, by))
    return request_of(ledger, actor, id)


def withdraw_all_of(ledger: Ledger, actor: Actor, player: str) -> list[int]:
    """For someone who has left, and so can no longer answer for what they asked."""
    require_gm(actor, "withdraw another's requests")
    with ledger.writing():
        book = RequestBook(ledger.store)
        theirs = [it for it in book.waiting() if fold(it.asked.by) == fold(player)]
        for waiting in theirs:
            waiting.withdraw(actor.name)
            book.keep(waiting)
    return [waiting.number for waiting in theirs]


def agree(
    ledger: Ledger, actor: Actor, id: int, by: str | None = None, terms: str | None = None
) -> RequestReport:
    """The author's word on what a request has come to cost. `terms` are the `new_terms` that
    they were shown, so that they never agree to a cost that has moved again since."""
    with changing(ledger, actor, id) as waiting:
        cause = "Only whoever asked can agree to a new cost."
        _require_author(actor, waiting, cause, "Wait for them.")
        asked, now = (
            waiting.asked,
            _shown(ledger, actor, view_for(ledger, actor), waiting).new_terms,
        )
        if now and terms not in (None, now):
            raise Refused(
                f"The cost has moved again. {now}", "Agree again.", "new-terms", request=id
            )
        if now:
            decision = ledger.rules.as_stored(asked.command, asked.given)
            costs = try_out(ledger, decision, lifted=True).costs
            renewed = {"costs": costs, "summary": _sentence(ledger, decision)}
            waiting.renew(signed(actor, by), asked.model_copy(update=renewed))
    return request_of(ledger, actor, id)


def accept(
    ledger: Ledger, actor: Actor, id: int, by: str | None = None
) -> EntryReport | RequestReport:
    """The trade is recorded if it is self-serve, and otherwise waits for the GM."""
    receipt = None
    with changing(ledger, actor, id) as offer:
        view, asked, name = view_for(ledger, actor), offer.asked, signed(actor, by)
        _require_offered(actor, view, offer)
        if offer.accepted_by:
            return _shown(ledger, actor, view, offer)
        offer.accept(name)
        # The offer was made for a character who may since have changed hands.
        theirs = fold(player_of(view, str(asked.given["who"]))) == fold(asked.by)
        try:
            decision = ledger.rules.as_stored(asked.command, asked.given)
            try_out(ledger, decision)
            claims = asked.claims or decision.claims(view.today, ledger.rules)
            if theirs and not claims and SELF_SERVE.covers(view.today, asked.command):
                receipt = ledger.carry_out(decision, asked.stamp)
                offer.approve(name, receipt.number, None)
        except (BadInput, Refused) as error:
            raise worded(ledger, actor, error) from None
    return report_for(ledger, actor, receipt) if receipt else request_of(ledger, actor, id)


def decline(ledger: Ledger, actor: Actor, id: int) -> RequestReport:
    with changing(ledger, actor, id) as offer:
        _require_offered(actor, view_for(ledger, actor), offer)
        offer.reject(actor.name, "")
    return request_of(ledger, actor, id)


@contextmanager
def changing(ledger: Ledger, actor: Actor, number: int) -> Iterator[Request]:
    """A request that waits, under the writer lock. What is done to it is then stored."""
    with ledger.writing():
        waiting = _seen(ledger, view_for(ledger, actor), number)
        waiting.require_waiting()
        yield waiting
        if waiting.pending_events:
            RequestBook(ledger.store).keep(waiting)


def signed(actor: Actor, by: str | None) -> str:
    """In whose name the actor acts. Only a GM may give another's."""
    return own_stamp(actor, {"by": by} if by is not None else None).by


def required_text(text: str, what: str) -> str:
    if not text.strip():
        raise BadInput(f"The {what} is missing.", "Write a few words.", "bad-field", field="why")
    return validated(Stamp, {"why": text}).why or ""


def _require_author(actor: Actor, waiting: Request, cause: str, advice: str) -> None:
    if not actor.gm and fold(waiting.asked.by) != fold(actor.name):
        raise Forbidden(cause, advice, "forbidden", request=waiting.number)


def _require_offered(actor: Actor, view: View, offer: Request) -> None:
    if not (to := offer.asked.offered_to):
        cause, advice = f"Request {offer.number} is not an offer.", "It waits for the GM."
    elif not actor.gm and fold(player_of(view, to)) != fold(actor.name):
        cause, advice = "Only the other player can answer an offer.", "You can withdraw it."
    else:
        return
    raise Forbidden(cause, advice, "forbidden", request=offer.number)


def _ask_for(ledger: Ledger, actor: Actor, vetted: Vetted, stamp: Stamp) -> RequestReport:
    decision, trial = vetted.decision, RequestTrial(None)
    in_turn = _cost_in_turn(ledger, actor, decision)
    # A player may ask for what only the other side of a trade cannot afford.
    with suppress(BadInput, Refused):
        trial = try_out(ledger, decision)
    stamp, given = stamp.addressed(ledger.campaign), decision.given()
    asked = Asked(
        **stamp.model_dump(include={"by", "why", "secret", "seen_by", "key", "source"}),
        written_by=stamp.written_by,
        command=decision.command,
        given=given,
        summary=_sentence(ledger, decision),
        offered_to=given["with_"] if vetted.other_player else None,
        claims=vetted.claims,
        costs=None if trial.costs is None else dearest(trial.costs, in_turn),
        stems_from=trial.secret if actor.gm else (),
    )
    return _make(ledger, actor, asked)


def _sentence(ledger: Ledger, decision: Decision) -> str:
    """As its entry would read, if anyone may read that. An action's would tell of a result,
    which may be another by the time that it is approved."""
    entry = None
    if not (decision.has(Trait.ACTION) or wording.is_offer(decision)):
        with suppress(BadInput, Refused):
            entry = ledger.carry_out(decision, dry_run=True).entry
    if entry and not entry.outcome.secret:
        public = View(ledger, public=True)
        if not private_levels(public.today) and public.lines([entry.outcome.summary]):
            return entry.outcome.summary
    return wording.summary(decision)


def _cost_in_turn(ledger: Ledger, actor: Actor, decision: Decision) -> Costs:
    """After the requests that wait. Only those that the actor sees count, or a refusal would tell
    of the others."""
    view = view_for(ledger, actor)
    seen = (it for it in RequestBook(ledger.store).waiting() if sees(view, it))
    if not (earlier := rivals_of(ledger.rules, decision, seen)):
        return ()
    try:
        return try_out(ledger, decision, (it.asked for it in earlier)).costs or ()
    except (BadInput, Refused) as refusal:
        if (error := worded(ledger, actor, refusal)).code == _HIDDEN:
            return ()
        numbers = [it.number for it in earlier]
        which = f"request{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
        error.cause = f"Allowing for {which}, still waiting: {error.cause}"
        if error.data.keys() & {"entry", "entries"}:
            error.cause += f" What waits would be entry {ledger.history.head + 1} onward."
        withdrawal = parts.command("withdraw", {"id": numbers[-1]})
        error.advice = f"Wait for the GM, or drop what is no longer wanted with {withdrawal}."
        error.code, error.data["requests"] = "spoken-for", numbers
        raise error from None


def _make(ledger: Ledger, actor: Actor, asked: Asked) -> RequestReport:
    book = RequestBook(ledger.store)
    if not actor.gm:
        own = sum(fold(it.asked.by) == fold(asked.by) for it in book.waiting())
        if own >= limits.PLAYER_REQUESTS:
            raise Refused(
                f"You have {own} requests waiting, and the limit is {limits.PLAYER_REQUESTS}.",
                "Withdraw one, or wait for the GM.",
                "too-many",
                limit=limits.PLAYER_REQUESTS,
            )
    return _shown(ledger, actor, view_for(ledger, actor), book.make(asked))


def _keyed(ledger: Ledger, actor: Actor, stamp: Stamp) -> RequestReport | None:
    first = RequestBook(ledger.store).keyed(stamp.by, stamp.key) if stamp.key else None
    return request_of(ledger, actor, first.number) if first else None


def _shown(ledger: Ledger, actor: Actor, view: View, found: Request) -> RequestReport:
    shown, asked = report(view, found), found.asked
    if found.status != "waiting" or not asked.command:
        return shown
    decision = None
    try:
        check_lengths(ledger.rules.decision(asked.command), asked.given)
        decision = ledger.rules.as_stored(asked.command, asked.given)
        with_trial(shown, view, found, try_out(ledger, decision))
    except (BadInput, Refused) as error:
        said = worded(ledger, actor, error)
        shown.problem = None if said.code == _HIDDEN else said.cause
        # It may be the new price that cannot be met.
        with suppress(BadInput, Refused):
            if decision and shown.problem:
                with_trial(shown, view, found, try_out(ledger, decision, lifted=True))
    return shown


def _seen(ledger: Ledger, view: View, number: int) -> Request:
    """To a player, someone else's is as one that was never made."""
    if not sees(view, found := RequestBook(ledger.store).get(number)):
        raise no_such_request(number)
    return found
