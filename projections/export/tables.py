"""The projections as plain tables, which every export format draws on."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from projections.log import log
from projections.replay import replay
from projections.sheets import party_sheet, sheets
from projections.standings import factions
from projections.tallies import projects
from projections.threads import threads
from projections.view import View

Value = str | int | datetime | None


class Table(NamedTuple):
    name: str
    columns: Sequence[str]
    # Produced as they are read, so that memory stays level however long history is.
    rows: Iterable[Sequence[Value]]


def all_tables(view: View) -> Iterator[Table]:
    for table in (characters, holdings, tallies, contributions, standings, hooks, history, changes):
        yield table(view)


def characters(view: View) -> Table:
    crew = sheets(view)
    stats = [*dict.fromkeys([*view.rules.stats, *(key for sheet in crew for key in sheet.stats)])]
    rows = ([it.name, it.player, *map(it.stats.get, stats)] for it in crew)
    return Table("characters", ["name", "player", *stats], rows)


def holdings(view: View) -> Table:
    rows = (
        (sheet.name, group, it.kind, it.name, it.count, it.note)
        for sheet in filter(None, [*sheets(view), party_sheet(view)])
        for group, things in (("holding", sheet.holdings), ("condition", sheet.conditions))
        for it in things
    )
    return Table("holdings", ["character", "type", "kind", "name", "count", "note"], rows)


def tallies(view: View) -> Table:
    columns = ["name", "target", "progress", "status", "owner", "scope", "note", "entry"]
    return Table("projects", columns, ([getattr(it, c) for c in columns] for it in projects(view)))


def contributions(view: View) -> Table:
    rows = ((it.name, *share) for it in projects(view) for share in it.contributions.items())
    return Table("contributions", ["project", "character", "progress"], rows)


def standings(view: View) -> Table:
    rows = ((who, it.name, value) for it in factions(view) for who, value in it.standings.items())
    return Table("standings", ["character", "faction", "standing"], rows)


def hooks(view: View) -> Table:
    columns = ["id", "text", "status", "who", "kind", "entry"]
    return Table("threads", columns, ([getattr(it, c) for c in columns] for it in threads(view)))


def moment(time: str) -> datetime:
    """In UTC, and without a zone, which spreadsheets have no place for."""
    return datetime.fromisoformat(time).replace(tzinfo=None)


def history(view: View) -> Table:
    """One entry a row, struck ones and corrections included."""
    columns = "entry time by session command summary why status corrections override dice"
    rows = (
        (
            *(it.entry, moment(it.time), it.by, it.session, it.command, it.summary, it.why),
            *(it.status, it.history, it.override, "; ".join(roll.text for roll in it.rolls)),
        )
        for it in log(view)
    )
    return Table("history", columns.split(), rows)


def changes(view: View) -> Table:
    """One change a row. For any number, its rows' `change` adds up to its value."""
    columns = "entry time by session command type subject field before after change summary why"
    rows = (
        (
            *(it.entry, moment(it.time), it.by, it.session, it.command),
            *(change.kind, change.subject, change.field, _cell(change.before), _cell(change.after)),
            change.after - change.before if type(change.after) is int else None,
            *(it.summary, it.why),
        )
        for it in replay(view)
        for change in it.changes
    )
    return Table("changes", columns.split(), rows)


def _cell(value: Value | bool) -> Value:
    return ("yes" if value else "no") if isinstance(value, bool) else value
