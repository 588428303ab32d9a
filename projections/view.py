"""One reading of a campaign. Every projection takes a View, and reads nothing else."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from ledger.campaign import KINDS, Campaign, Entity, Project, origin
from ledger.campaign.secrecy import GM, PUBLIC, Viewer, unrevealed
from ledger.errors import BadInput
from ledger.events import Creation, ProjectAdvanced, ProjectEdited
from ledger.events.entry import Entry, Place, just_after, order
from ledger.ledger import Ledger
from ledger.rulebook.rulebook import Rulebook
from ledger.rules.resolve import Resolver
from ledger.store.index import cell_tag
from ledger.store.revision import Revision
from ledger.text.mentions import spell_out
from projections.points import find_point
from projections.visibility import SECRET, Visibility

# How many entities a view keeps at hand for spelling out names.
_AT_HAND = 4096


class View:
    """Make a new one after each write."""

    def __init__(
        self,
        ledger: Ledger,
        at: int | str | None = None,
        *,
        as_recorded: bool = False,
        public: bool = False,
        viewer: Viewer | None = None,
        campaign: Campaign | None = None,
        today: Campaign | None = None,
    ) -> None:
        """`campaign` stands in for the state, to describe one that is only being previewed.
        `today` stands in for the state by which secrets are judged."""
        if campaign is None:
            ledger.refresh()
        self.viewer = viewer or (PUBLIC if public else GM)
        public = not self.viewer.gm
        self.history = ledger.history
        self.today = today or ledger.campaign
        self.as_recorded = as_recorded
        now = just_after((self.history.head,))
        # The place just beyond the point that is being read.
        self.end: Place = now if at is None else find_point(self.history, at, as_recorded)
        self.is_current = self.end == now
        self.visibility = Visibility(self.history, self.today, self._find_anywhere, public)
        self._previewed = campaign
        self._found: dict[str, Entity | None] = {}
        self._shares: dict[str, dict[str, int]] = {}

    @property
    def last(self) -> int:
        """The last entry of the stream that this view takes in."""
        return self.end[0] - 1

    @cached_property
    def campaign(self) -> Campaign:
        return self.visibility.campaign(self._unscreened)

    @property
    def rules(self) -> Rulebook:
        return Rulebook.of(self.campaign)

    def revision(self, after: int = 0) -> Revision:
        return self.history.revision(after, self.last if self.as_recorded else None)

    def includes(self, entry: Entry) -> bool:
        if entry.number <= self.last:
            return True
        return (
            not self.as_recorded and entry.kind == "late" and order(entry.place) < order(self.end)
        )

    def find(self, kind: str, typed: str) -> Any:
        """A character, project, faction or thread, by its name then or its name today."""
        return self.campaign.entity(self.find_id(kind, typed, present=True))

    def find_id(self, kind: str, typed: str, present: bool = False) -> str:
        today = self.campaign if self.is_current else self.visibility.campaign(self.today)
        subject = Resolver(self.campaign, self.rules, today).entity(kind, typed)
        if present and not self.campaign.find(subject):
            raise BadInput(
                f"{today.entity(subject).name} is not there yet at that point.",
                f"Entry {origin(subject)} adds this {kind}; try a later --at.",
            )
        return subject

    def name(self, subject: str) -> str:
        if self.visibility.hides_subject(subject):
            return SECRET
        if subject[0] == "t":
            return f"thread {subject[1:]}"
        entity = self._find_anywhere(subject)
        if entity is None:
            return f"the {KINDS[subject[0]]} of entry {origin(subject)}"
        return str(self.visibility.word(entity, "name"))

    def say(self, text: str) -> str:
        """Spells out the names in a stored sentence."""
        return spell_out(text, self.name)

    def is_secret(self, secret: Iterable[int]) -> bool:
        """Whether a public view would hide it."""
        return bool(unrevealed(self.today, secret))

    def contributions(self, project: Project) -> dict[str, int]:
        """By character. For players, only what was given in the open is anyone's."""
        if not self.visibility.public:
            return project.contributions
        if project.id not in self._shares:
            self._shares[project.id] = self._given_openly(project.id)
        return self._shares[project.id]

    def _given_openly(self, project: str) -> dict[str, int]:
        visibility, revision = self.visibility, self._whole_revision
        shares: dict[str, int] = {}
        if visibility.hides_progress(project):
            return shares
        for entry in self.history.some(self.history.tagged(cell_tag((project, "progress", None)))):
            outcome = revision.outcome(entry)
            counts = self.includes(entry) and revision.stands(entry.number)
            for it in outcome.events if counts and not visibility.veils(entry, outcome) else ():
                if isinstance(it, ProjectAdvanced) and it.project == project and it.who:
                    shares[it.who] = shares.get(it.who, 0) + (
                        0 if visibility.hides_event(it) else it.by
                    )
        return shares

    @cached_property
    def _whole_revision(self) -> Revision:
        return self.revision()

    def lookup(self, subject: str) -> Any:
        """An entity wherever in history it is found, for wording a change. It is not screened."""
        return self._find_anywhere(subject)

    @cached_property
    def _unscreened(self) -> Campaign:
        if self._previewed or self.is_current:
            return self._previewed or self.today
        if self.as_recorded:
            return self.history.recorded(self.last)
        return self.history.corrected_before(self.end)[0]

    def _find_anywhere(self, subject: str) -> Entity | None:
        if subject not in self._found:
            if len(self._found) > _AT_HAND:
                self._found.clear()
            found = self._unscreened.peek(subject) or self.today.peek(subject)
            self._found[subject] = found or self._as_made(subject)
        return self._found[subject]

    def _as_made(self, subject: str) -> Entity | None:
        """A thing whose entry has been struck out, as that entry last had it."""
        with suppress(BadInput):
            entry = self.history.entry(origin(subject))
            latest = self.history.revision(entry.number).outcome(entry)
            for event in (*latest.events, *entry.outcome.events):
                if isinstance(event, Creation) and event.id == subject:
                    scratch = Campaign()
                    event.apply(scratch, entry.number)
                    scratch.entity(subject).secret += latest.secret
                    if subject[0] == "p":
                        scratch.project(subject).hidden_by = self._ever_hidden(subject)
                    return scratch.find(subject)
        return None

    def _ever_hidden(self, project: str) -> bool:
        revision = self.history.revision(origin(project))
        return any(
            isinstance(event, ProjectEdited) and event.hide_progress
            for entry in map(self.history.entry, self.history.tagged(project))
            for event in (*entry.outcome.events, *revision.outcome(entry).events)
        )
