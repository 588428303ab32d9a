"""A session or a period as news: who did what, and what moved."""

import re
from collections.abc import Iterator
from itertools import islice

from ledger.campaign import EXISTS, PARTY, Cell, origin
from ledger.errors import BadInput
from ledger.events import SessionStarted
from ledger.events.entry import Place
from ledger.text.mentions import CLOSE, OPEN, mentioned
from projections.history.changes import Shown
from projections.history.ranges import range_of
from projections.history.recap_parts import (
    Clock,
    Moment,
    Paragraph,
    Recap,
    Result,
    Standing,
    ThreadNews,
)
from projections.history.replay import replay
from projections.history.telling import Teller, Telling
from projections.view import View
from projections.visibility import SECRET

# Commands, whole or by their first word. Any other is told in its own summary.
_BOOKKEEPING = {
    *("init", "rules", "stat", "schedule", "shop", "grant", "reveal"),
    *("character rename", "character player", "faction add", "faction rename"),
}
# Their summaries only repeat their results.
_PLAIN = {"set", "adjust", "give", "take", "condition"}
# These are told in the lists of clocks, standings and threads.
_LISTED = {"project", "standing", "thread"}
# Only their narration is news, and what fell due.
_CALENDAR = {"session", "open", "close", "advance"}

_JOINT = re.compile(f"{OPEN}c[^{CLOSE}]*{CLOSE}(?:,| and) {OPEN}c")
_ENTRY_CITED = re.compile(r", for entry \d+$")
# From here up, a difference is easier to read than the two numbers.
_LARGE = 100


def recap(
    view: View, session: int | None = None, period: int | None = None, who: str | None = None
) -> Recap:
    """By default, of the latest session."""
    settings = view.campaign.settings
    if session is None and period is None:
        session = settings.session
    elif session is not None and period is not None:
        raise BadInput("That is more than one range.", "Give --session or --period.")
    start, end = range_of(view, session, period, None, None)
    only = None if who is None else view.find_id("character", who)
    news = Recap(
        campaign=settings.name,
        unit="session" if period is None else "period",
        number=session or period or 0,
        who=only and view.name(only),
        player=view.viewer.name or None,
    )
    writer = _Writer(view, news, only)
    for told, stored in _tellings(view, start, end):
        writer.take(told, stored)
    return writer.finish()


def _tellings(view: View, start: Place, end: Place | None) -> Iterator[tuple[Telling, str]]:
    """Each with its summary as stored, whose ids say whom it is about."""
    teller = Teller(view, start[0] - 1)
    standing = (it for it in replay(view, start, end) if it.stands or view.as_recorded)
    while page := list(islice(standing, 500)):
        entries = view.history.some(sorted(it.entry for it in page))
        stored = {it.number: teller.outcome(it).summary for it in entries}
        yield from ((it, stored[it.entry]) for it in page)


def _is(told: Telling, commands: set[str]) -> bool:
    return told.command in commands or told.command.partition(" ")[0] in commands


