"""Deciding later entries again, on their recorded dice, once an earlier one has changed."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from ledger.campaign import Campaign, Change
from ledger.corrections.offers import smaller_split
from ledger.corrections.wording import carry_over, inherited, with_secrecy
from ledger.dice.rolling import Dice, RollNeeded
from ledger.engine.decision import Decided, decide
from ledger.engine.invariants import check_invariants
from ledger.engine.play import name_things
from ledger.engine.resolve import validated
from ledger.errors import DowntimeError, Refused, StoreError
from ledger.events import ChoiceOffered, RollMade
from ledger.events.entry import Entry
from ledger.events.outcome import Outcome
from ledger.receipt import Conflict, Remark
from ledger.rulebook.rulebook import Rulebook
from ledger.store.revision import Revision
from ledger.text.names import sentence

Attempt = Decided | DowntimeError
Fields = dict[str, str]


@dataclass
class Restatement:
    """Walks two campaigns forward side by side: `old` without the correction, `new` with it."""

    old: Campaign
    new: Campaign
    before: Revision
    after: Revision
    keep: Collection[int]
    # Whether the correction changes words and secrecy alone, so that no number may move.
    numbers_hold: bool = False
    restated: dict[int, Outcome] = field(default_factory=dict)
    reworded: dict[int, Outcome] = field(default_factory=dict)
    keeps: list[int] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    seen: set[int] = field(default_factory=set)
    # The restated entries that older rules had decided.
    outdated: list[int] = field(default_factory=list)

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
        if isinstance(attempt, Decided) and attempt.outcome.says_the_same(recorded):
            return
        without = self.uncorrected(entry)
        if (held := self._held(entry, without, attempt)) is not None:
            if isinstance(attempt, Decided):
                self.new.revert(attempt.changes)
            if (broken := self.reuse(entry, held)) is None:
                if not isinstance(attempt, Decided) or attempt.outcome.events != held.events:
                    self._remark_that_it_stays(number)
                return self._compare(number, recorded, held)
            attempt = broken
        if isinstance(attempt, DowntimeError):
            attempt = self._settle(entry, attempt)
        if isinstance(attempt, Decided):
            self._compare(number, recorded, attempt.outcome)
            if number in self.restated:
                self.note_newer_rules(entry, without, attempt.outcome)
        return None

    def uncorrected(self, entry: Entry) -> Outcome | DowntimeError | None:
        """What today's rules make of the entry without the correction. None if it was struck."""
        if not self.before.stands(entry.number):
            return None
        without = decide_again(self.old, entry, self.before, self.before.is_kept(entry.number))
        if isinstance(without, DowntimeError):
            return without
        self.old.revert(without.changes)
        return without.outcome

    def _held(
        self, entry: Entry, without: Outcome | DowntimeError | None, attempt: Attempt
    ) -> Outcome | None:
        """The recorded outcome, with only its words and secrecy brought up to date. None if the
        correction changes its numbers, so that the new attempt must replace it."""
        if without is None:
            return None
        recorded = self.before.outcome(entry)
        if isinstance(without, Outcome) and isinstance(attempt, Decided):
            if without.says_the_same(attempt.outcome):
                return recorded
            if held := carry_over(recorded, without, attempt.outcome):
                return held
        refusals = [
            (it.code, it.cause) for it in (without, attempt) if isinstance(it, DowntimeError)
        ]
        if not self.numbers_hold and not (len(refusals) == 2 and refusals[0] == refusals[1]):
            return None
        if isinstance(attempt, Decided):
            return with_secrecy(recorded, attempt.outcome.secret)
        secret = inherited(recorded, self.old, self.new) - {entry.number}
        own = {entry.number} if self.after.amended(entry).secret else set()
        return with_secrecy(recorded, secret | own)

    def in_new_words(self, entry: Entry, without: Outcome | DowntimeError | None) -> Outcome | None:
        """For an amended entry that older rules decided: its record as amended,
        now applied to `new`. None if the amend is of more than words."""
        recorded = self.before.outcome(entry)
        if without is None or (
            isinstance(without, Outcome)
            and without.rules == recorded.rules
            and without.says_the_same(recorded)
        ):
            return None
        versions = []
        for revision in (self.before, self.after):
            attempt = decide_again(self.new, entry, revision, kept=True)
            if isinstance(attempt, DowntimeError):
                return None
            self.new.revert(attempt.changes)
            versions.append(attempt.outcome)
        # Another correction that is judged with this one may have moved its numbers.
        if isinstance(without, Outcome) and not carry_over(recorded, without, versions[0]):
            return None
        held = carry_over(recorded, *versions)
        if held is None or self.reuse(entry, held):
            return None
        return held.model_copy(update={"lifted": recorded.lifted})

    def _remark_that_it_stays(self, number: int) -> None:
        if not self.numbers_hold:
            self.remarks.append(Remark(number, "It was recorded under older rules, and stays."))

    def note_newer_rules(
        self, entry: Entry, without: Outcome | DowntimeError | None, outcome: Outcome
    ) -> None:
        recorded = self.before.outcome(entry)
        reproduced = without is None or getattr(without, "events", None) == recorded.events
        if recorded.rules < outcome.rules or not reproduced:
            self.outdated.append(entry.number)
            said = "It was recorded under older rules, and is restated under today's newer ones."
            self.remarks.append(Remark(entry.number, said))

    def reuse(self, entry: Entry, recorded: Outcome) -> DowntimeError | None:
        """Applies recorded events to `new`, unless they would break an invariant there."""
        try:
            with self.new.watched():
                for event in recorded.events:
                    check_invariants(self.new, Rulebook.of(self.new), event)
                    event.apply(self.new, entry.number)
        except DowntimeError as error:
            name_things(error, self.new)
            return error
        return None

    def _settle(self, entry: Entry, refusal: DowntimeError) -> Attempt:
        """Records a conflict, then goes on as if it were kept, to find the later ones too."""
        offer = self._offer(entry, refusal)
        kept = decide_again(self.new, entry, self.after, kept=True)
        if isinstance(kept, DowntimeError):
            self.conflicts.append(Conflict(entry.number, kept.cause, False, *offer))
        elif entry.number in self.keep:
            self.keeps.append(entry.number)
        else:
            self.conflicts.append(Conflict(entry.number, refusal.cause, True, *offer))
        return kept

    def _offer(self, entry: Entry, refusal: DowntimeError) -> tuple[str | None, Fields | None]:
        """One at a time, as taking it up changes what the later entries have to go on."""
        typed = self.after.amended(entry)
        if any(it.offer for it in self.conflicts) or not (
            offer := smaller_split(self.old, self.new, typed, refusal)
        ):
            return None, None
        amended = typed.model_copy(update={"given": {**typed.given, **offer[1]}})
        attempt = decide_on_record(self.new, amended, *self.after.as_given(entry), kept=False)
        if isinstance(attempt, DowntimeError):
            return None, None
        self.new.revert(attempt.changes)
        return offer

    def _compare(self, number: int, recorded: Outcome, outcome: Outcome) -> None:
        if (outcome.events, outcome.lifted) != (recorded.events, recorded.lifted):
            self.restated[number] = outcome
        elif not outcome.says_the_same(recorded):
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
    return decide_on_record(campaign, revision.amended(entry), *revision.as_given(entry), kept)


