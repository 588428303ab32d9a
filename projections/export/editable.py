"""What a workbook needs so that its edits can be brought back."""

from xlsxwriter import Workbook

from ledger.imports.provenance import PLAYERS_COPY, PROPERTY, Provenance, is_editable, public_mark
from ledger.messages.parts import command
from projections.view import View

TINT = "#FFF9E3"
LEGEND = (
    f"Cream cells can be edited, and rows added: {command('import workbook')} brings them back."
)
# How far back to look for an entry that is public.
_RECENT = 50


def can_be_edited(view: View) -> bool:
    """The GM's copy and the one without secrets can. One player's cannot."""
    return not view.viewer.name


def sign(workbook: Workbook, view: View) -> None:
    signature = str(_provenance(view)) if can_be_edited(view) else PLAYERS_COPY
    workbook.set_custom_property(PROPERTY, signature)


def _provenance(view: View) -> Provenance:
    history = view.history
    mark = history.head_hash
    if view.screened:
        recent = map(history.entry, range(history.head, max(history.head - _RECENT, 0), -1))
        public = (it.number for it in recent if view.read(it, it.outcome).readable)
        mark = public_mark(history, history.head, next(public, 1))
    return Provenance(history.head, mark, view.end, view.as_recorded)


def editable_columns(view: View, sheet: str, header: list[str]) -> set[int]:
    if not can_be_edited(view):
        return set()
    found = {at for at, heading in enumerate(header) if at and is_editable(sheet, heading)}
    return {at for at in found if sheet != "Characters" or not view.rules.stat(header[at]).derived}
