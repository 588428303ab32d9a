"""Telling which rows of a sheet of actions are in the ledger already.

Rows are counted, not just compared, so that two alike are two actions.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from ledger.errors import BadInput
from ledger.imports.batch import Batch, Earlier
from ledger.imports.mending import lineage
from ledger.messages.parts import field
from ledger.requests.book import RequestBook
from ledger.requests.queue import Queue
from ledger.store.base import Store
from ledger.text.names import counted, listing, plain_file_name

# What to do with a row that is like one imported before.
Repeats = Literal["skip", "new"]
_NEW, _SKIP = field("repeats", "new"), field("repeats", "skip")
# Ends the mark of a row that was imported with `--repeats new`.
FORCED = ".new"


def recognise(
    batch: Batch, file: str, marks: Sequence[str], repeats: Repeats | None
) -> dict[int, Earlier]:
    """For each row that has been imported, by its position, the entry that it made.

    A mark is `what.how.when`, and older ones have no `when`. Rows that agree in all pair off first,
    and then those that differ in the telling, so that respelling a `why` is no new action.
    """
    current = _this_period(batch, file, marks, repeats)
    pool = sorted([*current, *_older(batch, file, marks, repeats)], key=lambda it: it.voided)
    found: dict[int, Earlier] = {}
    for likeness in (_dated_telling, _dated, _telling, _what):
        waiting = defaultdict(list)
        for earlier in reversed(pool):
            waiting[likeness(earlier.source.mark)].append(earlier)
        for at, mark in enumerate(marks):
            if at not in found and waiting[likeness(mark)]:
                found[at] = waiting[likeness(mark)].pop()
        taken = {(it.entry, it.is_request) for it in found.values()}
        pool = [it for it in pool if (it.entry, it.is_request) not in taken]
    if not repeats:
        _ask_about_dates(file, marks, found)
    gone = [
        it.entry
        for it in pool
        if not (it.voided or it.is_request)
        if it.source.period == batch.period and _same(it.source.file, file)
    ]
    if gone and len(found) < len(marks):
        batch.warnings.append(
            f"The file no longer has the row behind {_entries(gone)}. A row that has been edited "
            "counts as a new action: void the old entry, or amend it instead."
        )
    return found


def _this_period(
    batch: Batch, file: str, marks: Sequence[str], repeats: Repeats | None
) -> list[Earlier]:
    """A period can have several sheets, such as one for each week. The rows of an earlier one
    count only if this is that sheet again."""
    sheets = defaultdict(list)
    for earlier in batch.earlier:
        if earlier.source.period == batch.period:
            sheets[earlier.source.file].append(earlier)
    if repeats == "new":
        return _run_again(batch, sheets[Path(file).name], marks)
    own = {it for it in sheets if repeats or _same(it, file) or _split_from(it, file)}
    counting = [it for name in sheets if name in own for it in sheets[name]]
    unexplained = Counter(map(_what, marks)) - Counter(_what(it.source.mark) for it in counting)
    dated = {_dated(it) for it in marks if _when(it)}
    for name, rows in sheets.items():
        alike = [it for it in rows if _what(it.source.mark) in unexplained]
        if name in own or not alike or _split_from(file, name):
            continue
        if dated and all(_when(it.source.mark) for it in alike):
            counting += [it for it in alike if _dated(it.source.mark) in dated]
        elif _holds_all(marks, rows, _what) and not _in_series(name, file):
            counting += rows
            batch.warnings.append(
                f"This file holds every row of {name}, so it is taken for that file under another "
                f"name. If it is a new sheet, add {_NEW}."
            )
        else:
            batch.warnings.append(
                f"{name} had {counted(len(alike), 'row')} like this file's, which count as new "
                f"actions. If they are the same ones, add {_SKIP}."
            )
    return counting


def _run_again(batch: Batch, rows: list[Earlier], marks: Sequence[str]) -> list[Earlier]:
    """`--repeats new` takes every row, but the very same command is safe to run twice."""
    forced = [it for it in rows if it.source.mark.endswith(FORCED)]
    if not forced or not _holds_all(marks, forced, _dated):
        return []
    batch.warnings.append(
        f"{_NEW} has already taken {counted(len(forced), 'row')} of this file. To take "
        "them once more, give the file another name."
    )
    return forced


def _holds_all(marks: Sequence[str], rows: list[Earlier], likeness: Callable[[str], str]) -> bool:
    standing = Counter(likeness(it.source.mark) for it in rows if not it.voided)
    return standing <= Counter(map(likeness, marks))


def _ask_about_dates(file: str, marks: Sequence[str], found: dict[int, Earlier]) -> None:
    """A spreadsheet can respell a date, so another one does not prove that a row is new."""
    dates = ((_when(marks[at]), _when(it.source.mark)) for at, it in found.items())
    if moved := sum(bool(now and then and now != then) for now, then in dates):
        raise BadInput(
            f"{file} has {counted(moved, 'row')} imported before, but with another date. "
            "It could be a new sheet, or the old one edited.",
            f"Add {_NEW} to take its rows as new actions, or {_SKIP}.",
            "ambiguous",
            field="repeats",
            names=["new", "skip"],
        )


def requested(store: Store, refused_too: bool) -> list[Earlier]:
    """The rows that were imported as requests. Those that were turned down count too, or they
    would come back each time that the file grows."""
    if not (made := Queue.of(store).made):
        return []
    return [
        Earlier(it.number, it.asked.source, voided=False, is_request=True)
        for it in map(RequestBook(store).get, range(1, made + 1))
        if it.asked.source and (refused_too or it.status in ("waiting", "approved"))
    ]


def _older(batch: Batch, file: str, marks: Sequence[str], repeats: Repeats | None) -> list[Earlier]:
    """People do the same thing every week. So another period's rows count only if this is that
    file grown: it has the same name, and still holds all of them."""
    sheets = defaultdict(list)
    for earlier in batch.earlier:
        if earlier.source.period != batch.period:
            sheets[earlier.source.period, plain_file_name(earlier.source.file)].append(earlier)
    if repeats:
        return [it for rows in sheets.values() for it in rows] if repeats == "skip" else []
    here, older = Counter(map(_what, marks)), []
    # What this period's imports account for says nothing about the other periods.
    unexplained = here - Counter(
        _what(it.source.mark) for it in batch.earlier if it.source.period == batch.period
    )
    for (period, name), rows in sheets.items():
        standing = Counter(_what(it.source.mark) for it in rows if not it.voided)
        shared = Counter(_what(it.source.mark) for it in rows) & unexplained
        holds_all, was = standing <= here, f"{rows[0].source.file} in period {period}"
        if not shared:
            continue
        if name != plain_file_name(file):
            if holds_all:
                batch.warnings.append(
                    f"This file holds every row of {was}, and they count as new actions. "
                    f"If it is that file under another name, add {_SKIP}."
                )
        elif holds_all:
            older += rows
            batch.remarks.append(
                f"This is taken for {was}, grown. If it is a new sheet, add {_NEW}."
            )
        else:
            raise BadInput(
                f"{file} repeats {shared.total():,} of the {counted(len(rows), 'row')} of {was}. "
                "It could be a new sheet, or the old one edited.",
                f"Add {_NEW} to take those rows as new actions, or {_SKIP}.",
                "ambiguous",
                field="repeats",
                names=["new", "skip"],
            )
    return older


def _what(mark: str) -> str:
    return mark.partition(".")[0]


def _when(mark: str) -> str:
    return "".join(mark.split(".")[2:3])


def _telling(mark: str) -> str:
    return ".".join(mark.split(".")[:2])


def _dated(mark: str) -> str:
    return f"{_what(mark)}.{_when(mark)}"


def _dated_telling(mark: str) -> str:
    return f"{_telling(mark)}.{_when(mark)}"


def _in_series(one: str, other: str) -> bool:
    """Such as week-1 and week-2."""
    return re.sub(r"\d+", "0", plain_file_name(one)) == re.sub(r"\d+", "0", plain_file_name(other))


def _split_from(part: str, whole: str) -> bool:
    """Whether `part` could hold the bad rows of `whole`, which are none of its good ones."""
    (sheet, turn), (other, earlier_turn) = lineage(part), lineage(whole)
    return _same(f"{sheet}.csv", f"{other}.csv") and turn > earlier_turn


def _same(one: str, other: str) -> bool:
    return plain_file_name(one) == plain_file_name(other)


def _entries(numbers: list[int]) -> str:
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listing(numbers)}"
