"""The projections as plain tables, which every export format draws on."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from ledger.text.amounts import Amount, exact
from projections.history.changes import Shown
from projections.history.log import log
from projections.history.replay import replay
from projections.history.telling import Telling
from projections.state.projects import Tally, each_project
from projections.state.schedules import schedules
from projections.state.sheets import party_sheet, sheets
from projections.state.shop import shop
from projections.state.standings import factions
from projections.state.stats import stats_of
from projections.state.threads import each_thread
from projections.view import View

Value = str | Amount | float | datetime | None

_ROLLED = {
    "ledger": "by the ledger",
    "dice": "at the table: faces",
    "total": "at the table: total",
    "result": "at the table: result",
}


class Table(NamedTuple):
    name: str
    columns: Sequence[str]
    # Produced as they are read, so that memory stays level however long history is.
    rows: Iterable[Sequence[Value]]


def all_tables(view: View) -> Iterator[Table]:
    for table in (characters, holdings, tallies, contributions, standings, hooks, history, changes):
        yield table(view)
    if view.rules.party_stats:
        yield party(view)
    if view.rules.faction_stats:
        yield groups(view)
    if view.campaign.schedules.all():
        yield scheduled(view)
    if view.campaign.registers["w"].all():
        yield wares(view)


def characters(view: View) -> Table:
    crew = sheets(view)
    stats = [*dict.fromkeys([*view.rules.stats, *(key for sheet in crew for key in sheet.stats)])]
    rows = ([it.name, it.player, *_figures(view, it.stats, stats)] for it in crew)
    return Table("characters", ["name", "player", *stats], rows)


def party(view: View) -> Table:
    stats = stats_of(view, view.campaign.party)
    return Table("party", ["stat", "value"], zip(stats, _figures(view, stats, stats), strict=True))


def _figures(view: View, stats: Mapping[str, Amount], keys: Iterable[str]) -> Iterator[Value]:
    """A value that has a word is written as that word, which `import roster` reads."""
    known = view.rules.known_stats
    for key in keys:
        word = known[key].word(stats[key]) if key in known and key in stats else ""
        yield word or stats.get(key)


def holdings(view: View) -> Table:
    rows = (
        (sheet.name, group, it.kind, it.name, it.count, it.note)
        for sheet in filter(None, [*sheets(view), party_sheet(view)])
        for group, things in (("holding", sheet.holdings), ("condition", sheet.conditions))
        for it in things
    )
    return Table("holdings", ["character", "type", "kind", "name", "count", "note"], rows)


def tallies(view: View) -> Table:
    columns = ["name", "target", "progress", "status", "owner", "scope", "note", "entry", "secret"]
    return _listed("projects", columns, each_project(view))


def share_done(tally: Tally) -> float | None:
    return None if tally.progress is None else tally.progress / max(tally.target, 1)


def contributions(view: View) -> Table:
    rows = ((it.name, *share) for it in each_project(view) for share in it.contributions.items())
    return Table("contributions", ["project", "character", "progress"], rows)


def standings(view: View) -> Table:
    known = factions(view)
    rows = [(who, it.name, value) for it in known for who, value in it.standings.items()]
    rows += [(it.name, other, value) for it in known for other, value in it.relations.items()]
    return Table("standings", ["character", "faction", "standing"], rows)


def hooks(view: View) -> Table:
    columns = ["id", "text", "status", "who", "kind", "entry", "secret", "due"]
    return _listed("threads", columns, each_thread(view))


def scheduled(view: View) -> Table:
    columns = ["name", "do", "every", "next", "who", "status", "entry", "secret"]
    return _listed("schedules", columns, schedules(view))


def wares(view: View) -> Table:
    columns = ["name", "kind", "costs", "stock", "note", "entry", "secret"]
    return _listed("shop", columns, shop(view))


def groups(view: View) -> Table:
    known = factions(view)
    plain = _listed("factions", ["name", "kind", "owner", "note", "folded", "secret"], known)
    stats = [*dict.fromkeys(key for it in known for key in it.stats)]
    pairs = zip(plain.rows, known, strict=True)
    rows = ([*row, *_figures(view, it.stats, stats)] for row, it in pairs)
    return Table(plain.name, [*plain.columns, *stats], rows)


def _listed(name: str, columns: list[str], things: Iterable[object]) -> Table:
    return Table(name, columns, ([_cell(getattr(it, key)) for key in columns] for it in things))


def moment(time: str) -> datetime:
    """In UTC, and without a zone, which spreadsheets have no place for."""
    return datetime.fromisoformat(time).replace(tzinfo=None)


class Journal(NamedTuple):
    """A table that grows with history. Several can share one pass over the entries."""

    name: str
    heading: str
    rows_of: Callable[[Telling], Iterable[Sequence[Value]]]

    @property
    def columns(self) -> list[str]:
        return ["entry", "time", "by", "session", *self.heading.split()]

    def rows(self, told: Telling) -> Iterator[Sequence[Value]]:
        for row in self.rows_of(told):
            yield (told.entry, moment(told.time), told.by, told.session, *row)

    def table(self, entries: Iterable[Telling]) -> Table:
        return Table(self.name, self.columns, (row for told in entries for row in self.rows(told)))


def _entry(it: Telling) -> Iterator[Sequence[Value]]:
    dice = "; ".join(roll.text for roll in it.rolls)
    yield it.command, it.summary, it.why, it.status, it.history, it.override, dice


def _changes(it: Telling) -> Iterator[Sequence[Value]]:
    for change in it.changes:
        yield (
            *(it.command, change.kind, change.subject, change.field),
            *(_cell(change.before), _cell(change.after), change_in(change), it.summary, it.why),
        )


def _rolls(it: Telling) -> Iterator[Sequence[Value]]:
    for roll in it.rolls:
        yield (
            *(roll.who, roll.player, it.command, _ROLLED[roll.source], roll.pool),
            *(", ".join(map(str, roll.faces)), roll.total, roll.label, roll.working, it.status),
        )


def _correction(it: Telling) -> Iterator[Sequence[Value]]:
    if it.kind != "decision":
        yield it.kind, it.summary, it.why, it.status, it.history


# This table has struck entries and corrections too.
ENTRIES = Journal("history", "command summary why status corrections override dice", _entry)
# For any number, its rows' `change` adds up to its value.
CHANGES = Journal("changes", "command type subject field before after change summary why", _changes)
ROLLS = Journal(
    "rolls", "character player command rolled pool faces total result working status", _rolls
)
CORRECTIONS = Journal("corrections", "kind summary why status corrections", _correction)


def history(view: View) -> Table:
    return ENTRIES.table(log(view))


def changes(view: View) -> Table:
    return CHANGES.table(replay(view))


def change_in(change: Shown) -> Amount | None:
    """By how much it moved a number, if it is about one."""
    return exact(change.after - change.before) if type(change.after) in (int, Decimal) else None


def _cell(value: Value | bool) -> Value:
    return ("yes" if value else "no") if isinstance(value, bool) else value
