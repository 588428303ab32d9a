"""Working out the entry that a void, an amend or a late decision would append."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.campaign import Campaign
from ledger.campaign.secrecy import has_reveal, unrevealed
from ledger.corrections.amendment import check_publishes_no_words, read_amendment, read_stamp, spelt
from ledger.corrections.drafting import Drafter
from ledger.corrections.late import Late
from ledger.corrections.restate import Restatement, decide_as_typed
from ledger.corrections.wording import with_secrecy
from ledger.dice.rolling import ROLL_FIELDS, Dice, RollNeeded
from ledger.engine.decision import Decision, read_decision
from ledger.engine.resolve import Resolver, validated
from ledger.errors import BadInput, Refused, RuleRefused
from ledger.events import RollMade
from ledger.events.entry import Entry, Place
from ledger.events.outcome import Outcome
from ledger.receipt import Receipt
from ledger.rulebook.rulebook import Rulebook
from ledger.store.revision import Revision
from ledger.text.names import slug


@dataclass(frozen=True)
class Void:
    entry: int


@dataclass(frozen=True)
class Amend:
    entry: int
    fields: Mapping[str, Any]
    # Given when `fields` are as an amend stores them, and need no reading: the rest of that amend.
    stamp: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Insert:
    before: int
    command: str
    fields: Mapping[str, Any]
    # Rolls that an earlier try at this has made, so that settling a conflict is no new roll.
    rolls: Mapping[str, RollMade] = field(default_factory=dict)
    # Whether names must be typed in full.
    exact: bool = False
    # Whether `fields` are as an entry stores them, and need no reading.
    stored: bool = False


Request = Void | Amend | Insert


class Planner(Drafter):
    def plan(self, request: Request) -> Receipt:
        if both := set(self.keep) & set(self.drop):
            raise BadInput(f"Entry {min(both)} is both kept and dropped.", "Choose one.")
        if isinstance(request, Void):
            return self._void(request)
        return self._amend(request) if isinstance(request, Amend) else self._insert(request)

    def _void(self, request: Void) -> Receipt:
        target = self.standing(request.entry, "voided")
        draft = self.draft_void(target)
        then, before = self.history.corrected_before(target.place)
        work = self.work(then, before, draft)
        work.walk(self.history.onward(before, target.place, "Deciding again"))
        return self.finish(draft, work)

    def draft_void(self, target: Entry) -> Entry:
        if target.number == 1:
            raise Refused("Entry 1 starts the campaign, and cannot be voided.")
        if target.command in ("undo", "redo"):
            raise Refused(
                f"Entry {target.number} only moves along the undo stack, and cannot be voided.",
                "Use `downtime undo` or `downtime redo`, or void the entry itself.",
            )
        return self.draft("void", f"Voids entry {target.number}", target.place, target.number)

    def _amend(self, request: Amend) -> Receipt:
        revision = self.history.revision(request.entry)
        names = {slug(it) for it in (*request.fields, *(request.stamp or ()))}
        if names and names <= {"secret", "seen-by"} and not revision.stands(request.entry):
            return self._hide(request, revision)
        target = self.standing(request.entry, "amended")
        self.check_amendable(target)
        then, before = self.history.corrected_before(target.place)
        draft = self.draft_amend(request, target, then, before)
        assert draft.correction is not None
        work = self.work(then, before, draft)
        self.check_differs(draft, target, before, work.after)
        later = self.history.onward(before, target.place, "Deciding again")
        if fields := draft.correction.fields:
            self.restate_target(work, target, fields)
            work.pass_old(next(later))
        work.walk(later)
        receipt = self.finish(draft, work)
        if request.stamp is None:
            receipt.warnings += self.check_secret_amend(draft, target, work)
        return receipt

    def _hide(self, request: Amend, before: Revision) -> Receipt:
        """A struck entry counts for nothing, so nothing is decided again."""
        target = self.history.entry(request.entry)
        typed = {
            slug(name).replace("-", "_"): None if it == "" else it
            for name, it in request.fields.items()
        }
        stamp = dict(request.stamp or read_stamp(before.amended(target), typed, self.today))
        if not stamp.get("secret"):
            raise BadInput(f"Entry {target.number} already says that.", "secret=yes hides it.")
        if self._reveals_of(target, before):
            raise Refused(
                f"Entry {target.number} has been revealed.",
                f"Void entry {min(self._reveals_of(target, before))} to hide it again.",
            )
        said = f"seen-by={','.join(stamp['seen_by'])}" if "seen_by" in stamp else "secret=yes"
        recorded = before.outcome(target)
        draft = self.draft(
            "amend",
            f"Amends entry {target.number}: {said}",
            target.place,
            target.number,
            stamp=stamp,
            restated={target.number: with_secrecy(recorded, {*recorded.secret, target.number})},
        )
        self.check_differs(draft, target, before, Revision([*before.corrections, draft]))
        return Receipt(draft, self.today, [])

    def check_amendable(self, target: Entry) -> None:
        if not target.decides:
            raise Refused(
                f"Entry {target.number} is a correction, and cannot be amended.",
                f"Void it with `downtime void {target.number}`, or amend the entry it corrects.",
            )

    def draft_amend(self, request: Amend, target: Entry, then: Campaign, before: Revision) -> Entry:
        was = before.amended(target)
        if request.stamp is None:
            fields, stamp = read_amendment(
                was, request.fields, Resolver(then, Rulebook.of(then), self.today)
            )
        else:
            fields, stamp = dict(request.fields), dict(request.stamp)
        if self.blank.override:
            stamp["override"] = self.blank.override
        if stamp.get("secret"):
            self.drop = {*self.drop, *self._reveals_of(target, before)}
        summary = f"Amends entry {target.number}: {spelt(fields | stamp, was, then)}"
        return self.draft("amend", summary, target.place, target.number, fields=fields, stamp=stamp)

    def keeps_numbers(self, request: Amend) -> bool:
        """Whether it is of narration or secrecy alone, as far as can be told before reading it."""
        names = {slug(it) for it in (*request.fields, *(request.stamp or ()))}
        return not self.blank.override and names <= {"why", "by", "secret", "seen-by"}

    def check_differs(self, draft: Entry, target: Entry, before: Revision, after: Revision) -> None:
        assert draft.correction is not None
        if after.amended(target) == before.amended(target) and not (
            draft.correction.stamp.get("secret") and self._reveals_of(target, before)
        ):
            raise BadInput(
                f"Entry {target.number} already says that.", "Give a value that differs."
            )

    def check_secret_amend(self, draft: Entry, target: Entry, work: Restatement) -> list[str]:
        """The warning for a secret amend of a public entry."""
        said = draft.correction
        assert said is not None
        outcome = work.restated.get(target.number) or work.before.outcome(target)
        if not draft.secret or unrevealed(work.new, outcome.secret):
            return []
        check_publishes_no_words(work.before.amended(target), said.fields, said.stamp, work.new)
        return [
            f"Entry {target.number} stays public, with its new values. Add secret=yes to hide it."
        ]

    def _reveals_of(self, target: Entry, revision: Revision) -> set[int]:
        """They are dropped when their entry is hidden again."""
        if not has_reveal(self.today, target.number):
            return set()
        return {
            entry.number
            for entry in self.history.stream(target.number)
            if entry.command == "reveal"
            and revision.stands(entry.number)
            and revision.amended(entry).given["entry"] == target.number
        }

    def restate_target(self, work: Restatement, target: Entry, fields: Mapping[str, Any]) -> None:
        recorded, without = work.before.outcome(target), work.uncorrected(target)
        new_dice = any(fields.get(name) is not None for name in ROLL_FIELDS)
        outcome = None if new_dice else work.in_new_words(target, without)
        if outcome is None:
            dice = Dice(recorded=work.after.as_given(target)[1], fresh=new_dice)
            outcome = self._decide_amended(work, work.after.amended(target), dice)
            work.note_newer_rules(target, without, outcome)
        work.restated[target.number] = outcome
        work.remark_on(target.number, recorded, outcome)

    def _decide_amended(self, work: Restatement, typed: Entry, dice: Dice) -> Outcome:
        kept = work.after.is_kept(typed.number)
        try:
            return decide_as_typed(work.new, typed, dice, kept).outcome
        except RollNeeded as error:
            error.advice = "A correction never rolls. Add result=, total= or dice= from the table."
            if error.role != "roll":
                error.advice = (
                    "A correction never rolls. Give dice= with every roll's faces in turn."
                )
            raise
        except RuleRefused:
            if typed.number not in self.keep:
                raise
        work.keeps.append(typed.number)
        return decide_as_typed(work.new, typed, dice, kept=True).outcome

    def place_before(self, number: int) -> Place:
        anchor = self.history.entry(number)
        if anchor.number == 1:
            raise BadInput("Nothing comes before entry 1.", "The earliest is --before 2.")
        return (*(anchor.place if anchor.decides else (anchor.number,)), self.blank.number)

    def read_late(self, request: Insert, then: Campaign) -> Decision:
        kind = Rulebook.of(then).decision(request.command)
        if request.stored:
            decision = validated(kind, request.fields)
        else:
            decision = read_decision(
                Resolver(then, Rulebook.of(then), self.today, request.exact), kind, request.fields
            )
        decision.vet(self.history.outcome, self.today)
        return decision

    def _insert(self, request: Insert) -> Receipt:
        place = self.place_before(request.before)
        then, before = self.history.corrected_before(place)
        decision = self.read_late(request, then)
        late = Late(self, decision, place, then, before)
        try:
            if request.rolls:
                return late.settled(decision, Dice(self.roller, request.rolls, not request.stored))
            return late.receipt(self, decision, Dice())
        except RollNeeded as needed:
            if needed.check.lacks_dice:
                raise
            return late.on_a_roll(needed)

    def standing(self, number: int, done: str, revision: Revision | None = None) -> Entry:
        entry, revision = self.history.entry(number), revision or self.history.revision(number)
        if not revision.stands(number):
            verb, by = revision.marks(number)[-1]
            back = "downtime redo" if verb == "undone" else f"downtime void {by}"
            raise Refused(
                f"Entry {number} was {verb} by entry {by}, so it cannot be {done}.",
                f"`{back}` brings it back"
                + (", if nothing has been written since." if verb == "undone" else ".")
                + f" `downtime amend {number} secret=yes` hides it." * (done == "amended"),
            )
        return entry
