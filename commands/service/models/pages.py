"""What only the site draws on."""

from ledger.campaign import Character
from ledger.corrections.amendment import Whole
from ledger.store.files import no_paths
from projections.export.page import template_folder
from projections.export.page.numbers import TracedNumber

__all__ = ["Character", "TracedNumber", "Whole", "no_paths", "template_folder"]
