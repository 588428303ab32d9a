"""What a workbook needs so that its edits can be brought back."""

from xlsxwriter import Workbook

from ledger.imports.provenance import PLAYERS_COPY, PROPERTY, Provenance, is_editable
from projections.view import View

TINT = "#FFF9E3"
LEGEND = "Cream cells can be edited, and rows added: `downtime import workbook` brings them back."


def sign(workbook: Workbook, view: View) -> None:
    """A players' copy does not say how far history runs, as its newest entry may be secret."""
    history = view.history
    origin = Provenance(history.head, history.head_hash, view.end, view.as_recorded)
    workbook.set_custom_property(PROPERTY, PLAYERS_COPY if view.visibility.public else str(origin))


def editable_columns(view: View, sheet: str, header: list[str]) -> set[int]:
    if view.visibility.public:
        return set()
    found = {at for at, heading in enumerate(header) if at and is_editable(sheet, heading)}
    return {at for at in found if sheet != "Characters" or not view.rules.stat(header[at]).derived}
