"""Requests, offers and queries: asking, and what may be done with what waits.

What keeps them is imported where it is used, so that a routine command loads none of it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Literal

from commands.service.playing import Fields, Playing, Vetted
from ledger import limits
from ledger.errors import BadInput, Forbidden, Refused
from ledger.events.entry import Stamp
from ledger.rules.house_rules import SELF_SERVE
from ledger.rules.resolve import validated
from ledger.text.names import fold

if TYPE_CHECKING:
    from commands.service.approving import Approvals
    from commands.service.receipts import EntryReport
    from ledger.ledger import Stamped
    from ledger.requests.book import RequestBook
    from ledger.requests.request import Asked, Request
    from projections.state.requests import RequestReport
    from projections.view import View

# A page of settled requests is looked for among this many, so that its time does not grow.
_RECENT = 500


class Requesting(Playing):
    def submit(
        self, command: str, fields: Fields | None = None, stamp: Stamped = None
    ) -> EntryReport | RequestReport:
        """Records it if the actor needs nobody's leave, and otherwise makes a request."""
        fields = fields or {}
        if self.actor.gm:
            return self.record(command, fields, stamp)
        own = self.own_stamp(stamp)
        with self.ledger.writing():
            if first := self._keyed(own) or self.own_repeat(stamp):
                return first
            vetted = self.vet(command, fields)
            if self._needs_leave(vetted):
                return self._ask_for(vetted, own)
            return self._record_own(command, fields, stamp)

    def route(self, command: str, fields: Fields) -> Literal["record", "request", "offer"]:
        """What `submit` would do. While the fields would be refused, what it does as a rule."""
        if self.actor.gm:
            return "record"
        try:
            vetted = self.vet(command, fields)
        except (BadInput, Refused):
            if command == "trade":
                return "offer"
            return "request" if self.needs_approval(command) else "record"
        if vetted.other_player:
            return "offer"
        return "request" if self._needs_leave(vetted) else "record"

    def needs_approval(self, command: str) -> bool:
        """As a rule. A self-serve one needs it too if it names a price, or others' characters."""
        own = self.actor.gm or command == "choose"
        return not (own or SELF_SERVE.covers(self.ledger.campaign, command))

    def request(
        self, command: str, fields: Fields | None = None, stamp: Stamped = None
    ) -> RequestReport:
        """Nothing is rolled or changed. A GM may name who asked, in `by`."""
        own = self.own_stamp(stamp)
        if command.split()[:1] in (["init"], ["reveal"], ["rules"]):
            raise Forbidden(f"`{command}` cannot be asked for.", "A GM records it directly.")
        if own.override:
            raise BadInput("A request takes no override.", "Give one when it is approved.")
        with self.ledger.writing():
            return self._keyed(own) or self._ask_for(self.vet(command, fields or {}), own)

    def query(self, entry: int, text: str, key: str | None = None) -> RequestReport:
        from ledger.requests.request import Asked

        own = self.own_stamp({"why": _words(text, "question"), "key": key})
        with self.ledger.writing():
            if first := self._keyed(own):
                return first
            self.ledger.history.entry(entry)
            summary = f"Query on entry {entry}"
            return self._make(
                Asked(by=own.by, about=entry, summary=summary, why=own.why, key=own.key)
            )

    def requests(self, all: bool = False) -> list[RequestReport]:
        """Oldest first. `all` adds the settled ones."""
        from projections.state.requests import sees

        with self.ledger.one_thread:
            view, book = self.view(), self._book()
            # By number, for one that is settled between the two reads is in both.
            found = {it.number: it for it in (*book.waiting(), *(book.closed() if all else ()))}
            return [self._shown(view, found[it]) for it in sorted(found) if sees(view, found[it])]

    def settled_requests(self, before: int | None = None, limit: int = 10) -> list[RequestReport]:
        """Newest first, of those numbered below `before`."""
        from projections.state.requests import sees

        with self.ledger.one_thread:
            view = self.view()
            seen = (it for it in self._book().closed(before, _RECENT) if sees(view, it))
            return [self._shown(view, it) for it in islice(seen, limit)]

    def request_of(self, id: int) -> RequestReport:
        with self.ledger.one_thread:
            view = self.view()
            return self._shown(view, self._seen(view, id))

    def approve(
        self, id: int, changes: Mapping[str, object] | None = None, stamp: Stamped = None
    ) -> EntryReport:
        """Decides it now, and rolls. If the rules refuse, it goes on waiting."""
        from commands.service.approving import Approve

        self._require_gm("approve a request")
        return self.commit(Approve(id, changes or {}), stamp)

    def approve_all(self, stamp: Stamped = None) -> Approvals:
        """Oldest first, and each by itself, so that a refusal takes back no other's roll."""
        from commands.service.approving import Approvals, PassedOver

        self._require_gm("approve a request")
        own, done = self._stamp(stamp), Approvals()
        if first := self.repeat(own):
            return Approvals([first])
        for request in self._book().waiting():
            try:
                done.approved.append(self.approve(request.number, None, own))
            except (BadInput, Refused) as error:
                ready = bool(request.asked.command) and not request.is_open_offer
                if error.code != "closed":
                    done.waiting.append(PassedOver(request.number, error.message, ready))
            else:
                own = own.model_copy(update={"key": None})
        return done

    def reject(self, id: int, why: str, by: str | None = None) -> RequestReport:
        self._require_gm("reject a request")
        with self._changing(id) as request:
            request.reject(self._name(by), _words(why, "reason"))
        return self.request_of(id)

    def answer_query(self, id: int, text: str, by: str | None = None) -> RequestReport:
        self._require_gm("answer a query")
        with self._changing(id) as request:
            if request.asked.command:
                raise BadInput(f"Request {id} is not a query.", "Approve it or reject it.")
            request.approve(self._name(by), None, _words(text, "answer"))
        return self.request_of(id)

    def withdraw(self, id: int, by: str | None = None) -> RequestReport:
        with self._changing(id) as request:
            if not self.actor.gm and fold(request.asked.by) != fold(self.actor.name):
                raise Forbidden("Only whoever made an offer can withdraw it.", "Decline it.")
            request.withdraw(self._name(by))
        return self.request_of(id)

    def accept(self, id: int, by: str | None = None) -> EntryReport | RequestReport:
        """The trade is recorded if it is self-serve, and otherwise waits for the GM."""
        from commands.service.approving import stamp_of
        from ledger.requests.checking import try_out
        from projections.state.requests import player_of

        receipt = None
        with self._changing(id) as request:
            view, asked, name = self.view(), request.asked, self._name(by)
            self._require_offered(view, request)
            if request.accepted_by:
                return self._shown(view, request)
            request.accept(name)
            # The offer was made for a character who may since have changed hands.
            theirs = fold(player_of(view, str(asked.given["who"]))) == fold(asked.by)
            try:
                decision = self.ledger.rules.as_stored(asked.command, asked.given)
                try_out(self.ledger, decision)
                if theirs and SELF_SERVE.covers(self.ledger.campaign, asked.command):
                    receipt = self.ledger.carry_out(decision, stamp_of(asked))
                    request.approve(name, receipt.number, None)
            except (BadInput, Refused) as error:
                raise self.worded(error) from None
        return self._report(receipt) if receipt else self.request_of(id)

    def decline(self, id: int) -> RequestReport:
        with self._changing(id) as request:
            self._require_offered(self.view(), request)
            request.reject(self.actor.name, "")
        return self.request_of(id)

    def _needs_leave(self, vetted: Vetted) -> bool:
        command = vetted.decision.command
        if command == "choose":
            return False
        return vetted.needs_gm or bool(vetted.other_player) or self.needs_approval(command)

    def _ask_for(self, vetted: Vetted, stamp: Stamp) -> RequestReport:
        from ledger.requests import wording
        from ledger.requests.request import Asked

        decision = vetted.decision
        self._allow_for_waiting(vetted)
        stamp, given = stamp.addressed(self.ledger.campaign), decision.given()
        asked = Asked(
            **stamp.model_dump(include={"by", "why", "secret", "seen_by", "key", "source"}),
            command=decision.command,
            given=given,
            summary=wording.summary(decision),
            offered_to=given["with_"] if vetted.other_player else None,
        )
        return self._make(asked)

    def _allow_for_waiting(self, vetted: Vetted) -> None:
        """Only those that the actor sees count, or a refusal would tell of the others."""
        from ledger.requests.checking import claims_on, try_out
        from projections.state.requests import sees

        view, ledger = self.view(), self.ledger
        seen = (it for it in self._book().waiting() if sees(view, it))
        if not (earlier := claims_on(ledger.rules, vetted.decision, seen)):
            return
        try:
            try_out(ledger, vetted.decision, (it.asked for it in earlier))
        except (BadInput, Refused) as refusal:
            numbers = [it.number for it in earlier]
            error = self.worded(refusal)
            which = f"request{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
            error.message = f"Allowing for {which}, still waiting: {error.message}"
            error.hint = "Withdraw what is no longer wanted, or wait for the GM."
            error.code, error.data["requests"] = "spoken-for", numbers
            raise error from None

    def _make(self, asked: Asked) -> RequestReport:
        book = self._book()
        if not self.actor.gm:
            own = sum(fold(it.asked.by) == fold(asked.by) for it in book.waiting())
            if own >= limits.PLAYER_REQUESTS:
                raise Refused(
                    f"You have {own} requests waiting, and the limit is {limits.PLAYER_REQUESTS}.",
                    "Withdraw one, or wait for the GM.",
                    "too-many",
                )
        return self._shown(self.view(), book.make(asked))

    def _keyed(self, stamp: Stamp) -> RequestReport | None:
        first = self._book().keyed(stamp.by, stamp.key) if stamp.key else None
        return self.request_of(first.number) if first else None

    def _shown(self, view: View, request: Request) -> RequestReport:
        from ledger.requests.checking import try_out
        from projections.state.requests import report

        shown, asked = report(view, request), request.asked
        if request.status == "waiting" and asked.command:
            try:
                try_out(self.ledger, self.ledger.rules.as_stored(asked.command, asked.given))
            except (BadInput, Refused) as error:
                shown.problem = self.worded(error).message
        return shown

    def _seen(self, view: View, number: int) -> Request:
        """To a player, someone else's is as one that was never made."""
        from ledger.requests.book import no_such_request
        from projections.state.requests import sees

        if not sees(view, request := self._book().get(number)):
            raise no_such_request(number)
        return request

    @contextmanager
    def _changing(self, number: int) -> Iterator[Request]:
        with self.ledger.writing():
            request = self._seen(self.view(), number)
            request.require_waiting()
            yield request
            if request.pending_events:
                self._book().keep(request)

    def _require_offered(self, view: View, request: Request) -> None:
        from projections.state.requests import player_of

        if not (to := request.asked.offered_to):
            raise Forbidden(f"Request {request.number} is not an offer.", "It waits for the GM.")
        if not self.actor.gm and fold(player_of(view, to)) != fold(self.actor.name):
            raise Forbidden("Only the other player can answer an offer.", "You can withdraw it.")

    def _name(self, by: str | None) -> str:
        return self.own_stamp({"by": by} if by is not None else None).by

    def _book(self) -> RequestBook:
        from ledger.requests.book import RequestBook

        return RequestBook(self.ledger.store)


def _words(text: str, what: str) -> str:
    if not text.strip():
        raise BadInput(f"The {what} is missing.", "Write a few words.", "bad-field", field="why")
    return validated(Stamp, {"why": text}).why or ""
