"""A thing that is a secret among some players, and has changed hands.

Whoever buys or is handed one sees it, and the entries in which it comes and goes. They are not let
into the entry that made it, which may say much more.
"""

from collections.abc import Callable

from ledger.campaign import PARTY, Campaign, Entity
from ledger.campaign.character import record_key
from ledger.campaign.secrecy import has_reveal
from ledger.engine.traits import Trait
from ledger.events import HoldingGained, HoldingLost, RevealedTo
from ledger.events.entry import Entry
from ledger.events.outcome import Outcome
from ledger.rulebook.rulebook import Rulebook
from ledger.store.history import History
from ledger.store.revision import Revision
from ledger.store.search import may_be, may_hold_secrets
from projections.visibility.later_secrets import Hindsight

NONE: frozenset[int] = frozenset()


class Handovers:
    def __init__(
        self,
        history: History,
        today: Campaign,
        hindsight: Hindsight,
        hidden: Callable[[tuple[int, ...]], frozenset[int]],
        plays: Callable[[Entity], bool],
    ) -> None:
        """`hidden` picks out the secret entries that the viewer may not see."""
        self._history, self._today, self._hindsight = history, today, hindsight
        self._hidden, self._plays = hidden, plays
        self._shared: dict[int, bool] = {}
        self._received: dict[str, list[tuple[int, str, frozenset[int]]]] = {}

    def shows(self, who: str, key: str, secret: tuple[int, ...], before: int = 0) -> bool:
        """Whether this thing was handed to the viewer, at all or before some entry."""
        hidden = self._hidden(secret)
        if not (self._is_own(who) and self._are_shared(hidden)):
            return False
        return any(
            key == its_key and hidden <= opened and not 0 < before <= number
            for number, its_key, opened in self._received_by(who)
        )

    def opened(self, entry: Entry, outcome: Outcome) -> frozenset[int]:
        """The secret entries that do not hide this one, as it moves a thing of the viewer's."""
        if self._arrivals(entry, outcome) or any(
            type(it) is HoldingLost
            and self.shows(it.who, record_key(it.name, it.kind), outcome.secret, entry.number)
            for it in outcome.events
        ):
            return self._hidden(outcome.secret)
        return NONE

    def _arrivals(self, entry: Entry, outcome: Outcome) -> list[HoldingGained]:
        if not Rulebook.of(self._today).has(entry.command, Trait.EXCHANGE):
            return []
        # An entry that is itself a secret has an audience of its own.
        hidden = self._hidden(outcome.secret)
        if entry.number in hidden or not self._are_shared(hidden):
            return []
        if not all(self._was_shared(it, entry.number) for it in hidden):
            return []
        return [it for it in outcome.events if type(it) is HoldingGained and self._is_own(it.who)]

    def _received_by(self, who: str) -> list[tuple[int, str, frozenset[int]]]:
        if who not in self._received:
            history, found = self._history, []
            revision = self._hindsight.revision(0)
            restated = (it.correction.restated for it in revision.corrections if it.correction)
            numbers = history.tagged(who)
            suspects = may_hold_secrets(history, numbers).union(*restated).intersection(numbers)
            for entry in history.some(sorted(filter(revision.stands, suspects))):
                outcome = revision.outcome(entry)
                found += [
                    (entry.number, record_key(it.name, it.kind), self._hidden(outcome.secret))
                    for it in self._arrivals(entry, outcome)
                    if it.who == who
                ]
            self._received[who] = found
        return self._received[who]

    def _is_own(self, who: str) -> bool:
        if who == PARTY:
            return any(map(self._plays, self._today.roster()))
        return (found := self._today.peek(who)) is not None and self._plays(found)

    def _was_shared(self, number: int, at: int) -> bool:
        """Letting one player into a secret later must not let in whoever holds the thing."""
        history, revision = self._history, self._hindsight.revision(number)
        earlier = Revision(it for it in revision.corrections if it.number < at)
        if earlier.amended(history.entry(number)).seen_by:
            return True
        reveals = may_be(history, "reveal", range(number + 1, min(at, history.head + 1)))
        return any(
            type(it) is RevealedTo and it.entry == number
            for entry in history.some(sorted(filter(revision.stands, reveals)))
            for it in revision.outcome(entry).events
        )

    def _are_shared(self, hidden: frozenset[int]) -> bool:
        """What the GM alone knows of stays hidden, whoever comes to hold it."""
        for number in hidden - self._shared.keys():
            self._shared[number] = number <= self._history.head and (
                has_reveal(self._today, number)
                or bool(
                    self._hindsight.revision(number).amended(self._history.entry(number)).seen_by
                )
            )
        return bool(hidden) and all(self._shared[it] for it in hidden)