def decide_on_record(
    campaign: Campaign, typed: Entry, first: Outcome, rolls: Mapping[str, RollMade], kept: bool
) -> Attempt:
    """`first` is what came of it before. A kept entry that lacks a roll or a choice goes ahead on
    its recorded result."""
    dice = Dice(recorded=rolls, fresh=False)
    attempt = _attempt(campaign, typed, first, dice, kept)
    if kept and isinstance(attempt, RollNeeded | _ChoiceNeeded):
        return _attempt(campaign, typed, first, replace(dice, held=True), kept)
    return attempt


def decide_as_typed(campaign: Campaign, typed: Entry, dice: Dice, kept: bool = False) -> Decided:
    rules = Rulebook.of(campaign)
    decision = validated(rules.decision(typed.command), typed.given)
    override = kept or typed.override is not None
    return decide(
        campaign, rules, decision, typed.number, dice, override=override, secret=typed.secret
    )


class _ChoiceNeeded(Refused):
    """Deciding an entry again puts a question that it did not put before."""


def _attempt(campaign: Campaign, typed: Entry, first: Outcome, dice: Dice, kept: bool) -> Attempt:
    try:
        decided = decide_as_typed(campaign, typed, dice, kept)
    except StoreError:
        raise
    except DowntimeError as error:
        return error
    asked = _questions(first)
    for question, offer in _questions(decided.outcome).items():
        if question not in asked:
            campaign.revert(decided.changes)
            prompt = campaign.say(offer.prompt)
            return _ChoiceNeeded(
                f"It now calls for a choice that nobody made. {sentence(prompt)}",
                "Keep the entry as it was, or drop it.",
                "choice-needed",
            )
    return decided


def _questions(outcome: Outcome) -> dict[tuple[object, ...], ChoiceOffered]:
    """By role, not by id: a merged entry has another number than it was first given."""
    return {
        (it.id.partition(".")[2], it.least, it.most, *(key for key, _ in it.options)): it
        for it in outcome.events
        if isinstance(it, ChoiceOffered)
    }
