"""Telling which rows of a sheet of actions are in the ledger already.

Rows are counted, not just compared, so that two alike are two actions.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from ledger.errors import BadInput
from ledger.imports.batch import Batch, Earlier
from ledger.requests.queue import Queue
from ledger.store.base import Store
from ledger.text.names import counted, listing, slug

# What to do with a row that repeats one imported in an earlier period.
Repeats = Literal["skip", "new"]


def recognise(
    batch: Batch, file: str, marks: Sequence[str], repeats: Repeats | None
) -> dict[int, Earlier]:
    """For each row that has been imported, by its position, the entry that it made.

    A mark is `what.how`. Rows that agree in both pair off first, and then those that differ only
    in the telling, so that mending the spelling of a `why` is no new action.
    """
    current = [it for it in batch.earlier if it.source.period == batch.period]
    pool = sorted([*current, *_older(batch, file, marks, repeats)], key=lambda it: it.voided)
    found: dict[int, Earlier] = {}
    for likeness in (str, _what):
        waiting = defaultdict(list)
        for earlier in reversed(pool):
            waiting[likeness(earlier.source.mark)].append(earlier)
        for at, mark in enumerate(marks):
            if at not in found and waiting[likeness(mark)]:
                found[at] = waiting[likeness(mark)].pop()
        taken = {(it.entry, it.is_request) for it in found.values()}
        pool = [it for it in pool if (it.entry, it.is_request) not in taken]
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


def requested(store: Store, refused_too: bool) -> list[Earlier]:
    """The rows that were imported as requests. Those that were turned down count too, or they
    would come back each time that the file grows."""
    if not (made := Queue.of(store).made):
        return []
    from ledger.requests.book import RequestBook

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
            sheets[earlier.source.period, _plain(earlier.source.file)].append(earlier)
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
        if name != _plain(file):
            if holds_all:
                batch.warnings.append(
                    f"This file holds every row of {was}, and they count as new actions. "
                    "If it is that file under another name, add --repeats skip."
                )
        elif holds_all:
            older += rows
            batch.remarks.append(
                f"This is taken for {was}, grown. If it is a new sheet, add --repeats new."
            )
        else:
            raise BadInput(
                f"{file} repeats {shared.total():,} of the {counted(len(rows), 'row')} of {was}. "
                "It could be a new sheet, or the old one edited.",
                "Add --repeats new to take those rows as new actions, or --repeats skip.",
                "ambiguous",
                field="repeats",
                names=["new", "skip"],
            )
    return older


def _what(mark: str) -> str:
    return mark.partition(".")[0]


def _plain(file: str) -> str:
    """A browser numbers the downloads of one file: `signup (2).csv`."""
    return slug(re.sub(r"\s*\(\d+\)$", "", Path(file).stem))


def _same(one: str, other: str) -> bool:
    return _plain(one) == _plain(other)


def _entries(numbers: list[int]) -> str:
    return f"{'entry' if len(numbers) == 1 else 'entries'} {listing(numbers)}"
