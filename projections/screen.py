"""The GM's screen: the one place that decides what a public view may show."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from ledger.campaign import EXISTS, Campaign, Change, Entity, Project
from ledger.campaign.character import record_key
from ledger.corrections.revision import Revision
from ledger.entry import Entry
from ledger.events import ConditionAdded, Event, HoldingGained, ProjectAdvanced
from ledger.history import History
from ledger.mentions import mentioned
from ledger.outcome import Outcome

SECRET = "(secret)"
_WORDS = ("name", "note", "player", "text", "prompt")


class Screen:
    """Secrets are judged as of today, whatever point in history is being read."""

    def __init__(
        self, history: History, today: Campaign, find: Callable[[str], Entity | None], public: bool
    ) -> None:
        self.public = public
        self._history = history
        self._today = today
        self._find = find

    def hides(self, secret: Iterable[int]) -> bool:
        return self.public and any(str(it) not in self._today.table.revealed for it in secret)

    def hides_subject(self, subject: str) -> bool:
        if not self.public:
            return False
        entity = self._today.find(subject) or self._find(subject)
        return entity is None or self.hides(entity.secret)

    def hides_progress(self, subject: str) -> bool:
        if not self.public or subject[0] != "p":
            return False
        project = self._today.find(subject) or self._find(subject)
        return not isinstance(project, Project) or bool(project.hidden_by)

    def hides_text(self, text: str) -> bool:
        return self.public and any(
            self.hides_subject(it) or self.hides_progress(it) for it in mentioned(text)
        )

    def hides_event(self, event: Event) -> bool:
        return self.public and (
            self.hides(event.secret)
            or any(map(self.hides_subject, event.subjects()))
            or (isinstance(event, ProjectAdvanced) and self.hides_progress(event.project))
        )

    def veils(self, entry: Entry, outcome: Outcome) -> bool:
        """Whether all that players may see of an entry is the public numbers that it moved."""
        if not self.public:
            return False
        if self.hides(outcome.secret) or self.hides(self._revision.outcome(entry).secret):
            return True
        if entry.command == "amend" and entry.correction:
            target = self._history.entry(entry.correction.targets[0])
            versions = (target.outcome, entry.correction.restated.get(target.number))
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
        return cover.value if cover and self.hides(cover.secret) else getattr(entity, field)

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
                or (field in ("standings", "contributions") and self.hides_subject(key or ""))
                or (field in ("progress", "contributions") and self.hides_progress(subject))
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
        for field in list(entity.covers):
            setattr(entity, field, self.word(entity, field))
        entity.covers = {}
        for field in ("holdings", "conditions", "memory", "homebrew"):
            records = getattr(entity, field, {})
            for key, record in list(records.items()):
                if self._record(Change(entity.id, field, key, None, None), record) is None:
                    del records[key]
        for field in ("standings", "contributions"):
            numbers = getattr(entity, field, {})
            for subject in list(filter(self.hides_subject, numbers)):
                del numbers[subject]
        if isinstance(entity, Project) and self.hides_progress(entity.id):
            entity.progress, entity.contributions = 0, {}

    @cached_property
    def _revision(self) -> Revision:
        return self._history.revision()

    @cached_property
    def _hidden_later(self) -> set[tuple[str, str, str | None]]:
        """What was recorded in the open, and has since been amended into a secret."""
        fields = {HoldingGained: "holdings", ConditionAdded: "conditions"}
        cells: set[tuple[str, str, str | None]] = set()
        for entry in self._revision.corrections:
            said = entry.correction
            if said and said.stamp.get("secret") and self._revision.stands(entry.number):
                for outcome in said.restated.values():
                    for it in outcome.events:
                        if isinstance(it, HoldingGained | ConditionAdded) and self.hides(it.secret):
                            cells.add((it.who, fields[type(it)], record_key(it.name, it.kind)))
        today = self._today
        return {
            (who, field, key)
            for who, field, key in cells
            if (now := getattr(today.find(who), field, {}).get(key)) is None
            or self.hides(now.secret)
        }
