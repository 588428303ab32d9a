"""A screenful of one of the grids, with what this actor may type in."""

from typing import NamedTuple

from commands.service.permissions import may_act_for
from commands.service.service import Service
from ledger.campaign import PARTY, Character, Project
from ledger.messages.media import PLAIN
from projections.state.grid import Column, GridCell, Subject, table_of

__all__ = ["Grid", "Subject", "may_type", "read_grid"]

MOST_ROWS, MOST_COLUMNS = 100, 60
# Rows stop once they would take about this many bytes of a page, however long their words are.
_MOST_BYTES, _ROW_BYTES, _CELL_BYTES = 120_000, 220, 28
BY_NAME = "name"


class Row(NamedTuple):
    name: str
    # Its player, and whether it is away or the like.
    about: str
    why: dict[str, str]
    # Each with whether the actor may type in it.
    cells: list[tuple[GridCell, bool]]


class Grid(NamedTuple):
    subject: Subject
    columns: list[Column]
    rows: list[Row]
    party: Row | None
    # Of every row that was found, on this page or not.
    totals: list[str]
    found: int
    skipped: int
    # Where the next screenful of columns starts, or 0.
    further: int
    may_add: bool


def read_grid(
    service: Service,
    subject: Subject = "party",
    find: str = "",
    sort: str = "",
    skip: int = 0,
    across: int = 0,
) -> Grid:
    """`sort` is a column's key, after a minus for largest first. One that is gone is ignored."""
    table = table_of(service.view(), subject)
    everyone, every_column = table.rows(find), table.columns()
    skip, across = max(skip, 0), max(across, 0)
    columns = every_column[across : across + MOST_COLUMNS]
    found = [it for it in everyone if it.id != PARTY]
    if by := next((it for it in every_column if it.key == sort.removeprefix("-")), None):
        found = table.ordered(found, by, sort.startswith("-"))
    elif sort == f"-{BY_NAME}":
        found.reverse()

    def row_of(entity: Character | Project) -> Row:
        cells = [(table.cell(entity, it), it) for it in columns]
        why = {"project" if isinstance(entity, Project) else "who": entity.name}
        typed_in = [(cell, may_type(service, entity, column, cell)) for cell, column in cells]
        return Row(entity.name, _about(entity), why, typed_in)

    rows, size = [], 0
    for entity in found[skip : skip + MOST_ROWS]:
        rows.append(row_of(entity))
        if (size := size + _size(rows[-1])) > _MOST_BYTES:
            break
    return Grid(
        subject,
        columns,
        rows,
        next((row_of(it) for it in everyone if it.id == PARTY), None),
        [table.total(everyone, it) for it in columns],
        len(found),
        skip,
        across + MOST_COLUMNS if every_column[across + MOST_COLUMNS :] else 0,
        subject == "party" and not service.actor.past and service.may_record("character add"),
    )


def may_type(service: Service, row: Character | Project, column: Column, cell: GridCell) -> bool:
    """Whether to offer it. `submit` has the last word."""
    if cell.value is None or cell.fixed or service.actor.past:
        return False
    if service.actor.gm:
        return True
    is_own = isinstance(row, Character) and may_act_for(service.actor, row)
    return is_own and column.holds in ("stat", "words")


def _about(row: Character | Project) -> str:
    if isinstance(row, Project):
        return ""
    gone = "dead" if row.dead else "retired" * row.retired
    return " · ".join(filter(None, (row.player, gone, "NPC" * row.npc, "away" * row.away)))


def _size(row: Row) -> int:
    # A name is there twice as text, and twice in an address, where a byte can take three.
    words = [row.name * 8, row.about, *(it.text * (4 if it.why else 1) for it, _ in row.cells)]
    return _ROW_BYTES + _CELL_BYTES * len(row.cells) + len(PLAIN.render("".join(words)).encode())
