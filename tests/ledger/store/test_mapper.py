"""What the mapper reads, it writes again byte for byte, and it reads only its own topics."""

import json
import shutil
from dataclasses import replace

import pytest
from pydantic_core import to_json

from ledger.errors import StoreError
from ledger.requests.topics import REQUESTS
from ledger.store import open_store
from ledger.store.mapper import ENTRIES
from ledger.store.snapshots import SNAPSHOTS
from ledger.store.word_index import WORDS
from tests.frozen.test_frozen import CAMPAIGNS, known_part

MAPPERS = {"request": REQUESTS, "snapshot": SNAPSHOTS, "words": WORDS}
OF_ANOTHER_SHAPE = ("request-queue.v1", "request-key.v1", "snapshot.v1", "snapshot.v2")


def rows_in(path):
    with open_store(path) as store:
        for recorder in (store.recorder, store.snapshot_recorder):
            for (stream,) in store.sql(f"SELECT DISTINCT originator_id FROM {recorder.table}"):
                yield from recorder.select_events(stream)


def mapper_of(row):
    return next((it for name, it in MAPPERS.items() if row.topic.startswith(name)), ENTRIES)


@pytest.mark.parametrize("path", CAMPAIGNS, ids=lambda it: f"{it.parent.name}/{it.name}")
def test_stored_bytes_are_written_as_they_were(path, tmp_path):
    rows = [*rows_in(shutil.copyfile(path, tmp_path / "old.campaign"))]
    assert rows
    for row in (row for row in rows if row.topic not in OF_ANOTHER_SHAPE):
        mapper = mapper_of(row)
        again = mapper.to_stored_event(mapper.to_domain_event(row))
        if b'"asked":' in row.state and mapper is REQUESTS:
            # A request spells out every field, and optional ones have been added since.
            fields = known_part(json.loads(again.state), json.loads(row.state))
            again = replace(again, state=to_json(fields))
        assert again == row


@pytest.mark.parametrize("mapper", [ENTRIES, *MAPPERS.values()])
def test_a_topic_never_names_a_class(mapper, tmp_path):
    row = next(rows_in(shutil.copyfile(CAMPAIGNS[0], tmp_path / "old.campaign")))
    with pytest.raises(StoreError, match="does not know") as raised:
        mapper.to_domain_event(replace(row, topic="ledger.events.entry:Entry"))
    assert raised.value.code == "damaged"
