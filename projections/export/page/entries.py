"""The log as data, which the page's script searches and draws a screenful at a time."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup
from pydantic_core import to_json

from ledger.campaign import Cell
from ledger.events.entry import Entry
from ledger.messages.media import PLAIN
from ledger.messages.parts import OPEN, mentioned
from ledger.text.amounts import Amount, as_number
from projections.export.in_parts import HistoryPart
from projections.export.page.earlier import first_version, struck_moves
from projections.export.page.names import names_given
from projections.export.page.numbers import Numbers
from projections.export.tables import change_in
from projections.export.trends import Trends
from projections.history.changes import Shown
from projections.history.entries import Teller, Telling
from projections.history.log import concerned
from projections.history.replay import retold
from projections.view import View

# How many entries a browser that runs no scripts is shown.
_WITHOUT_SCRIPTS = 100


class Spooled(NamedTuple):
    """One part of the log, which waits in a file with a record on each line."""

    path: Path
    trends: Trends
    latest: deque[Telling]
    has_secrets: bool
    # Each id with a name that it has had.
    names: set[tuple[str, str]]


def spool(folder: Path, numbers: Numbers, view: View, part: HistoryPart) -> Spooled:
    path, entries = folder / str(part.start[0]), _Entries(view, numbers)
    with path.open("wb") as file:
        file.writelines(_script_safe(record) + b"\n" for record in entries.records(part))
    return Spooled(path, entries.trends, entries.latest, entries.has_secrets, entries.names)


class _Entries:
    def __init__(self, view: View, numbers: Numbers) -> None:
        self._view, self._numbers, self.trends = view, numbers, Trends(view)
        self._public = view.screened
        # These three are known once the records have been read.
        self.latest: deque[Telling] = deque(maxlen=_WITHOUT_SCRIPTS)
        self.has_secrets = False
        self.names: set[tuple[str, str]] = set()

    def records(self, part: HistoryPart) -> Iterator[dict[str, object]]:
        """In the order in which they moved the numbers."""
        view = self._view
        for teller, entry, told in retold(view, *part):
            self.trends.note(told)
            self.latest.append(told)
            self.names.update(names_given(teller, entry, told))
            yield self._record(teller, entry, told)
        # As corrected, a void or an amend has no place of its own, but it belongs in a log.
        teller = Teller(view)
        for entry in () if view.as_recorded or part.end else teller.revision.corrections:
            if not entry.decides and view.includes(entry):
                yield self._record(teller, entry, teller.tell(entry))

    def _record(self, teller: Teller, entry: Entry, told: Telling) -> dict[str, object]:
        if not (self._public or self.has_secrets):
            hidden = (self._view.is_secret(it.secret) for it in told.events if it.secret)
            self.has_secrets = told.secret or any(hidden)
        rulings = [f"Override: {told.override}"] if told.override else []
        record = {
            "entry": told.entry,
            "time": told.time,
            "by": told.author,
            "session": told.session,
            "summary": told.summary,
            "why": told.why,
            "struck": not told.stands,
            "secret": told.secret and bool(told.command),
            "before": told.before,
            "marks": told.marks,
            "targets": told.targets,
            "kind": told.kind if told.targets else "",
            "notes": [*(roll.text for roll in told.rolls), *told.notes],
            "rulings": [*rulings, *(f"Lifted: {it}" for it in told.lifted)],
            "changes": [self._change(it) for it in told.changes],
            "about": self._unnamed(teller, entry, told),
        }
        if told.marks and not self._view.as_recorded:
            record["first"] = first_version(self._view, entry, told)
            record["once"] = self._struck(struck_moves(teller, entry, told))
        return {key: value for key, value in record.items() if value}

    def _unnamed(self, teller: Teller, entry: Entry, told: Telling) -> list[str]:
        """Whom and what `log` would find it by, where its own lines do not say."""
        about = concerned(teller, entry, told)
        about.difference_update([it.cell[0] for it in told.changes])
        if about and told.command and entry.decides:
            about.difference_update(mentioned(teller.outcome(entry).summary))
        return sorted(
            self._view.name(it) for it in about if it[0] in "cpf" and self._view.knows(it)
        )

    def _struck(self, moves: dict[Cell, Amount]) -> list[tuple[int, str]]:
        shown = (self._numbers[it] for it in moves if it in self._numbers)
        return [(it.place, it.step(moves[it.cell])) for it in shown]

    def _change(self, change: Shown) -> list[object]:
        number = self._numbers.get(change.cell)
        moved: list[object] = []
        if number is not None and number.text is not None:
            moved = [number.place, 0, 0, "", change.after or "none"]
        elif number is not None and (by := change_in(change)) is not None:
            moved = [number.place, as_number(by), as_number(change.after)]
            if number.coins or number.words:
                moved += [number.step(by), number.spell(change.after)]
        return [change.subject, change.phrase, *moved]


def script_json(data: object) -> Markup:
    return Markup(_script_safe(data).decode())


def _script_safe(data: object) -> bytes:
    """JSON with no `<` in it, which no text can therefore use to end a script element."""
    written = to_json(data)
    # Few records hold a message's parts, and the others need not be walked.
    if OPEN.encode() in written:
        written = to_json(_worded(data))
    return written.replace(b"<", b"\\u003c")


def _worded(data: object) -> object:
    if isinstance(data, dict):
        return {key: _worded(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [*map(_worded, data)]
    return PLAIN.render(data) if isinstance(data, str) else data
