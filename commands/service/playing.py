"""A decision as its actor may make it. A player's is read among what they see, and told so."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import NamedTuple

from commands.service import permissions
from commands.service.proposals import Record
from commands.service.receipts import EntryReport, entry_report, player_report
from commands.service.viewing import Viewing
from commands.service.writing import Writing
from ledger.engine.decision import Decision, FigureNeeded, read_decision, specs
from ledger.engine.house_rules import SELF_SERVE
from ledger.engine.resolve import Resolver, validated
from ledger.engine.traits import Trait
from ledger.errors import BadInput, DowntimeError, Forbidden, Refused
from ledger.events.entry import Stamp
from ledger.ledger import Ledger, Stamped
from ledger.receipt import Receipt
from ledger.text.names import fold
from projections.discretion import foreseen, refusal_for, tried_for
from projections.view import View

Fields = Mapping[str, object]
Trial = Callable[[Ledger, View, Decision, Stamp], Receipt]


class Vetted(NamedTuple):
    decision: Decision
    # The fields in which a player asserts what only the GM can vouch for.
    claims: tuple[str, ...] = ()
    # The GM's figures that it cannot do without.
    needs: tuple[str, ...] = ()
    # Whether it waits whatever the house rules say.
    needs_gm: bool = False
    # Whoever plays the other side of a trade, and so must accept it.
    other_player: str | None = None


class Playing(Writing, Viewing):
    def may_record(self, command: str) -> bool:
        """Whether the actor may ask for it. A player may still need approval."""
        rules = self.ledger.rules
        return (
            command in rules.decisions
            if self.actor.gm
            else rules.has(command, Trait.OPEN_TO_PLAYERS)
        )

    def open_fields(self, command: str) -> set[str]:
        if not self.may_record(command):
            return set()
        kind = self.ledger.rules.decision(command)
        return set(specs(kind)) if self.actor.gm else permissions.open_fields(kind)

    def may_answer(self, choice: str) -> bool:
        whole = self.ledger.campaign
        found = whole.choices.get(choice)
        if found is None or found.finished:
            return False
        return self.actor.gm or permissions.may_answer(
            self.actor.name, self.ledger.rules, whole, found
        )

    def needs_approval(self, command: str) -> bool:
        """As a rule. A self-serve one needs it too if it holds a claim, or others' characters."""
        self.ledger.refresh()
        own = self.actor.gm or command == "choose"
        return not (own or SELF_SERVE.covers(self.ledger.campaign, command))

    def check(self, command: str, fields: Fields | None = None) -> EntryReport:
        """A preview for this actor. It never rolls or writes, and raises what a write would."""
        if self.actor.gm:
            return self.preview(Record(command, fields or {}))
        with self.ledger.one_thread:
            view, stamp = self.view(), self.own_stamp(None)
            decision = self._read(view, command, fields or {})
            shown, needs = self._tried(foreseen, view, decision, stamp)
            vetted = self._judged(view, decision, shown, needs)
            pool = shown.forecast.check.describe() if shown.forecast else ""
            if view.visibility.hides_odds(command, decision.given(), pool):
                shown.forecast = None
            report = player_report(self.ledger, view, shown)
            report.asks, report.claims = self._waits(vetted), list(vetted.claims)
            report.needs = list(needs)
            return report

    def vet(self, command: str, fields: Fields) -> Vetted:
        """Raises unless the actor may ask for this, and the rules would take it as things stand."""
        with self.ledger.one_thread:
            view, stamp = self.view(), self.own_stamp(None)
            decision = self._read(view, command, fields)
            if self.actor.gm:
                needs = self._tried(tried_for, view, decision, stamp)[1]
                return Vetted(decision, self._claims(view, decision), needs)
            # Whether someone else can afford it is not for the asker to find out.
            shared = any(permissions.others_in(self.actor.name, view.campaign, decision))
            tried, needs = self._tried(foreseen if shared else tried_for, view, decision, stamp)
            return self._judged(view, decision, tried, needs)

    def _tried(
        self, trial: Trial, view: View, decision: Decision, stamp: Stamp
    ) -> tuple[Receipt, tuple[str, ...]]:
        """With the GM's figures that it stopped for want of."""
        try:
            return trial(self.ledger, view, decision, stamp), ()
        except FigureNeeded as needed:
            return Receipt(None, self.ledger.campaign), (needed.field,)

    def _judged(
        self, view: View, decision: Decision, tried: Receipt, needs: tuple[str, ...]
    ) -> Vetted:
        others = dict(permissions.others_in(self.actor.name, view.campaign, decision))
        partner = view.campaign.characters.get(others.get("with_", ""))
        other_player = partner.player if partner and not partner.retired else None
        claims = self._claims(view, decision)
        at_the_table = tried.forecast and tried.forecast.check.lacks_dice
        needs_gm = bool(claims or needs or at_the_table or (others and not other_player))
        return Vetted(decision, claims, needs, needs_gm, other_player or None)

    def _claims(self, view: View, decision: Decision) -> tuple[str, ...]:
        """A figure that is settled in secret is still a claim, or its passing would tell."""
        found = decision.claims(view.today, self.ledger.rules)
        if view.visibility.public:
            found |= decision.claims(view.campaign, view.rules)
        return tuple(sorted(found))

    def _waits(self, vetted: Vetted) -> bool:
        command = vetted.decision.command
        if command == "choose":
            return False
        return vetted.needs_gm or bool(vetted.other_player) or self.needs_approval(command)

    def own_stamp(self, given: Stamped) -> Stamp:
        """A player's keys are kept apart from everyone else's, and so tell nothing of them."""
        if self.actor.gm:
            return self._stamp(given)
        said = dict(
            given.model_dump(exclude_unset=True) if isinstance(given, Stamp) else given or {}
        )
        why, key = said.pop("why", None), said.pop("key", None)
        for name, value in said.items():
            if value and (name, value) != ("by", self.actor.name):
                label = name.replace("_", "-")
                raise Forbidden(f'Only a GM can give "{label}".', "Leave it out.", field=name)
        stamp = validated(Stamp, {"by": self.actor.name, "why": why, "key": key})
        if stamp.key is None:
            return stamp
        digest = sha256(f"{fold(self.actor.name)}\n{stamp.key}".encode()).hexdigest()
        return stamp.model_copy(update={"key": f"player:{digest[:32]}"})

    def own_repeat(self, stamp: Stamped) -> EntryReport | None:
        """The report of the actor's first entry with this stamp's key, if there is one."""
        self.ledger.refresh()
        receipt = self.ledger.repeat(self.own_stamp(stamp))
        return self._report(receipt) if receipt else None

    def report_of(self, entry: int) -> EntryReport:
        """Of an entry that has been written, with the changes that it made then."""
        from projections.history.replay import show

        view = self.view()
        receipt = Receipt(view.history.entry(entry), self.ledger.campaign, written=True)
        report = self._report(receipt)
        if report.told:
            report.told.changes = show(view, entry).telling.changes
        return report

    def worded(self, error: DowntimeError) -> DowntimeError:
        return refusal_for(self.view(), error)

    def _record_own(self, command: str, fields: Fields, stamp: Stamped = None) -> EntryReport:
        """Whether it needs approval is for the caller to settle first."""
        if self.actor.gm:
            return self.record(command, fields, stamp)
        own = self.own_stamp(stamp)
        with self.ledger.writing():
            receipt = self.ledger.repeat(own)
            if receipt is None:
                view = self.view()
                decision = self._read(view, command, fields)
                tried_for(self.ledger, view, decision, own)
                receipt = self._roll(view, decision, own)
        return self._report(receipt)

    def _roll(self, view: View, decision: Decision, stamp: Stamp) -> Receipt:
        """Dice that the rules then refuse are noted all the same, so no try is a free one."""
        ledger, roller = self.ledger, self.ledger.roller
        thrown: list[str] = []

        def watched(sides: int) -> int:
            assert roller is not None
            face = roller(sides)
            thrown.append(f"{face} on a d{sides}")
            return face

        ledger.roller = watched if roller else None
        try:
            return ledger.carry_out(decision, stamp)
        except (BadInput, Refused) as error:
            if not thrown:
                raise refusal_for(view, error) from None
        finally:
            ledger.roller = roller
        action = decision.command.removeprefix("do ")
        text = f"A roll for {action} is for the GM to settle, as the rules refuse what came of it"
        # The size of a pool can tell of a private number.
        stamp = stamp.model_copy(update={"secret": view.visibility.private is not None})
        return ledger.decide("note", {"text": f"{text}: {', '.join(thrown[:50])}."}, stamp)

    def _read(self, view: View, command: str, fields: Fields) -> Decision:
        rules, seen = self.ledger.rules, Resolver(view.campaign, view.rules)
        kind = rules.decision(command)
        permissions.check_lengths(kind, fields)
        if self.actor.gm:
            return read_decision(seen, kind, fields)
        if not self.may_record(command):
            raise Forbidden("Only a GM can record that.", permissions.ASK)
        permissions.check_fields(kind, fields)
        permissions.check_characters(self.actor.name, seen, view.today, kind, fields)
        decision = read_decision(seen, kind, fields)
        permissions.check_decision(self.actor.name, rules, view.today, decision)
        return decision

    def _report(self, receipt: Receipt) -> EntryReport:
        if self.actor.gm:
            return entry_report(self.ledger, receipt)
        return player_report(self.ledger, self.view(), receipt)
