"""Importing the edits of an exported workbook."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ledger.campaign import Campaign
from ledger.imports.running import Importer
from ledger.ledger import Ledger

if TYPE_CHECKING:
    from ledger.imports.exported import Export


@dataclass(frozen=True)
class WorkbookFile:
    path: Path
    voided: bool = False

    def read(self, ledger: Ledger) -> Importer:
        from ledger.imports.edited_workbook import EditedWorkbook
        from projections.export.past_view import PastView
        from projections.export.workbook import write_workbook

        def rewrite(export: "Export") -> tuple[bytes, Campaign]:
            with TemporaryDirectory() as folder:
                path, view = Path(folder, "exported.xlsx"), PastView(ledger, export)
                write_workbook(view, path)
                return path.read_bytes(), view.campaign

        return EditedWorkbook(ledger, self.path, rewrite, self.voided)
