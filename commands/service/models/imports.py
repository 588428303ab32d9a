"""How a file is to be read, and what can be wrong with it."""

from ledger.imports.actions import Actions
from ledger.imports.clashes import Clashes
from ledger.imports.grid import Dialect
from ledger.imports.problems import BadRows

__all__ = ["Actions", "BadRows", "Clashes", "Dialect"]
