"""What may be done with a request that waits.

What keeps them is imported where it is used, so that a routine command loads none of it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from commands.service.requesting import Requesting, required_text
from ledger.engine.house_rules import SELF_SERVE
from ledger.errors import BadInput, Forbidden, Refused
from ledger.text.names import fold

if TYPE_CHECKING:
    from commands.service.approving import Approvals
    from commands.service.receipts import EntryReport
    from ledger.ledger import Stamped
    from ledger.requests.request import Request
    from projections.state.requests import RequestReport
    from projections.view import View


class Settling(Requesting):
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
                    done.waiting.append(PassedOver(request.number, error.cause, ready))
            else:
                own = own.model_copy(update={"key": None})
        return done

    def reject(self, id: int, why: str, by: str | None = None) -> RequestReport:
        self._require_gm("reject a request")
        with self._changing(id) as request:
            request.reject(self._name(by), required_text(why, "reason"))
        return self.request_of(id)

    def answer_query(self, id: int, text: str, by: str | None = None) -> RequestReport:
        self._require_gm("answer a query")
        with self._changing(id) as request:
            if request.asked.command:
                raise BadInput(f"Request {id} is not a query.", "Approve it or reject it.")
            request.approve(self._name(by), None, required_text(text, "answer"))
        return self.request_of(id)

    def withdraw(self, id: int, by: str | None = None) -> RequestReport:
        with self._changing(id) as request:
            if not self.actor.gm and fold(request.asked.by) != fold(self.actor.name):
                raise Forbidden("Only whoever made an offer can withdraw it.", "Decline it.")
            request.withdraw(self._name(by))
        return self.request_of(id)

    def agree(self, id: int, by: str | None = None, terms: str | None = None) -> RequestReport:
        """The author's word on what a request has come to cost. `terms` are the `new_terms` that
        they were shown, so that they never agree to a cost that has moved again since."""
        from ledger.requests.checking import try_out

        with self._changing(id) as request:
            asked = request.asked
            if not self.actor.gm and fold(asked.by) != fold(self.actor.name):
                raise Forbidden("Only whoever asked can agree to a new cost.", "Wait for them.")
            now = self._shown(self.view(), request).new_terms
            if now and terms not in (None, now):
                raise Refused(f"The cost has moved again. {now}", "Agree again.", "new-terms")
            if now:
                decision = self.ledger.rules.as_stored(asked.command, asked.given)
                costs = try_out(self.ledger, decision, lifted=True).costs
                renewed = {"costs": costs, "summary": self._sentence(decision)}
                request.renew(self._name(by), asked.model_copy(update=renewed))
        return self.request_of(id)

    def withdraw_all_of(self, player: str) -> list[int]:
        """For someone who has left, and so can no longer answer for what they asked."""
        self._require_gm("withdraw another's requests")
        with self.ledger.writing():
            book = self._book()
            theirs = [it for it in book.waiting() if fold(it.asked.by) == fold(player)]
            for request in theirs:
                request.withdraw(self.actor.name)
                book.keep(request)
        return [request.number for request in theirs]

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
                claims = asked.claims or decision.claims(view.today, self.ledger.rules)
                if theirs and not claims and SELF_SERVE.covers(view.today, asked.command):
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
