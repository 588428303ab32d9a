"""Making requests, offers and queries, and listing them.

What keeps them is imported where it is used, so that a routine command loads none of it.
"""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from commands.service import permissions
from commands.service.playing import Fields, Playing, Vetted
from ledger import limits
from ledger.engine.decision import ACTION
from ledger.engine.resolve import validated
from ledger.errors import BadInput, Forbidden, Refused
from ledger.events.entry import Stamp
from ledger.text.names import fold

if TYPE_CHECKING:
    from commands.service.receipts import EntryReport
    from ledger.engine.decision import Decision
    from ledger.ledger import Stamped
    from ledger.requests.book import RequestBook
    from ledger.requests.costs import Costs
    from ledger.requests.request import Asked, Request
    from projections.state.requests import RequestReport
    from projections.view import View

# A page of settled requests is looked for among this many, so that its time does not grow.
_RECENT = 500
# A refusal that hangs on a secret. Even to say that there is one would let a player probe it.
_HIDDEN = "hidden"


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
            if self._waits(vetted):
                return self._ask_for(vetted, own)
            return self._record_own(command, fields, stamp)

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

        own = self.own_stamp({"why": required_text(text, "question"), "key": key})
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

    def _ask_for(self, vetted: Vetted, stamp: Stamp) -> RequestReport:
        from ledger.requests.checking import Trial, try_out
        from ledger.requests.costs import dearest
        from ledger.requests.request import Asked

        decision, trial = vetted.decision, Trial(None)
        in_turn = self._allow_for_waiting(vetted)
        # A player may ask for what only the other side of a trade cannot afford.
        with suppress(BadInput, Refused):
            trial = try_out(self.ledger, decision)
        stamp, given = stamp.addressed(self.ledger.campaign), decision.given()
        asked = Asked(
            **stamp.model_dump(include={"by", "why", "secret", "seen_by", "key", "source"}),
            written_by=stamp.written_by,
            command=decision.command,
            given=given,
            summary=self._sentence(decision),
            offered_to=given["with_"] if vetted.other_player else None,
            claims=vetted.claims,
            costs=None if trial.costs is None else dearest(trial.costs, in_turn),
            stems_from=trial.secret if self.actor.gm else (),
        )
        return self._make(asked)

    def _sentence(self, decision: Decision) -> str:
        from ledger.requests import wording

        return self._own_sentence(decision) or wording.summary(decision)

    def _own_sentence(self, decision: Decision) -> str | None:
        """As its entry would read, if anyone may read that. An action's would tell of a result,
        which may be another by the time that it is approved."""
        from projections.view import View

        if decision.command.startswith(ACTION) or decision.command == "trade":
            return None
        try:
            entry = self.ledger.carry_out(decision, dry_run=True).entry
        except (BadInput, Refused):
            return None
        public = View(self.ledger, public=True).visibility
        if entry is None or public.private or entry.outcome.secret:
            return None
        return None if public.hides_text(entry.outcome.summary) else entry.outcome.summary

    def _allow_for_waiting(self, vetted: Vetted) -> Costs:
        """What it would cost in its turn. Only the requests that the actor sees count, or a
        refusal would tell of the others."""
        from ledger.requests.checking import rivals_of, try_out
        from projections.state.requests import sees

        view, ledger = self.view(), self.ledger
        seen = (it for it in self._book().waiting() if sees(view, it))
        if not (earlier := rivals_of(ledger.rules, vetted.decision, seen)):
            return ()
        try:
            return try_out(ledger, vetted.decision, (it.asked for it in earlier)).costs or ()
        except (BadInput, Refused) as refusal:
            numbers = [it.number for it in earlier]
            if (error := self.worded(refusal)).code == _HIDDEN:
                return ()
            which = f"request{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
            error.cause = f"Allowing for {which}, still waiting: {error.cause}"
            error.advice = "Withdraw what is no longer wanted, or wait for the GM."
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
        from projections.state.requests import report, with_trial

        shown, asked = report(view, request, _told), request.asked
        if request.status != "waiting" or not asked.command:
            return shown
        decision = None
        try:
            permissions.check_lengths(self.ledger.rules.decision(asked.command), asked.given)
            decision = self.ledger.rules.as_stored(asked.command, asked.given)
            with_trial(shown, view, request, try_out(self.ledger, decision))
        except (BadInput, Refused) as error:
            said = self.worded(error)
            shown.problem = None if said.code == _HIDDEN else said.cause
            # It may be the new price that cannot be met.
            with suppress(BadInput, Refused):
                if decision and shown.problem:
                    with_trial(shown, view, request, try_out(self.ledger, decision, lifted=True))
        return shown

    def _seen(self, view: View, number: int) -> Request:
        """To a player, someone else's is as one that was never made."""
        from ledger.requests.book import no_such_request
        from projections.state.requests import sees

        if not sees(view, request := self._book().get(number)):
            raise no_such_request(number)
        return request

    def _book(self) -> RequestBook:
        from ledger.requests.book import RequestBook

        return RequestBook(self.ledger.store)


def _told(view: View, number: int) -> tuple[str, str] | None:
    """An entry's summary and status. A campaign that was cut short may have lost it."""
    from projections.history.entries import Teller

    if number > view.last:
        return None
    teller = Teller(view, number - 1, sessions=False)
    told = teller.tell(view.history.entry(number), with_events=False)
    return told.summary, told.status


def required_text(text: str, what: str) -> str:
    if not text.strip():
        raise BadInput(f"The {what} is missing.", "Write a few words.", "bad-field", field="why")
    return validated(Stamp, {"why": text}).why or ""
