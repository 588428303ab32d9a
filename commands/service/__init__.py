"""The use cases, for every front end. docs/python.md names what is public."""

from commands.service.actor import Actor
from commands.service.proposals import Amend, Record, Redo, Undo, Void
from commands.service.results import as_json
from commands.service.service import Service

__all__ = ["Actor", "Amend", "Record", "Redo", "Service", "Undo", "Void", "as_json"]
