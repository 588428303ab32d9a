"""An action's exact chances, before anyone rolls."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from pydantic import Field, computed_field

from ledger.campaign import Campaign
from ledger.campaign.bank import can_spend
from ledger.campaign.reads import noting
from ledger.dice.checks import Check, Reading
from ledger.dice.rolling import ROLL_FIELDS, Dice, RollNeeded
from ledger.engine.decision import ACTION, Decided, Decision, decide, read_decision, specs
from ledger.engine.enumeration import Enumeration, supposed
from ledger.engine.resolve import Resolver
from ledger.errors import BadInput, DowntimeError
from ledger.events import ChoiceOffered
from projections.odds.percents import percent
from projections.odds.prospects import Exact, Prospects, Ratio, prospects
from projections.results import Result
from projections.view import View

# Each reading of a roll is decided once, to find the chance of a choice.
_MOST_READINGS = 200


class Chance(Result):
    # For a roll that gives an amount, the amount.
    band: str
    label: str
    chance: Ratio = Field(exclude=True)

    @computed_field
    def fraction(self) -> str:
        return Exact.of(self.chance).fraction

    @computed_field
    def value(self) -> float:
        return float(self.chance)


class Odds(Result):
    action: str
    # None if the action calls for no roll.
    pool: str | None = None
    # Best first, after any shift. A roll has bands or amounts.
    bands: list[Chance] = []
    amounts: list[Chance] = []
    # The bands that count as another this time.
    shifts: dict[str, str] = {}
    # The choices that an effect may put, as a vice roll above the stress does. Each is a note too.
    choices: list[Chance] = []
    project: Prospects | None = None
    notes: list[str] = []
    # Where the figures are not for things as they stand.
    assumed: list[str] = []


def odds(
    view: View,
    command: str,
    typed: Mapping[str, object],
    settled: Mapping[str, object] | None = None,
) -> Odds:
    """`settled` holds fields that were resolved earlier, as a request's are."""
    with noting() as read:
        try:
            return _odds(view, command, typed, settled)
        finally:
            # A refusal, like a figure, would rest on a false 0.
            if not view.knows_stats(read):
                raise BadInput("These odds hang on a stat that is hidden.", "Ask the GM.", "hidden")


def _odds(
    view: View, command: str, typed: Mapping[str, object], settled: Mapping[str, object] | None
) -> Odds:
    found = Odds(action=command.removeprefix(ACTION))
    campaign, entry = view.campaign.copy(), view.history.head + 1
    fields = {name: it for name, it in typed.items() if name not in ROLL_FIELDS}
    if fields != typed:
        found.notes.append("The roll that was typed is left out of account.")
    decision = read_decision(
        Resolver(campaign, view.rules), view.rules.decision(command), fields, settled
    )
    enumeration = Enumeration(view.rules, decision, entry + 1)
    if not can_spend(campaign):
        campaign = _in_a_period(view, campaign, enumeration, found)
    needed = enumeration.attempt(campaign, {})
    if not isinstance(needed, RollNeeded):
        return found
    samples = _count(campaign, enumeration, needed, found)
    found.choices = _choices(campaign, enumeration, needed)
    found.notes += [f"{it.label}: {percent(it.chance)}." for it in found.choices]
    lifted = [
        it for it in samples[0].outcome.lifted if all(it in s.outcome.lifted for s in samples)
    ]
    found.assumed += [f"It goes ahead, though the rules would refuse: {it}" for it in lifted]
    found.assumed = [campaign.say(it) for it in found.assumed]
    if subject := _project(campaign, decision, needed, samples):
        if campaign.has(subject) and not view.knows_number((subject, "progress", None)):
            found.notes.append("The project's progress is hidden, and so are its prospects.")
        else:
            found.project = prospects(campaign, enumeration, subject, samples)
            if found.project.by_choice:
                found.assumed.append("A choice that is not answered takes its first options.")
    return found


