"""The slow, obvious account of corrections: a new campaign, fed only the corrected decisions."""

from dataclasses import dataclass, replace

from ledger.campaign import Campaign
from ledger.dice.rolling import Dice, RollNeeded
from ledger.engine.decision import decide
from ledger.events import ChoiceOffered
from ledger.rulebook.rulebook import Rulebook


@dataclass
class Decided:
    number: int
    command: str
    given: dict
    override: bool
    secret: bool
    rolls: dict
    questions: list
    seen_by: list
    kept: bool = False


class Oracle:
    """It is told of each entry as it is written, and keeps an editor's stack of them."""

    def __init__(self):
        self.done = []
        self.undone = []

    def take(self, entry):
        if entry.command == "undo":
            self.undone += [self.done.pop() for _ in entry.correction.targets]
        elif entry.command == "redo":
            self.done += [self.undone.pop() for _ in entry.correction.targets]
        else:
            self.done.append(entry)
            self.undone.clear()

    def stands(self, number):
        """An entry stands unless a later one that stands has struck it out."""
        return not any(
            number in _struck_by(other) and self.stands(other.number) for other in self.done
        )

    def corrected(self):
        decisions = []
        for entry in self.done:
            if entry.command not in ("void", "amend"):
                anchor = entry.correction.reach[-2] if entry.correction else None
                decisions.insert(_position(decisions, anchor), _decided(entry))
        by_number = {it.number: it for it in decisions}
        for entry in self.done:
            if entry.correction and self.stands(entry.number):
                for number in entry.correction.keeps:
                    by_number[number].kept = True
                # A struck correction can be hidden too.
                if entry.command == "amend" and entry.correction.targets[0] in by_number:
                    _amend(by_number[entry.correction.targets[0]], entry.correction)
        return [it for it in decisions if self.stands(it.number)]

    def audiences(self):
        """For each standing secret entry that is not revealed to all, the players who see it."""
        corrected = self.corrected()
        found = {it.number: set(it.seen_by) for it in corrected if it.secret}
        for it in (it.given for it in corrected if it.command == "reveal"):
            if "to" not in it:
                found.pop(it["entry"], None)
            elif it["entry"] in found:
                found[it["entry"]].update(it["to"])
        return found

    def campaign(self):
        campaign = Campaign()
        for it in self.corrected():
            _feed(campaign, it)
        return campaign


def _struck_by(entry):
    said = entry.correction
    return () if said is None else (*said.drops, *said.targets * (entry.command == "void"))


def _position(decisions, anchor):
    """The state machine only ever puts a late entry before a decision that is not undone."""
    numbers = [it.number for it in decisions]
    return len(numbers) if anchor is None else numbers.index(anchor)


def _questions(outcome):
    offers = [it for it in outcome.events if isinstance(it, ChoiceOffered)]
    return [(it.id, it.least, it.most, [key for key, _ in it.options]) for it in offers]


def _decided(entry):
    return Decided(
        entry.number,
        entry.command,
        dict(entry.given),
        entry.override is not None,
        entry.secret,
        {roll.role: roll for roll in entry.outcome.rolls},
        _questions(entry.outcome),
        list(entry.seen_by),
    )


def _amend(decided, said):
    for name, value in said.fields.items():
        if isinstance(value, dict):
            value = {
                k: v for k, v in (decided.given.get(name, {}) | value).items() if v is not None
            }
        decided.given[name] = value
    decided.given = {name: value for name, value in decided.given.items() if value is not None}
    decided.secret = said.stamp.get("secret", decided.secret)
    decided.seen_by = said.stamp.get("seen_by", decided.seen_by)
    if said.fields:
        outcome = said.restated[decided.number]
        decided.questions = _questions(outcome)
        for roll in outcome.rolls:
            same_faces = roll.faces and roll.faces == getattr(
                decided.rolls.get(roll.role), "faces", ()
            )
            if same_faces or {"dice", "total", "result"} & set(said.fields):
                decided.rolls[roll.role] = roll


def _feed(campaign, it):
    decision = Rulebook.of(campaign).decision(it.command).model_validate(it.given)
    dice = Dice(recorded=it.rolls, fresh=False)
    options = {"override": it.override or it.kept, "secret": it.secret}
    try:
        result = decide(campaign, Rulebook.of(campaign), decision, it.number, dice, **options)
        if all(question in it.questions for question in _questions(result.outcome)):
            return
        campaign.revert(result.changes)
    except RollNeeded:
        pass
    assert it.kept, f"entry {it.number} lacks a roll or a choice, and was no conflict"
    decide(
        campaign, Rulebook.of(campaign), decision, it.number, replace(dice, held=True), **options
    )
