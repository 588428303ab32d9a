"""The one filter: what a viewer may be shown."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, TypeVar

from ledger.campaign import (
    EXISTS,
    Campaign,
    Cell,
    Change,
    Choice,
    Condition,
    Entity,
    Holding,
    Project,
    Schedule,
    origin,
)
from ledger.campaign.reads import StatCell
from ledger.campaign.secrecy import Viewer, hides_progress, unrevealed
from ledger.engine.traits import Trait
from ledger.errors import DowntimeError
from ledger.events import (
    ChoiceMade,
    ChoiceOffered,
    Event,
    Posting,
    ProjectAdvanced,
    RevealedTo,
    RollMade,
    ScheduleAdded,
    ScheduleEnded,
)
from ledger.events.entry import Entry
from ledger.events.outcome import Outcome
from ledger.events.reads import EVENT, LIFTED, NOTE
from ledger.messages.parts import SECRET, mention, mentioned, spell_out
from ledger.rulebook.rulebook import Rulebook
from ledger.store.history import History
from ledger.store.revision import Mark
from ledger.text.names import fold
from projections.visibility.allowed import ENTITIES, EVENTS, allowed_of
from projections.visibility.audiences import addressed_to
from projections.visibility.handovers import NONE, Handovers
from projections.visibility.later_secrets import WORDS, Hindsight
from projections.visibility.possible_reads import lines_of
from projections.visibility.private_stats import HARMLESS, PrivateStats, Reading, private_levels
from projections.visibility.screened import ScreenedCampaign

E = TypeVar("E", bound=Entity)

# In place of the words of an entry that has been undone.
TAKEN_BACK = "(taken back)"
_COVERED = ("name", "note", "player", "owner")
# The fields of entities and events that may hold the value of a stat.
_WORDED = ("prompt", "options", "text", "reason")
_OF_SCHEDULES = (ScheduleAdded, ScheduleEnded)
_STACK = ("undo", "redo")
_THINGS = ("holdings", "conditions")
_RECORDS = ("holdings", "conditions", "memory", "homebrew")


class Visibility:
    """Secrets are judged as of today, whatever point in history is being read."""

    def __init__(
        self,
        history: History,
        today: Campaign,
        find: Callable[[str], Entity | None],
        viewer: Viewer,
        recorded_to: int | None = None,
    ) -> None:
        """`recorded_to` is the last entry of a reading as recorded, in which entries that have
        since been undone may still count."""
        # Whether anything is screened at all: true for a player as for the public.
        self.public = not viewer.gm
        self._player = viewer.name
        self._history = history
        self._today = today
        self._find = find
        self._hindsight = Hindsight(history, today, self.hides)
        self._recorded_to = recorded_to
        self._handovers = Handovers(history, today, self._hindsight, self._hidden, self._plays)
        # By id: whether it is hidden, and whether its progress is.
        self._verdicts: dict[str, tuple[bool, bool]] = {}
        # None if no stat is kept from this viewer.
        self.private: PrivateStats | None = None
        if self.public and private_levels(today):
            self.private = PrivateStats(
                today, viewer.name, find, lambda it: self._word_today(it, "player")
            )
        self._last_read: tuple[Entry | None, Outcome, Reading] | None = None

    def hides(self, secret: Iterable[int]) -> bool:
        """What stems from several secret entries shows only to those who may see them all."""
        if not self.public or not secret:
            return False
        hidden = unrevealed(self._today, secret, self._player)
        return any(entry not in self._addressed for entry in hidden)

    def _hidden(self, secret: Iterable[int]) -> frozenset[int]:
        hidden = unrevealed(self._today, secret, self._player)
        return frozenset(it for it in hidden if it not in self._addressed)

    def _plays(self, character: Entity) -> bool:
        return fold(self._word_today(character, "player")) == fold(self._player or "")

    def opened(self, entry: Entry | None, outcome: Outcome) -> frozenset[int]:
        """The secrets that hide nothing of this entry, as it moves a thing that was handed to
        the viewer."""
        if not (self._player and entry and outcome.secret):
            return NONE
        return self._handovers.opened(entry, outcome)

    def hides_step(self, entry: Entry, outcome: Outcome, secret: Iterable[int]) -> bool:
        """As `hides`, for the secrecy of an entry or of one of its events."""
        return self.hides(secret) and self.hides(set(secret) - self.opened(entry, outcome))

    def _hides_record(self, cell: Cell, secret: Iterable[int]) -> bool:
        subject, field, key = cell
        return self.hides(secret) and not (
            self._player
            and field == "holdings"
            and self._handovers.shows(subject, key or "", tuple(secret))
        )

    def withholds(self, number: int) -> bool:
        """Whether it is another's entry that has been undone. Its words may have been a slip."""
        if not self.public or number > self._history.head:
            return False
        revision = self._hindsight.revision(number)
        if revision.stands(number) or revision.status(number) != "undone":
            return False
        entry = self._history.entry(number)
        return not self._player or fold(entry.written_by or entry.by) != fold(self._player)

    def hides_subject(self, subject: str) -> bool:
        return self.public and (self._verdicts.get(subject) or self._judge(subject))[0]

    def hides_progress(self, subject: str) -> bool:
        if not self.public or subject[0] != "p":
            return False
        return (self._verdicts.get(subject) or self._judge(subject))[1]

    def hides_number(self, cell: Cell) -> bool:
        """Whether one number of a visible subject is hidden. Sheets, changes, events and `why`
        all ask here."""
        subject, field, key = cell
        if field == "stats":
            return self.hides_stat(subject, key or "")
        if field == "standings":
            return self.hides_subject(key or "")
        return field == "progress" and self.hides_progress(subject)

    def hides_text(self, text: str) -> bool:
        return self.public and any(
            self.hides_subject(it) or self.hides_progress(it) for it in mentioned(text)
        )

    def hides_stats(self, cells: Iterable[StatCell]) -> bool:
        """Whether something that was worked out from these is hidden."""
        return self.private is not None and self.private.hides_any(cells)

    def hides_refusal(self, error: DowntimeError) -> bool:
        """By the secret entries behind it, the stats that had been read, and what it mentions."""
        return self.public and (
            self.hides(error.secret)
            or self.hides_stats(error.reads or ())
            or any(
                self.hides_subject(subject)
                or self.hides_progress(subject)
                or self._hides_name(subject)
                for subject in error.about
            )
        )

    def _hides_name(self, subject: str) -> bool:
        entity = self._today.peek(subject)
        return entity is not None and self._word_today(entity, "name") != entity.name

    def reason(self, posting: Posting, entry: Entry, outcome: Outcome) -> str:
        """A posting's own reason, or nothing if that would tell of what is hidden."""
        if not (posting.reason and self.private):
            return posting.reason
        lines = self.reading(entry, outcome).lines
        places = (at for at, event in enumerate(outcome.events) if event is posting)
        is_hidden = bool(lines) and any(f"{EVENT}{at}" in lines for at in places)
        return "" if is_hidden or self.hides_text(posting.reason) else posting.reason

    def reading(self, entry: Entry | None, outcome: Outcome) -> Reading:
        """What an entry would give away of private stats. Telling one asks several times."""
        if self.private is None:
            return HARMLESS
        last = self._last_read
        if last and last[1] is outcome and (last[0] is entry or entry is None):
            return last[2]
        if entry is None:
            return self.private.read("", {}, outcome)
        typed = self._hindsight.revision(entry.number).amended(entry)
        given = entry.given if outcome is entry.outcome else typed.given
        found = self.private.read(entry.command, given, outcome)
        for event in outcome.events:
            if type(event) is ChoiceMade and event.choice and self._hides_question(event.choice):
                # What follows from an answer may use any value that waited with the choice.
                found = found._replace(lines=frozenset(lines_of(outcome)))
            elif type(event) in _OF_SCHEDULES and not found.veiled:
                found = found._replace(veiled_for=self._stats_scheduled(entry, event))
        self._last_read = entry, outcome, found
        return found

    def _stats_scheduled(self, entry: Entry, event: Event) -> frozenset[str]:
        """The hidden stats for which an entry about a schedule is veiled."""
        rules, subject = Rulebook.of(self._today), event.subjects()[0]
        if rules.has(entry.command, Trait.PASSES_TIME | Trait.ACTION) or not self.private:
            return frozenset()
        schedule = self._today.peek(subject) or self._find(subject)
        return self.private.scheduled(schedule) if isinstance(schedule, Schedule) else frozenset()

    def _hides_question(self, choice: str, unrecorded: bool = False) -> bool:
        """Whether a hidden stat had been read when a choice was put. With `unrecorded`, only if
        its entry has no record of that, and so does not mark the values in its prompt."""
        if not self.private or origin(choice) > self._history.head:
            return False
        entry = self._history.entry(origin(choice))
        outcome = self._hindsight.revision(entry.number).outcome(entry)
        if unrecorded and outcome.reads is not None:
            return False
        lines = self.private.read(entry.command, entry.given, outcome).lines
        return any(
            type(event) is ChoiceOffered and event.id == choice and f"{EVENT}{at}" in lines
            for at, event in enumerate(outcome.events)
        )

    def hides_event(self, event: Event, opened: frozenset[int] = NONE) -> bool:
        return self.public and (
            type(event) not in EVENTS
            or self.hides(set(event.secret) - opened if opened else event.secret)
            or any(map(self.hides_subject, event.subjects()))
            or (_is_posting(type(event)) and self.hides_number(event.cell))  # type: ignore[attr-defined]
        )

    def notes(self, outcome: Outcome, entry: Entry | None = None) -> list[str]:
        return self._lines(NOTE, outcome.notes, dict(outcome.secret_notes), outcome, entry)

    def lifted(self, outcome: Outcome, entry: Entry | None = None) -> list[str]:
        return self._lines(LIFTED, outcome.lifted, dict(outcome.secret_lifted), outcome, entry)

    def events(self, outcome: Outcome, entry: Entry | None = None) -> list[Event]:
        if not self.public:
            return list(outcome.events)
        opened, hidden = self.opened(entry, outcome), self.reading(entry, outcome).lines
        shown = []
        for at, event in enumerate(outcome.events):
            if self.hides_event(event, opened):
                continue
            is_worked_out = bool(hidden) and f"{EVENT}{at}" in hidden
            if is_worked_out and type(event) is RollMade:
                continue
            reason = self.private and vars(event).get("reason")
            if reason and (is_worked_out or self.hides_text(reason)):
                event = event.model_copy(update={"reason": ""})
            elif is_worked_out and type(event) is ChoiceOffered and outcome.reads is None:
                event = event.model_copy(update={"prompt": SECRET})
            shown.append(self._event(event))
        return shown

    def _event(self, event: Event) -> Event:
        fields = vars(event)
        if self.private and (worded := [it for it in _WORDED if fields.get(it)]):
            event = event.model_copy(update={it: self._unvalued(fields[it]) for it in worded})
        return allowed_of(event)

    def _unvalued(self, words: Any) -> Any:
        return (
            self.without_values(words) if isinstance(words, str) else [*map(self._unvalued, words)]
        )

    def _lines(
        self,
        kind: str,
        lines: Iterable[str],
        secrets: dict[int, tuple[int, ...]],
        outcome: Outcome,
        entry: Entry | None,
    ) -> list[str]:
        hidden = self.reading(entry, outcome).lines
        return [
            line
            for at, line in enumerate(lines)
            if not self.hides(secrets.get(at, ()))
            and not self.hides_text(line)
            and f"{kind}{at}" not in hidden
        ]

    def marks(self, entry: Entry, marks: list[Mark], veiled: bool) -> list[Mark]:
        """A mark such as "restated by 9" shows that the entry depends on what entry 9 corrected.
        So players get it only where they can see the difference."""
        if not self.public or not marks:
            return marks
        hidden = {"kept", "restated", "dropped"} if veiled else set()
        first, now = entry.outcome, self._hindsight.revision(entry.number).outcome(entry)
        if now.lifted and not self.lifted(now, entry):
            hidden.add("kept")
        if first != now:
            a, b = (
                (self.events(it, entry), self.lifted(it, entry), self.without_values(it.summary))
                for it in (first, now)
            )
            if a == b:
                hidden.add("restated")
        return [it for it in marks if it.verb not in hidden]

    def without_values(self, message: str) -> str:
        """With its mentions as they are, and none of the values of hidden stats."""
        return spell_out(message, mention, self.hides_stat)

    def hides_stat(self, sheet: str, stat: str) -> bool:
        return self.private is not None and stat in self.private.hidden(sheet)

    def veils(self, entry: Entry, outcome: Outcome) -> bool:
        """Whether the viewer may not read an entry's words."""
        return self.public and (self.withholds(entry.number) or self.keeps_secret(entry, outcome))

    def keeps_secret(self, entry: Entry, outcome: Outcome) -> bool:
        """Whether all that players may see of an entry is the public numbers that it moved."""
        if not self.public:
            return False
        revision = self._hindsight.revision(entry.number)
        for version in (outcome, revision.outcome(entry)):
            if version.secret and self.hides_step(entry, version, version.secret):
                return True
        if self.private and (
            self.reading(entry, revision.outcome(entry)).veiled
            or self.reading(entry, outcome).veiled
        ):
            return True
        if not revision.stands(entry.number) and self._hindsight.may_be_stale(entry.number):
            return True
        if self._is_for_others(outcome):
            return True
        if (said := entry.correction) and (entry.kind == "amend" or entry.why or entry.override):
            for target in map(self._history.entry, said.targets):
                versions = (target.outcome, said.restated.get(target.number))
                if any(it and self.keeps_secret(target, it) for it in versions):
                    return True
        worked_on = [it.project for it in outcome.events if type(it) is ProjectAdvanced]
        if Rulebook.of(self._today).has(entry.command, Trait.ACTION):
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
        is_hidden = word != now and (entity.id, field, word) in self._hidden_since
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

    def changes_of(self, entry: Entry, changes: list[Change], veiled: bool) -> list[Change]:
        """An undone entry's things go with its words, in the undo's changes too."""
        if not self.public:
            return changes
        moved = entry.correction.targets if entry.correction and entry.kind in _STACK else ()
        if any(map(self.withholds, (entry.number, *moved))):
            return self.changes([it for it in changes if it.field not in _THINGS], veiled=True)
        return self.changes(changes, veiled)

    def changes(self, changes: list[Change], veiled: bool) -> list[Change]:
        if not self.public:
            return changes
        made = {change.subject for change in changes if change.field == EXISTS}
        shown = []
        for change in changes:
            subject, field, key, before, after = change
            if field in _THINGS:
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
        if value is None or self._hides_record(cell, value.secret):
            return None
        return None if cell in self._hindsight.hidden_later else value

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
            seen |= {it: word(entity, it) for it in _COVERED if it in seen}
        for field in _RECORDS:
            if records := seen.get(field):
                seen[field] = {
                    key: it
                    for key, it in records.items()
                    if not (it.secret and self._hides_record((subject, field, key), it.secret))
                    and (is_today or (subject, field, key) not in self._hidden_since)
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
        if self.private:
            seen |= {it: self._unvalued(seen[it]) for it in _WORDED if it in seen}
            if isinstance(entity, Choice) and self._hides_question(subject, unrecorded=True):
                seen["prompt"] = SECRET
        if not is_today and self._is_private_schedule(entity):
            return None
        return kind(**seen)

    def _is_private_schedule(self, entity: Entity) -> bool:
        private = self.private
        return (
            private is not None and isinstance(entity, Schedule) and bool(private.scheduled(entity))
        )

    def _judge(self, subject: str) -> tuple[bool, bool]:
        entity = self._today.peek(subject)
        if entity is None and not self.withholds(origin(subject)):
            entity = self._find(subject)
        self._verdicts[subject] = self._verdict_on(entity) if entity else (True, True)
        return self._verdicts[subject]

    def _verdict_on(self, entity: Entity) -> tuple[bool, bool]:
        progress = isinstance(entity, Project) and hides_progress(self._today, entity, self._player)
        return self.hides(entity.secret) or self._is_private_schedule(entity), progress

    @cached_property
    def _hidden_since(self) -> set[tuple[str, str, str | None]]:
        """Things and words that a past state holds in the open, and that are hidden by now."""
        found, last = set(self._hindsight.hidden_later), self._recorded_to
        for undo in self._hindsight.revision(last).corrections if last else ():
            said = undo.correction
            if not (
                said and last and undo.kind == "undo" and said.targets[0] <= last < undo.number
            ):
                continue
            if not any(map(self.withholds, said.targets)):
                continue
            for subject, field, key, before, after in said.changes:
                if field in WORDS:
                    found.add((subject, field, before))
                elif field in _THINGS and before and not (after and after.note == before.note):
                    found.add((subject, field, key))
        return found

    def _is_for_others(self, outcome: Outcome) -> bool:
        """Who has been let into a secret is itself hidden from those who have not."""
        return any(
            type(it) is RevealedTo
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
