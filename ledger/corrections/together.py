"""Several corrections judged as one: a single walk, in which each takes effect at its place.

Each becomes an ordinary entry, and holds what became of the entries from its reach up to the next
one's, so that it can later be voided alone. The states in between may be impossible, so the last
holds the whole net change.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.corrections.drafting import check_settlements
from ledger.corrections.plan import Amend, Insert, Planner, Request, Void
from ledger.corrections.restate import Restatement, decide_as_typed
from ledger.dice.rolling import ROLL_FIELDS, Dice, RollNeeded
from ledger.errors import BadInput, DowntimeError
from ledger.events.entry import Entry, Place, order
from ledger.messages.parts import field
from ledger.receipt import Receipt
from ledger.store.history import History
from ledger.store.revision import Revision


class StampedCorrection(NamedTuple):
    request: Request
    # Its entry to be, so far with only a number and a stamp.
    blank: Entry


def plan_together(
    history: History,
    today: Campaign,
    parts: Sequence[StampedCorrection],
    keep: Collection[int],
    drop: Collection[int],
) -> Receipt:
    """The receipt's entry is the last of them. An error's `part` counts from 0."""
    check_settlements(keep, drop)
    return _Together(history, today, parts, keep, drop).plan()


class _Together:
    def __init__(
        self,
        history: History,
        today: Campaign,
        parts: Sequence[StampedCorrection],
        keep: Collection[int],
        drop: Collection[int],
    ) -> None:
        self.history, self.drop = history, set(drop)
        # All by the number that the part's entry will have.
        self.requests = {it.blank.number: it.request for it in parts}
        self.planners = {it.number: Planner(history, today, it, keep, (), None) for _, it in parts}
        self.drafts: dict[int, Entry] = {}
        self.first, self.last = min(self.requests), max(self.requests)
        self.warnings: list[str] = []
        # By target, the parts that amend it.
        self.amends: dict[int, list[int]] = defaultdict(list)

    def plan(self) -> Receipt:
        for number in self.requests:
            with self._blaming(number):
                self.drafts[number] = self._sketch(number)
        start = min((it.place for it in self.drafts.values()), key=order)
        then, before = self.history.corrected_before(start)
        self._check_targets(before)
        holds = all(self._moves_no_number(it) for it in self.requests)
        last = self.planners[self.last]
        work = Restatement(then, then.copy(), before, self._after(before), last.keep, holds)
        for entry in self.history.onward(work.after, start, "Deciding again"):
            if entry.number in self.requests:
                with self._blaming(entry.number):
                    self._insert(work, entry.number)
            elif entry.number in self.amends:
                self._amend(work, entry)
            else:
                work.walk([entry])
        self._check_secret_amends(work)
        receipt = replace(last, drop=self.drop).finish(self.drafts[self.last], work)
        *receipt.earlier, receipt.entry = self._shared_out(receipt)
        receipt.restated = [it for it in receipt.restated if it not in self.amends]
        receipt.warnings += self.warnings
        return receipt

    def _sketch(self, number: int) -> Entry:
        """Fields are read later, at their place, where another part may have added a name."""
        request, planner = self.requests[number], self.planners[number]
        if isinstance(request, Insert):
            return planner.draft(request.command, "", planner.place_before(request.before))
        target = self.history.entry(request.entry)
        if isinstance(request, Void):
            return planner.draft_void(target)
        planner.check_amendable(target)
        self.amends[target.number].append(number)
        return planner.draft("amend", "", target.place, target.number)

    def _check_targets(self, before: Revision) -> None:
        """A target may be one that another part brings back, but not one that it strikes out."""
        targets = {n: it.entry for n, it in self.requests.items() if not isinstance(it, Insert)}
        for number, target in targets.items():
            others = (it for it in self.drafts.values() if it.number != number)
            revision = Revision([*before.corrections, *others])
            done = "voided" if isinstance(self.requests[number], Void) else "amended"
            with self._blaming(number):
                struck_here = not revision.stands(target) and (
                    revision.marks(target)[-1].by >= self.first
                )
                if struck_here or target in self.drop:
                    raise BadInput(
                        f"Entry {target} is already struck out by this correction, "
                        f"so it cannot be {done}.",
                        "Leave out one of the two.",
                        "struck-here",
                        entry=target,
                    )
                self.planners[number].standing(target, done, revision)

    def _moves_no_number(self, number: int) -> bool:
        request, planner = self.requests[number], self.planners[number]
        if isinstance(request, Amend) and not planner.keeps_numbers(request):
            return False
        entries = (self.drafts[number], *map(self.history.entry, self.drop))
        return all(map(planner.moves_no_number, entries))

    def _after(self, before: Revision) -> Revision:
        *earlier, last = self.drafts.values()
        return Revision([*before.corrections, *earlier, _saying(last, drops=(*self.drop,))])

    def _insert(self, work: Restatement, number: int) -> None:
        request = self.requests[number]
        assert isinstance(request, Insert)
        decision = self.planners[number].read_late(request, work.new)
        draft = self.drafts[number].model_copy(
            update={"command": decision.command, "given": decision.given()}
        )
        try:
            decided = decide_as_typed(
                work.new, draft, Dice(None, request.rolls, not request.stored)
            )
        except RollNeeded as needed:
            needed.advice = (
                f"Corrections that are judged together never roll. Add {field('result')}, "
                f"{field('total')} or {field('dice')} from the table, "
                "or make this late entry by itself."
            )
            raise
        self.drafts[number] = draft.model_copy(update={"outcome": decided.outcome})
        self.warnings += decided.warnings

    def _amend(self, work: Restatement, target: Entry) -> None:
        fields: dict[str, object] = {}
        for number in self.amends[target.number]:
            request, planner = self.requests[number], self.planners[number]
            assert isinstance(request, Amend)
            with self._blaming(number):
                draft = self.drafts[number] = planner.draft_amend(
                    request, target, work.new, work.after
                )
            assert draft.correction is not None
            if _has_dice(fields) and _has_dice(draft.correction.fields):
                message = f"The roll of entry {target.number} is amended twice."
                raise BadInput(
                    message,
                    "Leave out one of the two.",
                    "roll-amended-twice",
                    part=number - self.first,
                    entry=target.number,
                )
            fields |= draft.correction.fields
            self.drop.update(draft.correction.drops)
            was, work.after = work.after, self._after(work.before)
            with self._blaming(number):
                planner.check_differs(draft, target, was, work.after)
        with self._blaming(number):
            if fields:
                planner.restate_target(work, target, fields)
                work.pass_old(target)
            else:
                work.walk([target])

    def _check_secret_amends(self, work: Restatement) -> None:
        """After the walk, since a later entry may reveal the target."""
        for number, request in self.requests.items():
            if isinstance(request, Amend) and request.stamp is None:
                draft, target = self.drafts[number], self.history.entry(request.entry)
                with self._blaming(number):
                    self.warnings += self.planners[number].check_secret_amend(draft, target, work)

    def _shared_out(self, receipt: Receipt) -> list[Entry]:
        assert receipt.entry is not None
        assert receipt.entry.correction is not None
        whole = receipt.entry.correction
        by_reach = sorted((order(it.place), it.number) for it in self.drafts.values())
        reaches = [reach for reach, _ in by_reach]
        touched = {*whole.restated, *whole.reworded, *whole.keeps, *self.drop}
        places = {it: order(self._place_of(it)) for it in touched}
        holder = {it: by_reach[bisect_right(reaches, at) - 1][1] for it, at in places.items()}
        # The reveals that an amend drops come back with that amend.
        for number, draft in self.drafts.items():
            holder |= dict.fromkeys(draft.correction.drops if draft.correction else (), number)
        entries = []
        for number, draft in self.drafts.items():
            said = draft.correction
            assert said is not None
            own = {it for it, by in holder.items() if by == number}
            # An amend's outcomes also say what its new dice are, and what it has made secret.
            amended = set(said.targets if said.fields else ())
            if said.stamp.get("secret"):
                amended = {it for it, at in places.items() if at >= order(draft.place)}
            held = own | amended
            entries.append(
                _saying(
                    draft,
                    keeps=tuple(it for it in whole.keeps if it in own),
                    drops=tuple(sorted(self.drop & own)),
                    restated={n: it for n, it in whole.restated.items() if n in held},
                    reworded={n: it for n, it in whole.reworded.items() if n in own},
                    net=whole.net if number == self.last else (),
                    together=(self.first, self.last),
                )
            )
        return entries

    def _place_of(self, number: int) -> Place:
        entry = self.history.entry(number)
        return entry.place if entry.decides else (number,)

    @contextmanager
    def _blaming(self, number: int) -> Iterator[None]:
        try:
            yield
        except DowntimeError as error:
            error.data["part"] = number - self.first
            raise


def _has_dice(fields: Mapping[str, object]) -> bool:
    return any(fields.get(name) is not None for name in ROLL_FIELDS)


def _saying(draft: Entry, **said: object) -> Entry:
    assert draft.correction is not None
    return draft.model_copy(update={"correction": draft.correction.model_copy(update=said)})
