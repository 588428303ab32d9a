"""What came of a decision, in the form that is stored."""

from typing import Annotated, Any

from pydantic_core import CoreSchema, core_schema

from ledger import events
from ledger.campaign import Campaign
from ledger.events import Event, RollMade
from ledger.events.base import Record
from ledger.events.reads import Reads
from ledger.messages.parts import mentioned

# A closed table: a stored name can only ever select one of these.
_ABSTRACT = {"Creation", "Event", "Posting", "Record"}
VOCABULARY: dict[str, type[Event]] = {
    name: getattr(events, name) for name in events.__all__ if name not in _ABSTRACT
}


def read_event(stored: Any) -> Event:
    if type(stored) is not dict and isinstance(stored, Event):
        return stored
    try:
        kind = VOCABULARY[stored.pop("type")]
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"unknown kind of event {error}") from None
    event: Event = kind.__pydantic_validator__.validate_python(stored)
    return event


def write_event(event: Event) -> dict[str, Any]:
    return {"type": event.type, **event.model_dump(mode="json", exclude_defaults=True)}


class _ByType:
    """As PlainValidator and PlainSerializer do, without their cost at every start."""

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        written = core_schema.plain_serializer_function_ser_schema(write_event)
        return core_schema.no_info_plain_validator_function(read_event, serialization=written)


class Outcome(Record):
    summary: str
    events: tuple[Annotated[Event, _ByType()], ...] = ()
    # What the ledger has to say of its own workings.
    notes: tuple[str, ...] = ()
    # The refusals that an override or a keep lifted.
    lifted: tuple[str, ...] = ()
    secret: tuple[int, ...] = ()
    # The notes and lifted refusals that tell of other secrets: each one's position, and those.
    secret_notes: tuple[tuple[int, tuple[int, ...]], ...] = ()
    secret_lifted: tuple[tuple[int, tuple[int, ...]], ...] = ()
    # The stats behind its lines. None if it was stored without this record.
    reads: Reads | None = None
    # The version of the game's rules that decided it.
    rules: int = 1

    @property
    def rolls(self) -> list[RollMade]:
        return [event for event in self.events if isinstance(event, RollMade)]

    def says_the_same(self, other: "Outcome") -> bool:
        """Whichever version of the rules each came from, and whether or not it noted its reads."""
        aside = {"rules": 0, "reads": None} if None in (self.reads, other.reads) else {"rules": 0}
        return vars(self) | aside == vars(other) | aside

    def apply(self, campaign: Campaign, entry: int) -> None:
        for event in self.events:
            event.apply(campaign, entry)

    def subjects(self) -> set[str]:
        """The ids of all that it changed or speaks of."""
        found = set(mentioned(self.summary))
        for event in self.events:
            for field in event.about:
                found.add(event.__dict__[field])
        found.discard(None)
        return found
