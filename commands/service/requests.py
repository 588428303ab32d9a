"""Making requests, offers and queries, listing them, and what players do with those that wait."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from commands.service.actor import Actor
from commands.service.openings import record_if_free
from commands.service.permissions import Fields, Vetted, check_lengths, own_stamp, require_gm, waits
from commands.service.player_writes import own_repeat, record_own, report_for, vet, worded
from commands.service.receipts import EntryReport, player_report
from commands.service.trying import HIDDEN, NO_PERIOD
from commands.service.views import view_for
from ledger import limits
from ledger.campaign.bank import has_bank
from ledger.campaign.secrecy import players
from ledger.engine.decision import Decision, specs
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
from projections.discretion import foreseen
from projections.history.changes import Shown
from projections.state.requests import (
    RequestReport,
    coming_period,
    has_lapsed,
    player_of,
    report,
    sees,
    with_period,
    with_trial,
)
from projections.view import View
from projections.visibility import private_levels

# A page of settled requests is looked for among this many, so that its time does not grow.
_RECENT = 500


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
            return _ask_for(ledger, actor, vetted, own, by_itself=vetted.next_period)
        claims = vetted.claims if vetted.trusted else ()
        recorded = record_own(ledger, actor, command, fields, stamp, claims)
        if recorded.entry and (entry := ledger.history.entry(recorded.entry)).claims:
            claim = Asked(
                **entry.model_dump(include={"by", "why", "secret", "seen_by", "claims"}),
                command=entry.command,
                given=entry.given,
                summary=wording.summary(vetted.decision),
                by_itself=True,
            )
            RequestBook(ledger.store).make(claim, entry.number)
    return recorded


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
    """A player's is put to the GM, and a GM's to the player who wrote the entry."""
    own = own_stamp(actor, {"why": required_text(text, "question"), "key": key})
    with ledger.writing():
        if first := _keyed(ledger, actor, own):
            return first
        author = fold(ledger.history.entry(entry).by)
        known = (it for it in players(ledger.campaign) if fold(it) == author != fold(own.by))
        asked = Asked(
            by=own.by,
            about=entry,
            summary=f"Query on entry {entry}",
            why=own.why,
            key=own.key,
            asked_of=next(known, None) if actor.gm else None,
        )
        return _make(ledger, actor, asked)


def requests(ledger: Ledger, actor: Actor, all: bool = False) -> list[RequestReport]:
    """Oldest first. `all` adds the settled ones."""
    with ledger.one_thread:
        view, book = view_for(ledger, actor), RequestBook(ledger.store)
        # By number, for one that is settled between the two reads is in both.
        found = {it.number: it for it in (*book.waiting(), *(book.closed() if all else ()))}
        seen = (found[number] for number in sorted(found) if _is_listed(view, found[number]))
        return [_shown(ledger, actor, view, it) for it in seen]


def settled_requests(
    ledger: Ledger, actor: Actor, before: int | None = None, limit: int = 10
) -> list[RequestReport]:
    """Newest first, of those numbered below `before`."""
    with ledger.one_thread:
        view = view_for(ledger, actor)
        closed = RequestBook(ledger.store).closed(before, _RECENT)
        seen = (it for it in closed if _is_listed(view, it))
        return [_shown(ledger, actor, view, it) for it in islice(seen, limit)]


def request_of(ledger: Ledger, actor: Actor, id: int) -> RequestReport:
    with ledger.one_thread:
        view = view_for(ledger, actor)
        return _shown(ledger, actor, view, visible(ledger, view, id))


def withdraw(ledger: Ledger, actor: Actor, id: int, by: str | None = None) -> RequestReport:
    with changing(ledger, actor, id) as waiting:
        advice = "Reply to it." if waiting.asked.asked_of else "Decline it."
        _require_author(actor, waiting, "Only whoever made it can withdraw it.", advice)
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
    """The author's word on what a request has come to cost, or on a later period. `terms` are the
    `new_terms` that they were shown, so that they never agree to what has moved again since."""
    with changing(ledger, actor, id) as waiting:
        cause = "Only whoever asked can agree to new terms."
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
            renewed = {
                "costs": _likely_costs(ledger, decision),
                "summary": _sentence(ledger, decision),
                "period": asked.period and coming_period(ledger.campaign),
                # Carried over, it is as one that was asked for ahead of its period.
                "by_itself": asked.by_itself
                or (not actor.gm and has_lapsed(ledger.campaign, asked)),
            }
            waiting.renew(signed(actor, by), asked.model_copy(update=renewed))
            record_if_free(ledger, waiting)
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
        waiting = visible(ledger, view_for(ledger, actor), number)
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


def _is_listed(view: View, found: Request) -> bool:
    """A claim that never waited is an entry like any other, and has a list of its own."""
    return sees(view, found) and not (found.is_claim and found.asked.period is None)


def _ask_for(
    ledger: Ledger, actor: Actor, vetted: Vetted, stamp: Stamp, by_itself: bool = False
) -> RequestReport:
    decision, trial, campaign = vetted.decision, RequestTrial(None), ledger.campaign
    in_turn = () if vetted.next_period else _cost_in_turn(ledger, actor, decision)
    # A player may ask for what only the other side of a trade cannot afford.
    with suppress(BadInput, Refused):
        trial = try_out(ledger, decision)
    if vetted.next_period:
        trial = RequestTrial(_likely_costs(ledger, decision))
    if stamp.secret and vetted.other_player and not actor.gm:
        stamp = stamp.model_copy(update={"seen_by": (*stamp.seen_by, vetted.other_player)})
    given = decision.given()
    stamp = stamp.addressed(campaign, given)
    # Banked days belong to no period.
    in_period = campaign.settings.in_period and not has_bank(campaign)
    timed = vetted.next_period or (in_period and decision.has(Trait.ACTION))
    by_rule = actor.gm or not decision.has(Trait.OWN_BOOKS)
    asked = Asked(
        **stamp.model_dump(include={"by", "why", "secret", "seen_by", "key", "source"}),
        written_by=stamp.written_by,
        command=decision.command,
        given=given,
        summary=_sentence(ledger, decision) if by_rule else _as_seen(vetted),
        offered_to=given["with_"] if vetted.other_player else None,
        claims=vetted.claims,
        costs=None if trial.costs is None else dearest(trial.costs, in_turn),
        stems_from=trial.secret if actor.gm else (),
        period=coming_period(campaign) if timed else None,
        by_itself=by_itself,
    )
    return _make(ledger, actor, asked)


def _likely_costs(ledger: Ledger, decision: Decision) -> Costs | None:
    """None where they hang on the length of a period that has yet to open."""
    open_ended = "days" in specs(type(decision)) and vars(decision)["days"] is None
    if ledger.campaign.settings.in_period or not open_ended:
        with suppress(BadInput, Refused):
            return try_out(ledger, decision, lifted=True).costs
    return None


def _as_seen(vetted: Vetted) -> str:
    """Its wording must not tell whether a secret is in its way."""
    return vetted.summary or wording.summary(vetted.decision)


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
    waiting = RequestBook(ledger.store).waiting()
    seen = (it for it in waiting if sees(view, it) and not has_lapsed(view.today, it.asked))
    if not (earlier := rivals_of(ledger.rules, decision, seen)):
        return ()
    try:
        return try_out(ledger, decision, (it.asked for it in earlier)).costs or ()
    except (BadInput, Refused) as refusal:
        if (error := worded(ledger, actor, refusal)).code == HIDDEN:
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
        is_early = error.code == NO_PERIOD and asked.period is not None
        shown.problem = None if is_early or said.code == HIDDEN else said.cause
        # It may be the new price that cannot be met.
        with suppress(BadInput, Refused):
            if decision and shown.problem:
                with_trial(shown, view, found, try_out(ledger, decision, lifted=True))
    with_period(shown, view, found)
    if decision and "accept" in shown.can:
        shown.yours = _receivers_side(ledger, view, decision, asked)
    return shown


def _receivers_side(ledger: Ledger, view: View, decision: Decision, asked: Asked) -> list[Shown]:
    try:
        receipt = foreseen(ledger, view, decision, Stamp())
    except (BadInput, Refused):
        return []
    receipt.changes = [it for it in receipt.changes if it.subject == asked.offered_to]
    return player_report(ledger, view, receipt).changes


def visible(ledger: Ledger, view: View, number: int) -> Request:
    """To a player, someone else's is as one that was never made."""
    if not sees(view, found := RequestBook(ledger.store).get(number)):
        raise no_such_request(number)
    return found
