"""Backups, and moving a campaign between a file and a server."""

import os
from pathlib import Path

from tests.driver import EXAMPLES
from tests.ledger.store.homes import awards


def test_a_backup_is_a_campaign_file_with_the_same_seal(gm, home):
    gm.play(awards(3) + "void 5 --yes")
    first, second = gm.json("backup"), gm.json("backup")
    assert first["path"] != second["path"]
    assert first["path"].startswith("backups/long-haul-")
    assert first["seal"] == gm.json("seal")["seal"]
    assert gm.json(f"sheet -c {first['path']}") == gm.json("sheet")
    gm(f"undo -c {first['path']}")
    assert (gm.stat("Mara", "xp", f"-c {first['path']}"), gm.stat("Mara", "xp")) == (3, 2)


def test_a_backup_overwrites_nothing(gm, home):
    Path("precious").write_text("Notes")
    assert "already exists" in gm.fails("backup precious", 2)
    assert "already exists" in gm.fails(["backup", home.location], 2)
    assert Path("precious").read_text() == "Notes"


def test_damaged_history_is_not_backed_up(gm, home):
    home.put(2, home.row(2)[1].replace(b"Mara", b"Mira"))
    before = os.listdir()
    assert "Entry 2 has been changed" in gm.fails("backup copy.db", 1)
    assert os.listdir() == before


def test_a_backup_to_a_server_and_back_keeps_the_seal(gm, database):
    gm(["run", EXAMPLES / "r10.downtime"])
    seal = gm.json("seal")["seal"]
    assert gm.json(f"backup {database.location}")["path"].endswith("#long-haul")
    gm(f"backup back.db -c {database.location}")
    for place in (database.location, "back.db"):
        gm(f"verify --seal {seal} -c {place}")
        assert gm.json(f"sheet -c {place}") == gm.json("sheet")


def test_an_archive_moves_a_campaign_either_way_and_keeps_its_seal(gm, database):
    gm(["run", EXAMPLES / "r10.downtime"])
    first = gm.json("seal")["seal"]
    gm("export out.jsonl")
    gm(f"restore out.jsonl -c {database.location}")
    assert "already exists" in gm.fails(f"restore out.jsonl -c {database.location}", 2)
    gm(f"verify --seal {first} -c {database.location}")
    gm(f"amend 13 result=success --yes -c {database.location}")
    second = gm.json(f"seal -c {database.location}")["seal"]
    gm(f"export back.jsonl -c {database.location}")
    gm("restore back.jsonl -c back.db")
    for seal in (first, second):
        gm(f"verify --seal {seal} -c back.db")
    assert gm.json("sheet -c back.db") == gm.json(f"sheet -c {database.location}")


def test_an_archive_that_was_cut_short_leaves_nothing_on_the_server(gm, database):
    gm(["run", EXAMPLES / "r10.downtime"])
    gm("export out.jsonl")
    lines = Path("out.jsonl").read_bytes().splitlines(keepends=True)
    Path("out.jsonl").write_bytes(b"".join(lines[:-5]))
    assert gm.attempt(f"restore out.jsonl -c {database.location}").status in (1, 2)
    assert "holds no campaigns" in gm.fails(f"status -c {database.location}", 3)
