"""Deciding later entries again, on their recorded dice, once an earlier one has changed."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from ledger.campaign import Campaign, Change
from ledger.corrections.revision import Revision
from ledger.dice import Dice, RollNeeded
from ledger.entry import Entry
from ledger.errors import DowntimeError, Refused, StoreError
from ledger.events import ChoiceOffered
from ledger.invariants import check_invariants
from ledger.outcome import Outcome
from ledger.play import Decided, decide, name_things
from ledger.receipt import Conflict, Remark
from ledger.resolve import validated
from ledger.rulebook import Rulebook

Attempt = Decided | DowntimeError


@dataclass
class Restatement:
    """Walks two campaigns forward side by side: `old` without the correction, `new` with it."""

    old: Campaign
    new: Campaign
    before: Revision
    after: Revision
    keep: Collection[int]
    restated: dict[int, Outcome] = field(default_factory=dict)
    reworded: dict[int, Outcome] = field(default_factory=dict)
    keeps: list[int] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    seen: set[int] = field(default_factory=set)

    def walk(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.seen.add(entry.number)
            if self.after.stands(entry.number):
                if not self.before.stands(entry.number):
                    self.remarks.append(Remark(entry.number, "It was struck out, and is back."))
                self._decide_again(entry)
            self.pass_old(entry)

    def pass_old(self, entry: Entry) -> None:
        if self.before.stands(entry.number):
            self.before.outcome(entry).apply(self.old, entry.number)

    def net(self) -> list[Change]:
        return self.old.changes_to(self.new)

    def _decide_again(self, entry: Entry) -> None:
        number, recorded = entry.number, self.before.outcome(entry)
        attempt = decide_again(self.new, entry, self.after, self.after.is_kept(number))
        if isinstance(attempt, Decided) and attempt.outcome == recorded:
            return
        if self._only_the_rules_changed(entry, attempt):
            if isinstance(attempt, Decided):
                self.new.revert(attempt.changes)
            if (broken := self._reuse(entry, recorded)) is None:
                if not isinstance(attempt, Decided) or attempt.outcome.events != recorded.events:
                    self.remarks.append(
                        Remark(number, "It was recorded under older rules, and stays.")
                    )
                return
            attempt = broken
        if isinstance(attempt, DowntimeError):
            attempt = self._settle(entry, attempt)
        if isinstance(attempt, Decided):
            self._compare(number, recorded, attempt.outcome)

    def _only_the_rules_changed(self, entry: Entry, attempt: Attempt) -> bool:
        number, before, after = entry.number, self.before, self.after
        if not before.stands(number) or before.amended(entry) != after.amended(entry):
            return False
        without = decide_again(self.old, entry, before, before.is_kept(number))
        if isinstance(without, DowntimeError):
            return isinstance(attempt, DowntimeError) and attempt.message == without.message
        self.old.revert(without.changes)
        if isinstance(attempt, DowntimeError):
            return False
        if without.outcome.events == before.outcome(entry).events:
            return without.outcome == attempt.outcome
        return without.outcome.events == attempt.outcome.events

    def _reuse(self, entry: Entry, recorded: Outcome) -> DowntimeError | None:
        try:
            with self.new.watched():
                for event in recorded.events:
                    check_invariants(self.new, event)
                    event.apply(self.new, entry.number)
        except DowntimeError as error:
            name_things(error, self.new)
            return error
        return None

    def _settle(self, entry: Entry, refusal: DowntimeError) -> Attempt:
        """An unsettled conflict goes on as if kept, so that the ones after it are found too."""
        kept = decide_again(self.new, entry, self.after, kept=True)
        if isinstance(kept, DowntimeError):
            self.conflicts.append(Conflict(entry.number, kept.message, can_keep=False))
        elif entry.number in self.keep:
            self.keeps.append(entry.number)
        else:
            self.conflicts.append(Conflict(entry.number, refusal.message, can_keep=True))
        return kept

    def _compare(self, number: int, recorded: Outcome, outcome: Outcome) -> None:
        if (outcome.events, outcome.lifted) != (recorded.events, recorded.lifted):
            self.restated[number] = outcome
        elif outcome != recorded:
            self.reworded[number] = outcome
        self.remark_on(number, recorded, outcome)

    def remark_on(self, number: int, recorded: Outcome, outcome: Outcome) -> None:
        if any(conflict.entry == number for conflict in self.conflicts[-1:]):
            return
        texts = [note for note in outcome.notes if note not in recorded.notes]
        texts += [f"It now overrides: {it}" for it in outcome.lifted if it not in recorded.lifted]
        if recorded.lifted and not outcome.lifted:
            texts.append("It no longer needs its override.")
        self.remarks += [Remark(number, self.new.say(text)) for text in texts]


def decide_again(campaign: Campaign, entry: Entry, revision: Revision, kept: bool) -> Attempt:
    """A kept entry that lacks a roll or a choice goes ahead on its recorded result."""
    first, rolls = revision.as_given(entry)
    dice, typed = Dice(recorded=rolls, fresh=False), revision.amended(entry)
    attempt = _attempt(campaign, typed, first, dice, kept)
    if kept and isinstance(attempt, RollNeeded | _ChoiceNeeded):
        return _attempt(campaign, typed, first, replace(dice, held=True), kept)
    return attempt


def decide_as_typed(campaign: Campaign, typed: Entry, dice: Dice, kept: bool = False) -> Decided:
    decision = validated(Rulebook.of(campaign).decision(typed.command), typed.given)
    override = kept or typed.override is not None
    return decide(campaign, decision, typed.number, dice, override=override, secret=typed.secret)


class _ChoiceNeeded(Refused):
    pass


def _attempt(campaign: Campaign, typed: Entry, first: Outcome, dice: Dice, kept: bool) -> Attempt:
    try:
        decided = decide_as_typed(campaign, typed, dice, kept)
    except StoreError:
        raise
    except DowntimeError as error:
        return error
    for question, offer in _questions(decided.outcome).items():
        if question not in _questions(first):
            campaign.revert(decided.changes)
            prompt = campaign.say(offer.prompt)
            return _ChoiceNeeded(f"It now calls for a choice that nobody made. {prompt}.")
    return decided


def _questions(outcome: Outcome) -> dict[tuple[object, ...], ChoiceOffered]:
    return {
        (it.id, it.least, it.most, *(key for key, _ in it.options)): it
        for it in outcome.events
        if isinstance(it, ChoiceOffered)
    }
