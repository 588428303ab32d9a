"""The topics of requests' events, which are plain JSON."""

from datetime import datetime
from functools import partial
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.utils import get_topic
from pydantic_core import from_json, to_json

from ledger.requests.request import Asked, Request
from ledger.store.mapper import ClosedMapper, Topic

# The row says these, or they name one of our classes, which no stored bytes may choose.
_NOT_STORED = ("originator_id", "originator_version", "originator_topic", "stream")


def _write(event: Request.Event) -> bytes:
    return to_json({name: it for name, it in vars(event).items() if name not in _NOT_STORED})


def _read(kind: type, row: StoredEvent) -> Any:
    stream, state = str(row.originator_id), from_json(row.state)
    state["timestamp"] = datetime.fromisoformat(state["timestamp"])
    if "asked" in state:
        state["asked"] = Asked.model_validate(state["asked"])
    if kind is Request.Made:
        state |= {"stream": stream, "originator_topic": get_topic(Request)}
    return kind(originator_id=stream, originator_version=row.originator_version, **state)


REQUESTS = ClosedMapper(
    "request",
    {
        f"request-{name.lower()}.v1": Topic(kind, _write, partial(_read, kind))
        for name in (
            *("Made", "Accepted", "Renewed", "Approved", "Rejected", "Withdrawn"),
            *("LookedOver", "Dismissed"),
        )
        for kind in [getattr(Request, name)]
    },
)
