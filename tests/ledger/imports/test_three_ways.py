"""An import brings in what has changed in the file, and never undoes play."""

import json
from pathlib import Path

import pytest


def save(credits=100, wounds=5, player="Sam"):
    Path("crew.csv").write_text(f"Name,Player,Credits,Wounds\nMara,{player},{credits},{wounds}\n")


@pytest.fixture
def gm(gm):
    gm("init Test --game r10")
    save()
    gm("import roster crew.csv --yes")
    gm("adjust Mara credits=-60")
    return gm


def again(gm, options=""):
    return gm.json(f"import roster crew.csv --yes {options}")


def test_an_unchanged_roster_leaves_play_alone(gm):
    gm("character player Mara Alex")
    assert again(gm, "--prefer file")["entries"] == []
    assert (gm.stat("Mara", "credits"), gm.sheet("Mara")["player"]) == (40, "Alex")


def test_only_the_changed_cell_comes_in(gm):
    save(wounds=1)
    again(gm)
    assert (gm.stat("Mara", "credits"), gm.stat("Mara", "wounds")) == (40, 1)


def test_a_change_on_both_sides_shows_both_and_writes_nothing(gm):
    save(credits=120, wounds=1)
    assert "120 in the file, 40 in the ledger; it was 100" in gm("import roster crew.csv").text
    refused = gm.attempt("import roster crew.csv --yes --json")
    assert refused.status == 1
    (conflict,) = json.loads(refused.out)["conflicts"]
    assert (conflict["in_file"], conflict["in_ledger"], conflict["row"]) == ("120", "40", 2)
    assert gm.stat("Mara", "wounds") == 5


@pytest.mark.parametrize(("side", "credits"), [("file", 120), ("ledger", 40)])
def test_a_preference_settles_it_for_good(gm, side, credits):
    save(credits=120)
    again(gm, f"--prefer {side}")
    gm("adjust Mara credits=1")
    assert again(gm)["entries"] == []
    assert gm.stat("Mara", "credits") == credits + 1


def test_the_base_follows_undo(gm):
    save(wounds=1)
    again(gm)
    gm("undo --yes")
    again(gm)
    assert gm.stat("Mara", "wounds") == 1


def test_an_amended_import_is_not_put_back(gm):
    gm("amend 2 wounds=3 --yes")
    again(gm)
    assert gm.stat("Mara", "wounds") == 3


def test_a_file_that_only_agreed_cannot_undo_later_play(gm):
    save(credits=40)
    assert again(gm)["entries"] == []
    gm("adjust Mara credits=60")
    gm.fails("import roster crew.csv --yes", 1)
    assert gm.stat("Mara", "credits") == 100


def test_the_base_survives_a_backup(gm):
    gm("backup copy.db")
    assert again(gm, "-c copy.db")["status"] == "unchanged"


def test_exported_csv_cannot_undo_play(gm):
    gm("character add Odo wounds=4")
    gm("export tables")
    gm("set Odo wounds=0")
    refused = gm.fails("import roster tables/characters.csv --yes", 1)
    assert "4 in the file, 0 in the ledger" in refused


@pytest.mark.parametrize("options", ["", "--public"])
def test_our_own_workbook_as_a_roster(gm, options):
    gm(f"export c.xlsx {options}")
    gm("set Mara wounds=2")
    gm("character rename Mara Voss")
    assert gm.json("import roster c.xlsx --yes")["entries"] == []


def test_an_unchanged_pilot_leaves_play_alone(gm):
    def export(level, efficiency):
        orgs = [{"name": "Watch", "purpose": "Military", "efficiency": efficiency, "influence": 0}]
        skills = [{"id": "sk_stay_cool", "rank": 1}]
        pilot = {"callsign": "Kite", "level": level, "skills": skills, "orgs": orgs}
        Path("kite.json").write_text(json.dumps(pilot))
        return gm.json("import compcon kite.json --yes -c l.db")

    gm("init Evergreen --game lancer -c l.db")
    export(1, 2)
    gm("set Kite stay-cool=4 -c l.db")
    assert export(1, 2)["entries"] == []
    changes = export(2, 4)["changes"]
    assert {(it["field"], it["after"]) for it in changes} == {("level", 2), ("efficiency", 4)}
