"""What today's corrections say of an entry, and what they have made secret since it was written."""

from collections.abc import Callable, Iterable
from functools import cached_property

from ledger.campaign import Campaign
from ledger.campaign.character import record_key
from ledger.events import (
    ConditionAdded,
    DetailChanged,
    HoldingGained,
    PlayerChanged,
    ProjectEdited,
    Renamed,
    Revealed,
)
from ledger.events.outcome import Outcome
from ledger.store.history import History
from ledger.store.revision import Revision

WORDS = ("name", "note", "player", "text", "prompt", "owner")


class Hindsight:
    """A correction bears only on older entries, so it reads back no further than it is asked."""

    def __init__(
        self, history: History, today: Campaign, hides: Callable[[Iterable[int]], bool]
    ) -> None:
        self._history, self._today, self._hides = history, today, hides
        self._after = history.head
        self._revision = Revision(())
        self._once_public: list[tuple[int, int]] | None = None

    def revision(self, number: int) -> Revision:
        """It holds good for this entry and later ones."""
        if number < self._after:
            # Twice as far as needed, so that a walk backwards reads again only a few times.
            self._after = max(2 * number - self._history.head, 0)
            self._revision, self._once_public = self._history.revision(self._after), None
        return self._revision

    def may_be_stale(self, number: int) -> bool:
        """A struck entry is never decided again, so it may speak of what was public only then."""
        revision = self.revision(number)
        if self._once_public is None:
            self._once_public = self._public_runs(revision)
        return any(start < number < end for start, end in self._once_public)

    @cached_property
    def hidden_later(self) -> set[tuple[str, str, str | None]]:
        """Things and words that were recorded in the open, and since amended into secrets."""
        found: set[tuple[str, str, str | None]] = set()
        for _, outcome in self._made_secret(self.revision(0)):
            for event in outcome.events:
                if isinstance(event, HoldingGained | ConditionAdded):
                    field = "holdings" if isinstance(event, HoldingGained) else "conditions"
                    key = record_key(event.name, event.kind)
                    now = getattr(self._today.find(event.who), field, {}).get(key)
                    if now is None or self._hides(now.secret):
                        found.add((event.who, field, key))
                elif isinstance(event, DetailChanged):
                    found.add(event.cell)
                elif isinstance(event, Renamed | PlayerChanged | ProjectEdited):
                    words = ((field, getattr(event, field, None)) for field in WORDS)
                    found.update(
                        (event.subjects()[0], field, word) for field, word in words if word
                    )
        return found

    def _public_runs(self, revision: Revision) -> list[tuple[int, int]]:
        """The runs of entries during which something that is now secret was not."""
        runs = [(min(it.secret), number) for number, it in self._made_secret(revision)]
        # Striking out a reveal ends such a run too, and shows in the correction's net change.
        for correction in revision.corrections:
            said = correction.correction
            if not said or (correction.kind == "amend" and not said.together):
                continue
            # Of corrections that were judged together, only the last holds the net change.
            if not said.together and not any(field == "revealed" for _, field, *_ in said.net):
                continue
            for target in (*said.targets, *said.drops):
                events = self._history.entry(target).outcome.events
                if self._hides(it.entry for it in events if isinstance(it, Revealed)):
                    runs.append((target, max(correction.number, *said.together, 0)))
        return runs

    def _made_secret(self, revision: Revision) -> list[tuple[int, Outcome]]:
        """The outcomes that an amend has made secret, each with the amend's number."""
        return [
            (entry.number, outcome)
            for entry in revision.corrections
            if (said := entry.correction) and said.stamp.get("secret")
            for outcome in said.restated.values()
            if revision.stands(entry.number) and self._hides(outcome.secret)
        ]
