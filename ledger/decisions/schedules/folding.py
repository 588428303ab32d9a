"""Many times of one schedule as one event for each character, so that years pass in seconds."""

from typing import NamedTuple

from ledger import limits
from ledger.campaign import Campaign
from ledger.decisions.conditions import AddCondition
from ledger.decisions.factions import AdjustStanding
from ledger.decisions.sheets import AdjustStats
from ledger.decisions.things import GiveThing
from ledger.engine.game import Game
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.events import Posting, StandingChanged, StatChanged
from ledger.text.amounts import Amount, exact
from ledger.text.names import fold

# A schedule that touches no more sheets than this in one step has a row of `why` for each day.
UNFOLDED = 1_000


class Fold:
    """Stands in for a command once that has been decided in full."""

    gains = True

    def fits(self) -> bool:
        """Whether the rules allow it now."""
        return True

    def repeat(self) -> None:
        """One more time has come."""

    def post(self, times: int, reason: str) -> None:
        """Emits what the repeats came to."""


def fold_for(play: Play, decision: object, times: int) -> Fold | None:
    if times < 3 or not isinstance(
        decision, AdjustStats | AdjustStanding | GiveThing | AddCondition
    ):
        return None
    try:
        crew = play.crew(decision.who)
    except Refused:
        return None
    if len(crew) * times <= UNFOLDED:
        return None
    if isinstance(decision, AdjustStats):
        watched = () if type(decision) is AdjustStats else decision.reacts_to
        fixed = {stat: by for stat, by in decision.stats.items() if not isinstance(by, str)}
        if watched is not None and fixed == decision.stats and fixed.keys().isdisjoint(watched):
            moves = [(stat, by) for stat, by in fixed.items() if by]
            return _Sums(
                play, [StatChanged(who=it.id, stat=key, by=by) for it in crew for key, by in moves]
            )
    elif type(decision) is AdjustStanding:
        if decision.change and type(play.rules.game).adjust_standing is Game.adjust_standing:
            faction, by = decision.faction, decision.change
            return _Sums(play, [StandingChanged(who=it.id, faction=faction, by=by) for it in crew])
    elif type(decision) is GiveThing:
        most = max((it.quantity for who in crew for it in who.holdings.values()), default=0)
        if most + decision.count * times <= limits.NUMBER and _alone(play.campaign, decision.thing):
            return _Gifts(play, decision)
    elif type(decision) is AddCondition and _alone(play.campaign, decision.name):
        # To add it again changes nothing.
        return Fold()
    return None


def _alone(campaign: Campaign, thing: str) -> bool:
    """Whether just one schedule names this holding or condition."""
    named = (dict(it.given) for it in campaign.schedules.unordered())
    return [fold(it.get("thing") or it.get("name") or "") for it in named].count(fold(thing)) == 1


class _Gifts(Fold):
    def __init__(self, play: Play, decision: GiveThing) -> None:
        self._play, self._decision = play, decision

    def post(self, times: int, reason: str) -> None:
        self._decision.model_copy(update={"count": self._decision.count * times}).decide(self._play)


class _Step(NamedTuple):
    numbers: dict[str, Amount]
    key: str
    by: Amount
    # The values from which the step may be taken.
    least: Amount
    most: Amount


class _Sums(Fold):
    """The numbers still move on each day, so whatever else falls due sees them as they stand.
    That bypasses the journal, which has each cell's first value from the time that was decided
    in full, and gets its last from `post`."""

    def __init__(self, play: Play, postings: list[Posting]) -> None:
        self._play, self._postings = play, postings
        self._steps = [self._step(it) for it in postings]
        self.gains = all(it.by > 0 for it in postings)

    def _step(self, posting: Posting) -> _Step:
        subject, field, key = posting.cell
        least, most = -limits.NUMBER, limits.NUMBER
        if isinstance(posting, StatChanged):
            stat = self._play.rules.stat(posting.stat)
            least = stat.least if stat.least is not None and posting.by < 0 else least
            most = stat.most if stat.most is not None and posting.by > 0 else most
        numbers = getattr(self._play.campaign.entity(subject), field)
        return _Step(numbers, key or "", posting.by, least - posting.by, most - posting.by)

    def fits(self) -> bool:
        return all(low <= it.get(key, 0) <= high for it, key, _, low, high in self._steps)

    def repeat(self) -> None:
        for numbers, key, by, _, _ in self._steps:
            numbers[key] += by

    def post(self, times: int, reason: str) -> None:
        for step, posting in zip(self._steps, self._postings, strict=True):
            step.numbers[step.key] = exact(step.numbers[step.key] - step.by * times)
            self._play.record(
                posting.model_copy(update={"by": exact(step.by * times), "reason": reason})
            )
