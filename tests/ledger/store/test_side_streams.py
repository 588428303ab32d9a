"""The library's own aggregates, kept beside the entries through the store's recorder."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import pytest
from eventsourcing.application import Application
from eventsourcing.domain import BaseAggregate, CanInitAggregate, CanMutateAggregate, event

from ledger.ledger import Ledger


class Errand(BaseAggregate[str]):
    @dataclass(frozen=True)
    class Event(CanMutateAggregate[str]):
        originator_id: str
        originator_version: int
        timestamp: datetime

    @dataclass(frozen=True)
    class Created(Event, CanInitAggregate[str]):
        originator_topic: str
        stream: str

    def __init__(self, stream):
        self.done = False

    @staticmethod
    def create_id(stream):
        return stream

    @event("Finished")
    def finish(self):
        self.done = True


class Errands(Application[str]):
    def __init__(self, store):
        self.store = store
        super().__init__()

    def construct_recorder(self):
        return self.store.recorder


@pytest.fixture
def ledger(home):
    with Ledger.open(home.location) as ledger:
        with ledger.writing():
            Errands(ledger.store).save(Errand(ledger.store.side_stream("errand")))
        yield ledger


def errand(ledger):
    return Errands(ledger.store).repository.get(ledger.store.side_stream("errand"))


def finish(ledger):
    found = errand(ledger)
    found.finish()
    ledger.decide("note", {"text": "Done"})
    Errands(ledger.store).save(found)


def test_an_aggregate_is_saved_with_an_entry_or_not_at_all(gm, ledger):
    with suppress(KeyError), ledger.writing():
        finish(ledger)
        raise KeyError
    assert (errand(ledger).done, gm.head()) == (False, 3)
    with ledger.writing():
        finish(ledger)
    assert (errand(ledger).done, gm.json("verify")["entries"]) == (True, 4)


def test_a_rehearsal_keeps_an_aggregate_to_itself(ledger):
    with ledger.rehearsal():
        finish(ledger)
        assert errand(ledger).done
    assert not errand(ledger).done