class _Writer:
    def __init__(self, view: View, news: Recap, only: str | None) -> None:
        self.view, self.news, self.only = view, news, only
        self.rules = view.rules
        self.paragraphs: dict[str, Paragraph] = {}
        self.clocks: dict[str, Clock] = {}
        self.standings: dict[Cell, Standing] = {}
        self.threads: dict[str, ThreadNews] = {}
        self.latest: dict[Cell, int] = {}

    def take(self, told: Telling, stored: str) -> None:
        # A secret entry is never announced, but a total must agree with the public sheet.
        for change in told.changes:
            if change.cell[1] in ("progress", "standings", "target"):
                self.latest[change.cell] = change.after
        if not told.command or told.summary.count(SECRET) > stored.count(SECRET):
            return
        for event in told.events:
            if isinstance(event, SessionStarted) and self.news.unit == "session":
                self.news.title = event.title
        if _is(told, _BOOKKEEPING):
            return
        named = [it for it in mentioned(stored) if it[0] == "c"]
        touched = [it.cell[0] for it in told.changes if it.kind == "character"]
        if not named and not _is(told, _CALENDAR):
            touched += [it for event in told.events for it in event.subjects() if it[0] == "c"]
        cast = list(dict.fromkeys(named + touched))
        involved = self.only is None or (self.only in cast and not _is(told, _CALENDAR))
        for change in told.changes:
            if involved or self._owns(change.cell[0]):
                self._list(change, told.why if _is(told, _LISTED) else None)
        if _is(told, _CALENDAR):
            self._calendar(told)
        elif involved and (not _is(told, _LISTED) or self._results(told, None)):
            alone = len(cast) == 1 or (named and not _JOINT.search(stored))
            self._deed(told, self.only or (cast[0] if alone else PARTY if cast else None))

    def finish(self) -> Recap:
        news = self.news
        news.characters = [self.paragraphs[it] for it in sorted(self.paragraphs, key=origin)]
        for project, clock in self.clocks.items():
            clock.target = self.latest.get((project, "target", None), clock.target)
            clock.progress = self.latest.get((project, "progress", None), clock.progress)
        for cell, standing in self.standings.items():
            standing.now = self.latest[cell]
        news.clocks = [it for it in self.clocks.values() if it.moved or it.new or it.status]
        news.standings = [it for it in self.standings.values() if it.moved]
        news.threads = list(self.threads.values())
        return news

    def _owns(self, subject: str) -> bool:
        found = self.view.campaign.find(subject)
        return self.only in (subject, getattr(found, "owner", None), getattr(found, "who", None))

    def _calendar(self, told: Telling) -> None:
        if told.command == "advance" or told.why:
            summary = told.summary if told.command == "advance" else ""
            _add(self.news.scene, Moment([told.entry], summary, told.why, []))
        for subject, phrases in self._phrases(told).items():
            if self.only in (None, subject):
                own = subject[0] == "c" and subject != PARTY
                result = Result([] if own else [self.view.name(subject)], phrases)
                moment = Moment([told.entry], "As time passes", None, [result])
                _add(self._moments(subject if subject[0] == "c" else None), moment)

    def _deed(self, told: Telling, who: str | None) -> None:
        summary = "" if _is(told, _PLAIN | _LISTED) else told.summary
        if told.command == "choose":
            summary = _ENTRY_CITED.sub("", summary)
        if told.command == "note" and who:
            summary = summary.removeprefix(f"Note on {self.view.name(who)}: ")
        results = [] if told.command == "character add" else self._results(told, who)
        narration = None if _is(told, _LISTED) else told.why
        if summary or narration or results:
            _add(self._moments(who), Moment([told.entry], summary, narration, results))

    def _moments(self, who: str | None) -> list[Moment]:
        if who is None:
            return self.news.scene
        if who == PARTY:
            return self.news.together
        return self.paragraphs.setdefault(who, Paragraph(self.view.name(who))).moments

    def _results(self, told: Telling, who: str | None) -> list[Result]:
        phrases = self._phrases(told)
        own = [Result([], phrases.pop(who))] if who in phrases and who != PARTY else []
        alike: dict[tuple[str, ...], list[str]] = {}
        for subject, said in phrases.items():
            if self.only is None or subject[0] != "c" or subject == PARTY:
                alike.setdefault(tuple(said), []).append(self.view.name(subject))
        return own + [Result(names, list(said)) for said, names in alike.items()]

    def _phrases(self, told: Telling) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for change in told.changes:
            if change.cell[1] in ("stats", "holdings", "conditions"):
                found.setdefault(change.cell[0], []).append(self._phrase(change))
        return found

    def _phrase(self, change: Shown) -> str:
        _, field, key = change.cell
        if field != "stats" or key is None:
            return change.phrase
        stat, before, after = self.rules.stat(key), change.before, change.after
        if stat.coins or max(abs(before), abs(after)) >= _LARGE:
            return f"{stat.label} {stat.spell(after - before, signed=True)}"
        return f"{stat.label} {stat.spell(before)} → {stat.spell(after)}"

    def _list(self, change: Shown, narration: str | None) -> None:
        subject, field, key = change.cell
        item: Clock | Standing | ThreadNews
        if change.kind == "project" and field in (EXISTS, "progress", "status"):
            item = self._clock(subject)
            item.new |= field == EXISTS
            item.moved += change.after - change.before if field == "progress" else 0
            item.status = change.after if field == "status" else item.status
        elif field == "standings" and key and self.only in (None, subject, key):
            item = self.standings.setdefault(
                change.cell, Standing(change.subject, self.view.name(key))
            )
            item.moved += change.after - change.before
        elif change.kind == "thread" and field in (EXISTS, "status"):
            text = self.view.say(self._word(subject, "text"))
            item = self.threads.setdefault(subject, ThreadNews(text))
            item.opened |= field == EXISTS
            item.closed = change.after == "resolved"
        else:
            return
        if narration and item.narration[-1:] != [narration]:
            item.narration.append(narration)

    def _clock(self, project: str) -> Clock:
        if project not in self.clocks:
            progress = None if self.view.visibility.hides_progress(project) else 0
            target = int(self._word(project, "target") or 0)
            self.clocks[project] = Clock(self.view.name(project), target, progress)
        return self.clocks[project]

    def _word(self, subject: str, field: str) -> str:
        entity = self.view.lookup(subject)
        return str(self.view.visibility.word(entity, field)) if entity else ""


def _add(moments: list[Moment], moment: Moment) -> None:
    """The same deed over again, with nothing of its own to tell, is only counted."""
    last = moments[-1] if moments else None
    if (
        last
        and last.summary == moment.summary
        and not any(it.narration or it.results for it in (last, moment))
    ):
        last.entries += moment.entries
    else:
        moments.append(moment)
