"""Requests' events as stored bytes, under a closed table of topics."""

from datetime import datetime
from typing import cast

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import get_topic
from pydantic_core import from_json, to_json

from ledger.errors import StoreError
from ledger.requests.request import Asked, Request

# A stored topic is never renamed.
TOPICS: dict[str, type] = {
    f"request-{name.lower()}.v1": getattr(Request, name)
    for name in ("Made", "Accepted", "Renewed", "Approved", "Rejected", "Withdrawn")
}
_TOPIC_OF = {kind: topic for topic, kind in TOPICS.items()}
# The row says these, or they name one of our classes, which no stored bytes may choose.
_NOT_STORED = ("originator_id", "originator_version", "originator_topic", "stream")


class RequestMapper(Mapper[str]):
    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        state = {name: it for name, it in vars(domain_event).items() if name not in _NOT_STORED}
        stream, version = domain_event.originator_id, domain_event.originator_version
        return StoredEvent(stream, version, _TOPIC_OF[type(domain_event)], to_json(state))

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEventProtocol[str]:
        stream = str(stored_event.originator_id)
        try:
            kind, state = TOPICS[stored_event.topic], from_json(stored_event.state)
            state["timestamp"] = datetime.fromisoformat(state["timestamp"])
            if "asked" in state:
                state["asked"] = Asked.model_validate(state["asked"])
            if kind is Request.Made:
                state |= {"stream": stream, "originator_topic": get_topic(Request)}
            made = kind(
                originator_id=stream, originator_version=stored_event.originator_version, **state
            )
        except (KeyError, TypeError, ValueError) as error:
            raise StoreError(
                f"Request {stream.rpartition('-')[2]} cannot be read.",
                "Upgrade Downtime if a newer version wrote it. The entries are not affected.",
                "damaged",
            ) from error
        return cast(DomainEventProtocol[str], made)
