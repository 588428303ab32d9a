"""The one filter: what a viewer may be shown."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, TypeVar

from ledger.campaign import EXISTS, Campaign, Cell, Change, Condition, Entity, Holding, Project
from ledger.campaign.secrecy import Viewer, hides_progress, unrevealed
from ledger.events import Event, Posting, ProjectAdvanced, RevealedTo
from ledger.events.entry import Entry
from ledger.events.outcome import Outcome
from ledger.store.history import History
from ledger.store.revision import Mark
from ledger.text.mentions import mentioned
from ledger.text.names import fold
from projections.visibility.allowed import ENTITIES, EVENTS
from projections.visibility.audiences import addressed_to
from projections.visibility.hindsight import WORDS, Hindsight
from projections.visibility.screened import ScreenedCampaign

E = TypeVar("E", bound=Entity)

SECRET = "(secret)"
_RECORDS = ("holdings", "conditions", "memory", "homebrew")


class Visibility:
    """Secrets are judged as of today, whatever point in history is being read."""

    def __init__(
        self,
        history: History,
        today: Campaign,
        find: Callable[[str], Entity | None],
        viewer: Viewer,
    ) -> None:
        # Whether anything is screened at all: true for a player as for the public.
        self.public = not viewer.gm
        self._player = viewer.name
        self._history = history
        self._today = today
        self._find = find
        self._hindsight = Hindsight(history, today, self.hides)
        # By id: whether it is hidden, and whether its progress is.
        self._verdicts: dict[str, tuple[bool, bool]] = {}

    def hides(self, secret: Iterable[int]) -> bool:
        """What stems from several secret entries shows only to those who may see them all."""
        if not self.public or not secret:
            return False
        hidden = unrevealed(self._today, secret, self._player)
        return any(entry not in self._addressed for entry in hidden)

    def hides_subject(self, subject: str) -> bool:
        return self.public and (self._verdicts.get(subject) or self._judge(subject))[0]

    def hides_progress(self, subject: str) -> bool:
        if not self.public or subject[0] != "p":
            return False
        return (self._verdicts.get(subject) or self._judge(subject))[1]

    def hides_number(self, cell: Cell) -> bool:
        """Whether one number of a visible subject is hidden. Sheets, changes, events and `why`
        all ask here, so this is the place for a rule about who sees a stat."""
        subject, field, key = cell
        if field == "standings":
            return self.hides_subject(key or "")
        return field == "progress" and self.hides_progress(subject)

    def hides_text(self, text: str) -> bool:
        return self.public and any(
            self.hides_subject(it) or self.hides_progress(it) for it in mentioned(text)
        )

    def hides_event(self, event: Event) -> bool:
        return self.public and (
            type(event) not in EVENTS
            or self.hides(event.secret)
            or any(map(self.hides_subject, event.subjects()))
            or (_is_posting(type(event)) and self.hides_number(event.cell))  # type: ignore[attr-defined]
        )

    def notes(self, outcome: Outcome) -> list[str]:
        return self._lines(outcome.notes, dict(outcome.secret_notes))

    def lifted(self, outcome: Outcome) -> list[str]:
        return self._lines(outcome.lifted, dict(outcome.secret_lifted))

    def events(self, outcome: Outcome) -> list[Event]:
        if not self.public:
            return list(outcome.events)
        return [_allowed_of(it) for it in outcome.events if not self.hides_event(it)]

    def _lines(self, lines: Iterable[str], secrets: dict[int, tuple[int, ...]]) -> list[str]:
        return [
            line
            for at, line in enumerate(lines)
            if not self.hides(secrets.get(at, ())) and not self.hides_text(line)
        ]

    def marks(self, entry: Entry, marks: list[Mark], veiled: bool) -> list[Mark]:
        """A mark such as "restated by 9" shows that the entry depends on what entry 9 corrected.
        So players get it only where they can see the difference."""
        if not self.public or not marks:
            return marks
        hidden = {"kept", "restated", "dropped"} if veiled else set()
        first, now = entry.outcome, self._hindsight.revision(entry.number).outcome(entry)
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
        revision = self._hindsight.revision(entry.number)
        if self.hides(outcome.secret) or self.hides(revision.outcome(entry).secret):
            return True
        if not revision.stands(entry.number) and self._hindsight.may_be_stale(entry.number):
            return True
        if entry.command == "reveal" and self._is_for_others(outcome):
            return True
        if (said := entry.correction) and (entry.command == "amend" or entry.why or entry.override):
            for target in map(self._history.entry, said.targets):
                versions = (target.outcome, said.restated.get(target.number))
                if any(version and self.veils(target, version) for version in versions):
                    return True
        worked_on = [it.project for it in outcome.events if type(it) is ProjectAdvanced]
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
        if not self.public or entity is (today := self._today.peek(entity.id)):
            return word
        now = self._word_today(today, field) if today else SECRET
        is_hidden = word != now and (entity.id, field, word) in self._hindsight.hidden_later
        return now if is_hidden else word

    def _word_today(self, entity: Entity, field: str) -> Any:
        """As `word`, for an entity of today's campaign, which no correction has overtaken."""
        cover = entity.covers.get(field)
        return cover.value if cover and self.hides(cover.secret) else getattr(entity, field)

    def campaign(self, campaign: Campaign) -> Campaign:
        if not self.public:
            return campaign
        is_today = campaign is self._today
        return ScreenedCampaign(campaign, lambda entity: self._entity(entity, is_today))

    def changes(self, changes: list[Change], veiled: bool) -> list[Change]:
        if not self.public:
            return changes
        made = {change.subject for change in changes if change.field == EXISTS}
        shown = []
        for change in changes:
            subject, field, key, before, after = change
            if field in ("holdings", "conditions"):
                before, after = (self._record(change[:3], value) for value in (before, after))
            hidden = (
                self.hides_subject(subject)
                or (field != EXISTS and field not in self._allowed_fields(subject))
                or self.hides_number((subject, field, key))
                # A name or note that has been replaced may have been a secret one.
                or (field in WORDS and (veiled or before or subject not in made))
                or (field in ("rules", "homebrew") and veiled)
            )
            if not hidden and before != after:
                shown.append(Change(subject, field, key, before, after))
        return shown

    def _allowed_fields(self, subject: str) -> frozenset[str]:
        return ENTITIES.get(self._today.registers[subject[0]].kind, frozenset())

    def _record(self, cell: Cell, value: Holding | Condition | None) -> Holding | Condition | None:
        hidden = value is None or self.hides(value.secret) or cell in self._hindsight.hidden_later
        return None if hidden else value

    def _entity(self, entity: E, is_today: bool) -> E | None:
        """A new one, made of what may be seen of it."""
        subject, kind = entity.id, type(entity)
        if is_today:
            self._verdicts[subject] = self._verdict_on(entity)
        if kind not in ENTITIES or self.hides_subject(subject):
            return None
        whole = vars(entity)
        seen = {field: whole[field] for field in ENTITIES[kind]}
        if entity.covers or not is_today:
            word = self._word_today if is_today else self.word
            seen |= {it: word(entity, it) for it in ("name", "note", "player") if it in seen}
        for field in _RECORDS:
            if records := seen.get(field):
                seen[field] = {
                    key: it
                    for key, it in records.items()
                    if not self.hides(it.secret)
                    and (is_today or (subject, field, key) not in self._hindsight.hidden_later)
                }
        for field in ("stats", "standings"):
            if numbers := seen.get(field):
                seen[field] = {
                    key: it
                    for key, it in numbers.items()
                    if not self.hides_number((subject, field, key))
                }
        if "progress" in seen and self.hides_number((subject, "progress", None)):
            seen["progress"] = 0
        return kind(**seen)

    def _judge(self, subject: str) -> tuple[bool, bool]:
        entity = self._today.peek(subject) or self._find(subject)
        self._verdicts[subject] = self._verdict_on(entity) if entity else (True, True)
        return self._verdicts[subject]

    def _verdict_on(self, entity: Entity) -> tuple[bool, bool]:
        progress = isinstance(entity, Project) and hides_progress(self._today, entity, self._player)
        return self.hides(entity.secret), progress

    def _is_for_others(self, outcome: Outcome) -> bool:
        """Who has been let into a secret is itself hidden from those who have not."""
        return any(
            isinstance(it, RevealedTo)
            and fold(self._player or "") not in map(fold, it.players)
            and unrevealed(self._today, [it.entry])
            for it in outcome.events
        )

    @cached_property
    def _addressed(self) -> set[int]:
        return addressed_to(self._history, self._player) if self._player else set()


@cache
def _is_posting(kind: type[Event]) -> bool:
    """`isinstance` is slow on pydantic's classes, and this is asked of every event."""
    return issubclass(kind, Posting)


@cache
def _hidden_fields(kind: type[Event]) -> tuple[str, ...]:
    return tuple(kind.model_fields.keys() - EVENTS[kind])


def _allowed_of(event: Event) -> Event:
    kind = type(event)
    if not (hidden := _hidden_fields(kind)):
        return event
    seen = {name: getattr(event, name) for name in EVENTS[kind]}
    # A field that has no default is left empty.
    empty = {it: type(getattr(event, it))() for it in hidden if kind.model_fields[it].is_required()}
    return kind.model_construct(**seen, **empty)
