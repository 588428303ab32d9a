"""The stored form of entries: topics, upcasters, hashes and numbering."""

import json
import sys

import pytest

from ledger.errors import StoreError
from ledger.events.entry import Entry
from ledger.store import mapper, open_store
from tests.ledger.store.homes import awards, hashed


def test_entries_are_plain_json_in_a_chain_of_hashes(gm, home):
    gm("adjust Mara xp=+2 --why 'für Inés'")
    gm("adjust Odo xp=+1 --before 4 --yes")
    gm("amend 4 xp=+3 --yes")
    gm("void 5 --yes")
    gm("undo")
    gm("redo")
    previous = None
    for number, topic, state in home.history():
        fields = json.loads(state)
        del fields["hash"]
        assert (fields["number"], fields.get("previous")) == (number, previous)
        previous, expected = hashed(topic, fields)
        assert state == expected
    assert [topic for _, topic, _ in home.history()][3:] == [
        f"{kind}.v1" for kind in ("decision", "late", "amend", "void", "undo", "redo")
    ]
    assert gm.json("seal") == {"entry": 9, "seal": f"seal-9-{previous[:32]}"}


@pytest.mark.parametrize("topic", ["decision.v2", "this:Zen"])
def test_an_unknown_topic_says_to_upgrade_and_imports_nothing(gm, home, topic):
    home.forge(3, topic=topic)
    before = home.history()
    for command in ("status", "note Hello", "verify"):
        said = gm.fails(command, 3)
        assert f'Entry 3 cannot be read: "{topic}"' in said
        assert "Upgrade" in said
    assert home.history() == before
    assert "this" not in sys.modules


@pytest.mark.parametrize(
    "edit",
    [
        lambda fields: fields["outcome"]["events"].append({"type": "DragonWoke"}),
        lambda fields: fields["outcome"]["events"][0].update(wings=2),
        lambda fields: fields.update(weather="rain"),
    ],
    ids=["event", "field of an event", "field of an entry"],
)
def test_what_a_newer_version_added_is_not_passed_over(gm, home, edit):
    home.forge(3, edit)
    said = gm.fails("sheet", 3)
    assert "Entry 3 cannot be read" in said
    assert "Upgrade" in said


def test_an_upcaster_reads_an_old_topic_and_leaves_its_bytes(gm, home, monkeypatch):
    def as_of_old(fields):
        fields["author"] = f"Old {fields.pop('by')}"

    def upcast(row):
        fields = json.loads(row.state)
        fields["by"] = fields.pop("author")
        del fields["hash"]
        return mapper.Entered(row.originator_id, row.originator_version, Entry(**fields))

    home.forge(2, as_of_old, topic="decision.v0", rechain=True)
    monkeypatch.setitem(mapper.TOPICS, "decision.v0", mapper.Topic(None, None, upcast))
    old = home.row(2)
    gm("adjust Mara wounds=-1")
    assert [it["by"] for it in gm.json("log")] == ["GM", "Old GM", "GM", "GM"]
    assert gm.stat("Mara", "wounds") == 2
    assert gm.json("verify")["corrections"] == 0
    assert home.row(2) == old


@pytest.mark.parametrize("number", [1, 5])
def test_a_gap_is_never_read_across(gm, home, number):
    gm.play(awards(4))
    home.sql("DELETE FROM stored_events WHERE originator_version = ?", number)
    for command in ("sheet", "note Hello", "rebuild"):
        assert f"Entry {number} is missing" in gm.fails(command, 3)
    assert f"Entry {number} is missing" in gm.fails("verify", 1)


def test_a_campaign_without_entries_is_not_a_new_one(gm, home):
    home.sql("DELETE FROM stored_events")
    assert "holds no entries" in gm.fails("note Hello", 3)


def test_a_number_past_the_end_is_not_the_newest_entry(gm, home):
    assert "999" in gm.fails("sheet --at 999", 2)
    with open_store(home.location) as store, pytest.raises(StoreError, match="missing"):
        store.entry(999)


def test_a_number_cannot_be_taken_twice(home):
    before = home.history()
    with open_store(home.location) as store, pytest.raises(StoreError), store.locked():
        store.append(store.entry(3))
    assert home.history() == before


def test_long_reads_cross_pages(gm, home, monkeypatch):
    gm.play(awards(9))
    monkeypatch.setattr("ledger.store.base.PAGE", 4)
    with open_store(home.location) as store:
        assert [it.number for it in store.entries()] == list(range(1, 13))
        assert [it.number for it in store.entries(2, 10)] == list(range(3, 11))