def _in_a_period(view: View, campaign: Campaign, enumeration: Enumeration, found: Odds) -> Campaign:
    """What a plain `open` would make of the campaign, if the action has a use for that."""
    opened = campaign.copy()
    try:
        now = next(enumeration.endings(campaign, {})).decided.outcome.lifted
        opening = read_decision(Resolver(opened, view.rules), view.rules.decision("open"), {})
        summary = decide(opened, view.rules, opening, enumeration.entry - 1, Dice()).outcome.summary
        if len(next(enumeration.endings(opened, {})).decided.outcome.lifted) >= len(now):
            return campaign
    except DowntimeError:
        return campaign
    found.assumed.append(f"No period is open, so it is as after a plain `open`. {summary}.")
    return opened


def _count(
    campaign: Campaign, enumeration: Enumeration, needed: RollNeeded, found: Odds
) -> list[Decided]:
    """Fills in the chances of the first roll, and returns one ending for each of its bands."""
    check, readings = needed.check, enumeration.readings(needed.check)
    samples = {
        band: next(enumeration.endings(campaign, supposed(needed, reading))).decided
        for band, reading in {it.band: it for it in readings}.items()
    }
    counts_as = {band: it.outcome.rolls[0].band for band, it in samples.items()}
    found.pool = check.describe()
    found.shifts = {band: other for band, other in counts_as.items() if band != other}
    found.notes += [
        f"{check.label_of(band)} counts as {check.label_of(other)} this time."
        for band, other in found.shifts.items()
    ]
    if check.bands:
        found.bands = _bands(check, readings, counts_as)
    else:
        found.amounts = [
            Chance(band=str(it.total), label=f"{it.total:,}", chance=p)
            for it, p in readings.items()
        ]
    if any(len(it.outcome.rolls) > 1 for it in samples.values()):
        found.notes.append("This is the first roll. Another can follow it.")
    found.notes += [check.caveat] if check.caveat else []
    return list(samples.values())


def _choices(campaign: Campaign, enumeration: Enumeration, needed: RollNeeded) -> list[Chance]:
    """A band's own choice is left out, as it has that band's chance."""
    decision, readings = enumeration.decision, enumeration.readings(needed.check)
    if not getattr(decision, "asks_again", False) or len(readings) > _MOST_READINGS:
        return []
    unanswered = decision.model_copy(update={"choose": None})
    trials = Enumeration(enumeration.rules, unanswered, enumeration.entry)
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for reading, chance in readings.items():
        result = trials.attempt(campaign, supposed(needed, reading))
        if not isinstance(result, Decided):
            return []
        offers = (it for it in result.outcome.events if isinstance(it, ChoiceOffered))
        for prompt in dict.fromkeys(it.prompt for it in offers if "question" in it.data):
            chances[campaign.say(prompt)] += chance
    return [
        Chance(band="", label=campaign.say(prompt), chance=chance)
        for prompt, chance in chances.items()
    ]


def _bands(
    check: Check, readings: dict[Reading, Fraction], counts_as: dict[str, str]
) -> list[Chance]:
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for reading, chance in readings.items():
        chances[counts_as[reading.band]] += chance
    return [
        Chance(band=it.key, label=it.label, chance=chances[it.key]) for it in reversed(check.bands)
    ]


def _project(
    campaign: Campaign, decision: Decision, needed: RollNeeded, samples: list[Decided]
) -> str | None:
    """The unfinished project that the action names, or else one that its roll can bring on."""
    fields = (
        it.name for it in specs(type(decision)).values() if it.ref and it.ref.kind == "project"
    )
    named_first = [it for name in fields if isinstance(it := getattr(decision, name), str)]
    moved = [
        it.subject
        for sample in samples
        for it in sample.changes[len(needed.changes) :]
        if it.subject[0] == "p"
        and ((it.field == "progress" and it.after > it.before) or it.after == "ready")
    ]
    subject = next(iter(named_first + moved), None)
    project = campaign.projects.get(subject) if subject else None
    over = project and (project.finished or project.status == "ready" or not project.remaining)
    return None if over else subject
