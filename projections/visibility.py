"""The GM's screen: the one place that decides what a public view may show."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from ledger.campaign import EXISTS, Campaign, Change, Entity, Project
from ledger.campaign.character import record_key
from ledger.campaign.secrecy import unrevealed
from ledger.events import (
    ConditionAdded,
    Event,
    HoldingGained,
    PlayerChanged,
    ProjectAdvanced,
    ProjectEdited,
    Remembered,
    Renamed,
    Revealed,
)
from ledger.events.entry import Entry
from ledger.events.outcome import Outcome
from ledger.store.history import History
from ledger.store.revision import Mark, Revision
from ledger.text.mentions import mentioned

SECRET = "(secret)"
_WORDS = ("name", "note", "player", "text", "prompt")


class Visibility:
    """Secrets are judged as of today, whatever point in history is being read."""

    def __init__(
        self, history: History, today: Campaign, find: Callable[[str], Entity | None], public: bool
    ) -> None:
        self.public = public
        self._history = history
        self._today = today
        self._find = find

    def hides(self, secret: Iterable[int]) -> bool:
        return self.public and bool(unrevealed(self._today, secret))

    def hides_subject(self, subject: str) -> bool:
        if not self.public:
            return False
        entity = self._today.peek(subject) or self._find(subject)
        return entity is None or self.hides(entity.secret)

    def hides_progress(self, subject: str) -> bool:
        if not self.public or subject[0] != "p":
            return False
        project = self._today.peek(subject) or self._find(subject)
        return not isinstance(project, Project) or bool(project.hidden_by)

    def hides_text(self, text: str) -> bool:
        return self.public and any(
            self.hides_subject(it) or self.hides_progress(it) for it in mentioned(text)
        )

    def hides_event(self, event: Event) -> bool:
        return self.public and (
            self.hides(event.secret)
            # A game's bookkeeping may hold the id of anything, or clear what a secret left.
            or isinstance(event, Remembered)
            or any(map(self.hides_subject, event.subjects()))
            or (isinstance(event, ProjectAdvanced) and self.hides_progress(event.project))
        )

    def notes(self, outcome: Outcome) -> list[str]:
        return self._lines(outcome.notes, dict(outcome.secret_notes))

    def lifted(self, outcome: Outcome) -> list[str]:
        return self._lines(outcome.lifted, dict(outcome.secret_lifted))

    def events(self, outcome: Outcome) -> list[Event]:
        return [it for it in outcome.events if not self.hides_event(it)]

    def _lines(self, lines: Iterable[str], secrets: dict[int, tuple[int, ...]]) -> list[str]:
        return [
            line
            for at, line in enumerate(lines)
            if not self.hides(secrets.get(at, ())) and not self.hides_text(line)
        ]

    def marks(self, entry: Entry, marks: list[Mark], veiled: bool) -> list[Mark]:
        """That a correction reached an entry in passing says what the entry depends on. Players
        are told so only where they can see what it did."""
        if not self.public or not marks:
            return marks
        hidden = {"kept", "restated", "dropped"} if veiled else set()
        first, now = entry.outcome, self._revision.outcome(entry)
        if now.lifted and not self.lifted(now):
            hidden.add("kept")
        if first != now and (self.events(first), self.lifted(first), first.summary) == (
            self.events(now),
            self.lifted(now),
            now.summary,
        ):
            hidden.add("restated")
        return [it for it in marks if it.verb not in hidden]

    def veils(self, entry: Entry, outcome: Outcome) -> bool:
        """Whether all that players may see of an entry is the public numbers that it moved."""
        if not self.public:
            return False
        if self.hides(outcome.secret) or self.hides(self._revision.outcome(entry).secret):
            return True
        if not self._revision.stands(entry.number) and self._may_be_stale(entry.number):
            return True
        if (said := entry.correction) and (entry.command == "amend" or entry.why or entry.override):
            for target in map(self._history.entry, said.targets):
                versions = (target.outcome, said.restated.get(target.number))
                if any(version and self.veils(target, version) for version in versions):
                    return True
        worked_on = [it.project for it in outcome.events if isinstance(it, ProjectAdvanced)]
        if entry.command.startswith("do "):
            worked_on += mentioned(outcome.summary)
        elif entry.command != "project tick":
            worked_on = []
        return any(map(self.hides_progress, worked_on))

    def word(self, entity: Entity, field: str) -> Any:
        cover = entity.covers.get(field)
        if cover and self.hides(cover.secret):
            return cover.value
        word = getattr(entity, field)
        if self.public and (entity.id, field, word) in self._hidden_later:
            today = self._today.find(entity.id)
            return self.word(today, field) if today and today is not entity else SECRET
        return word

    def campaign(self, campaign: Campaign) -> Campaign:
        """A copy with no secret left in it, so that no projection or error can let one slip."""
        if not self.public:
            return campaign
        copy = campaign.copy()
        for register in copy.registers.values():
            for entity in register.all():
                if self.hides_subject(entity.id):
                    register.remove(entity.id)
                else:
                    self._strip(entity)
        return copy

    def changes(self, changes: list[Change], veiled: bool) -> list[Change]:
        if not self.public:
            return changes
        made = {change.subject for change in changes if change.field == EXISTS}
        shown = []
        for change in changes:
            subject, field, key, before, after = change
            if field in ("holdings", "conditions"):
                before, after = (self._record(change, value) for value in (before, after))
            hidden = (
                self.hides_subject(subject)
                or field == "contributions"
                or (field == "standings" and self.hides_subject(key or ""))
                or (field == "progress" and self.hides_progress(subject))
                # A name or note that has been replaced may have been a secret one.
                or (field in _WORDS and (veiled or before or subject not in made))
                or (field in ("rules", "homebrew") and veiled)
            )
            if not hidden and before != after:
                shown.append(Change(subject, field, key, before, after))
        return shown

    def _record(self, change: Change, value: Any) -> Any:
        hidden = value is None or self.hides(value.secret) or change[:3] in self._hidden_later
        return None if hidden else value

    def _strip(self, entity: Entity) -> None:
        for field in (it for it in ("name", "note", "player") if hasattr(entity, it)):
            setattr(entity, field, self.word(entity, field))
        entity.covers = {}
        for field in ("holdings", "conditions", "memory", "homebrew"):
            records = getattr(entity, field, {})
            for key, record in list(records.items()):
                if self._record(Change(entity.id, field, key, None, None), record) is None:
                    del records[key]
        standings = getattr(entity, "standings", {})
        for subject in list(filter(self.hides_subject, standings)):
            del standings[subject]
        if isinstance(entity, Project):
            # These sums take in secret entries. `View.contributions` has the ones to show.
            entity.contributions = {}
            if self.hides_progress(entity.id):
                entity.progress = 0

    @cached_property
    def _revision(self) -> Revision:
        return self._history.revision()

    def _may_be_stale(self, number: int) -> bool:
        """A struck entry is never decided again, so it may speak of what was public only then."""
        return any(start < number < end for start, end in self._once_public)

    @cached_property
    def _once_public(self) -> list[tuple[int, int]]:
        """The runs of entries during which something that is now secret was not."""
        runs = [(min(it.secret), number) for number, it in self._made_secret]
        for correction in self._revision.corrections:
            said = correction.correction
            for target in (
                (*said.targets, *said.drops) if said and correction.command != "amend" else ()
            ):
                events = self._history.entry(target).outcome.events
                if self.hides(it.entry for it in events if isinstance(it, Revealed)):
                    runs.append((target, correction.number))
        return runs

    @cached_property
    def _made_secret(self) -> list[tuple[int, Outcome]]:
        """The outcomes that an amend has made secret, each with the amend's number."""
        return [
            (entry.number, outcome)
            for entry in self._revision.corrections
            if (said := entry.correction) and said.stamp.get("secret")
            for outcome in said.restated.values()
            if self._revision.stands(entry.number) and self.hides(outcome.secret)
        ]

    @cached_property
    def _hidden_later(self) -> set[tuple[str, str, str | None]]:
        """Things and words that were recorded in the open, and since amended into secrets."""
        found: set[tuple[str, str, str | None]] = set()
        for it in (event for _, outcome in self._made_secret for event in outcome.events):
            if isinstance(it, HoldingGained | ConditionAdded):
                field = "holdings" if isinstance(it, HoldingGained) else "conditions"
                key = record_key(it.name, it.kind)
                now = getattr(self._today.find(it.who), field, {}).get(key)
                if now is None or self.hides(now.secret):
                    found.add((it.who, field, key))
            elif isinstance(it, Renamed | PlayerChanged | ProjectEdited):
                words = ((field, getattr(it, field, None)) for field in _WORDS)
                found.update((it.subjects()[0], field, word) for field, word in words if word)
        return found
