"""A ledger that stays open while another campaign takes the place of its own."""

import os
import shutil
from pathlib import Path

import pytest

from ledger.errors import BadInput, StoreError
from ledger.ledger import Ledger
from ledger.store.snapshots import INTERVAL
from projections.view import View
from tests.ledger.store.homes import OPENING, FileHome, awards, on_postgres, on_sqlite

TABLES = ("stored_events", "stored_snapshots", "entry_index")


def saved(home, tables=TABLES):
    return {table: home.sql(f"SELECT * FROM {table}") for table in tables}


def put_back(home, rows):
    for table, held in rows.items():
        home.sql(f"DELETE FROM {table}")
        if held:
            marks = ", ".join([f"({', '.join('?' * len(held[0]))})"] * len(held))
            home.sql(f"INSERT INTO {table} VALUES {marks}", *(it for row in held for it in row))


@pytest.fixture(
    params=[("sqlite", "copy"), ("sqlite", "move"), ("sqlite", "rows"), ("postgres", "rows")],
    ids="-".join,
)
def going_back(request, gm, monkeypatch):
    """Starts a campaign. Calling the result makes a backup, and gives the way back to it."""
    kind, how = request.param
    home = request.getfixturevalue("database") if kind == "postgres" else FileHome()
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", home.location)
    gm(["run", "-", "-c", home.location], stdin=OPENING)

    def back_up():
        if how == "rows":
            rows = saved(home)
            return lambda: put_back(home, rows)
        shutil.copy(home.path, "spare")
        return lambda: (shutil.copyfile if how == "copy" else os.replace)("spare", home.path)

    with Ledger.open(home.location) as ledger:
        yield ledger, back_up


def award(ledger, who):
    return ledger.decide("adjust", {"who": who, "stats": {"xp": "+1"}})


def interrupted(ledger, meanwhile):
    with ledger.writing():
        award(ledger, "Mara")
        meanwhile()


@pytest.mark.parametrize("notes", [0, 1, 2])
def test_nothing_is_written_from_the_old_picture(gm, going_back, notes):
    ledger, back_up = going_back
    go_back = back_up()
    ledger.decide("character add", {"name": "Pia"})
    go_back()
    for _ in range(notes):
        gm("note Kept")
    with pytest.raises(BadInput, match='no character "Pia"'):
        award(ledger, "Pia")
    assert award(ledger, "Odo").number == 4 + notes
    assert [it["command"] for it in gm.json("log")].count("note") == notes
    assert gm.json("verify")["entries"] == 4 + notes


def test_nothing_is_read_from_the_old_picture(gm, going_back):
    ledger, back_up = going_back
    go_back = back_up()
    gm("adjust Mara xp=+1 --key once")
    gm("void 4 --yes")
    assert not View(ledger).revision().stands(4)
    assert ledger.keyed("once")
    assert ledger.history.effect(4, 4)[0].subject == "c2"
    go_back()
    gm("adjust Odo xp=+5")
    gm("note Kept")
    view = View(ledger)
    assert view.find("character", "Odo").stat("xp") == 5
    assert view.revision().stands(4)
    assert ledger.history.entry(5).command == "note"
    assert ledger.history.effect(4, 4)[0].subject == "c3"
    assert ledger.keyed("once") is None


def test_the_same_history_may_come_back_without_its_caches(gm, home):
    gm("run - --key first", stdin=awards(INTERVAL))
    with Ledger.open(home.location) as ledger:
        first = ledger.keyed("first").number
        put_back(home, {"stored_snapshots": [], "entry_index": []})
        assert ledger.decide("note", {"text": "Again"}, {"key": "first"}).number == first


@on_sqlite
def test_a_copy_that_sqlite_cannot_tell_from_the_file_is_noticed(gm, home):
    shutil.copy(home.path, "twin")
    gm("character add Bea -c twin")
    with Ledger.open(home.location) as ledger:
        ledger.decide("character add", {"name": "Pia"})
        ours, twin, before = home.path.read_bytes(), Path("twin").read_bytes(), home.path.stat()
        assert (ours[:100], len(ours)) == (twin[:100], len(twin))
        home.path.write_bytes(twin)
        os.utime(home.path, ns=(before.st_atime_ns, before.st_mtime_ns))
        award(ledger, "Bea")
    assert (gm.stat("Bea", "xp"), gm.json("verify")["entries"]) == (1, 5)


@on_sqlite
@pytest.mark.parametrize("replace", [shutil.copy2, os.replace], ids=["copy", "move"])
def test_a_write_is_refused_if_the_file_is_replaced_in_the_middle(gm, home, replace):
    shutil.copy(home.path, "twin")
    gm("note Kept -c twin")
    twin = Path("twin").read_bytes()
    with Ledger.open(home.location) as ledger:
        with pytest.raises(StoreError, match="was replaced"):
            interrupted(ledger, lambda: replace("twin", home.path))
        assert home.path.read_bytes() == twin
        assert award(ledger, "Mara").number == 5
    assert gm.stat("Mara", "xp") == 1


@on_postgres
def test_a_write_is_refused_if_the_rows_are_restored_in_the_middle(gm, home):
    with Ledger.open(home.location) as ledger:
        with pytest.raises(StoreError, match="was replaced"):
            interrupted(
                ledger, lambda: home.sql("DELETE FROM stored_events WHERE originator_version = 3")
            )
        assert award(ledger, "Mara").number == 3
    gm("verify")


@on_postgres
def test_a_database_may_be_dropped_and_restored_under_an_open_ledger(gm, home):
    gm("export spare.jsonl")
    with Ledger.open(home.location) as ledger:
        for _ in range(8):
            award(ledger, "Mara")
        home.sql("DROP SCHEMA downtime CASCADE")
        gm(["restore", "spare.jsonl", "-c", home.location])
        assert award(ledger, "Mara").number == 4
    assert gm.stat("Mara", "xp") == 1


@on_sqlite
def test_a_deleted_file_takes_no_entry(home):
    with Ledger.open(home.location) as ledger:
        home.path.unlink()
        with pytest.raises(StoreError, match="does not exist"):
            award(ledger, "Mara")


@pytest.mark.parametrize("kept", [TABLES[1:], TABLES[1:2], TABLES[2:]], ids="+".join)
def test_caches_of_another_history_are_not_believed(gm, home, kept):
    start = saved(home)
    gm.play(awards(INTERVAL))
    foreign = saved(home, kept)
    put_back(home, start)
    gm.play("adjust Odo xp=+1\n" * INTERVAL)
    assert home.snapshots() == [3 + INTERVAL]
    put_back(home, {"stored_snapshots": [], "entry_index": [], **foreign})
    assert (gm.stat("Mara", "xp"), gm.stat("Odo", "xp")) == (0, INTERVAL)
    assert len(gm.json("why Odo xp")["rows"]) == INTERVAL
    gm("note 'This write saves the caches.'")
    assert len(gm.json("why Odo xp")["rows"]) == INTERVAL
    assert len(gm.json("log --who Mara --all")) == 1
