"""The use cases, for every front end. docs/python.md names what is public."""

from commands.service.actor import Actor
from commands.service.service import Service

__all__ = ["Actor", "Service"]
