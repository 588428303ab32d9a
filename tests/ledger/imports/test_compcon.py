"""Pilots come in from COMP/CON's exports, and nothing comes in twice."""

import json
from pathlib import Path

import pytest


def reserve(name, **more):
    return {"id": "reserve_any", "name": name, "resource_name": "", "used": False, **more}


def project(name, **more):
    return reserve(name, id="reserve_project", **more)


UNFINISHED = project("Sky hook  (In Progress)", resource_cost="Requires: Fine tools, A workspace")
PILOT = {
    "id": "a1",
    "name": "Ada Quill",
    "callsign": "Kite ",
    "player_name": "Sam",
    "level": 2,
    "skills": [
        {"id": "sk_stay_cool", "rank": 2},
        {"id": "Bribe Officials", "rank": 3, "custom": True},
    ],
    "reserves": [
        reserve("Ammo", resource_note="Two crates\nand a long story"),
        reserve("Ammo"),
        reserve("Disguise", used=True),
        project("Decoy drone "),
        UNFINISHED,
    ],
    "orgs": [{"name": "Lantern", "purpose": "Humanitarian", "efficiency": 2, "influence": 4}],
}


def save(name="kite.json", version=2, **changes):
    pilot = PILOT | changes
    wrapped = pilot if version == 2 else {"EXPORT_TYPE": "Save Pilot", "data": pilot}
    Path(name).write_text(json.dumps(wrapped))


def bring(gm, **changes):
    save(**changes)
    return gm("import compcon kite.json --yes")


@pytest.fixture
def gm(gm):
    gm("init Test --game lancer")
    return gm


@pytest.mark.parametrize("version", [2, 3])
def test_a_pilot_comes_in_whole(gm, version):
    bring(gm, version=version)
    kite = gm.sheet("Kite")
    assert (kite["name"], kite["player"]) == ("Kite", "Sam")
    assert kite["stats"] == {"level": 2, "stay-cool": 4, "bribe-officials": 6}
    assert [(it["name"], it["kind"], it["count"], it["note"]) for it in kite["holdings"]] == [
        ("Ammo", "reserve", 2, "Two crates"),
        ("Decoy drone", "reserve", 1, ""),
    ]
    assert kite["layout"]["Projects"] == ["Sky hook (needs tools and workspace)"]
    assert kite["layout"]["Organizations"] == [
        "Lantern (humanitarian): Efficiency +2, Influence +4"
    ]


def test_it_shows_first_and_one_undo_takes_it_back(gm):
    save()
    assert "Kite joins" in gm("import compcon kite.json").text
    assert gm.head() == 1
    bring(gm)
    gm("undo")
    assert gm.json("sheet") == gm.json("projects") == gm.json("factions") == []
    bring(gm)
    assert gm.holdings("Kite") == {"Ammo": 2, "Decoy drone": 1}


def test_importing_again_adds_only_what_is_new(gm):
    bring(gm)
    assert "Nothing to import" in bring(gm, version=3, callsign="Red Kite").text
    more = [*PILOT["reserves"], reserve("Ammo")]
    bring(gm, reserves=more, skills=[{"id": "sk_stay_cool", "rank": 3}])
    assert (gm.holdings("Kite")["Ammo"], gm.stat("Kite", "stay-cool")) == (3, 6)


def test_what_play_has_used_or_finished_does_not_come_back(gm):
    bring(gm)
    gm.play('open\ndo finish Kite "Sky hook"\nclose\ndo end-mission')
    assert "has gone since" in bring(gm).text
    assert (gm.holdings("Kite"), len(gm.json("projects"))) == ({}, 1)
    bring(gm, reserves=[*[reserve("Ammo", used=True)] * 2, reserve("Ammo"), project("Sky hook")])
    assert gm.holdings("Kite") == {"Ammo": 1}


def test_a_project_finished_in_compcon_is_finished_here(gm):
    bring(gm, reserves=[UNFINISHED])
    for _ in range(2):
        bring(gm, reserves=[project("Sky hook")])
        assert (gm.project("Sky hook")["status"], gm.holdings("Kite")) == ("done", {"Sky hook": 1})


def test_pilots_may_share_the_name_of_a_project_or_an_organization(gm):
    save()
    save("wren.json", id="b2", callsign="Wren")
    assert "not as theirs" in gm("import compcon kite.json wren.json kite.json --yes").err
    assert [it["name"] for it in gm.json("projects")] == ["Sky hook", "Sky hook (Wren)"]
    assert gm.json("import compcon wren.json kite.json --yes")["entries"] == []


def test_every_bad_file_is_reported_at_once(gm):
    save()
    save("twin.json", level=5)
    save("rank.json", callsign="Wren", skills=[{"id": "sk_spot", "rank": "high"}])
    Path("mech.json").write_text('{"frame": "Heron"}')
    Path("cut.json").write_text(json.dumps(PILOT)[:50])
    Path("deep.json").write_text("[" * 100_000)
    text = gm.fails(
        "import compcon kite.json twin.json rank.json mech.json cut.json deep.json -y", 2
    )
    for cause in (
        "twin.json, callsign: kite.json has a pilot called Kite too",
        'rank.json, skills[0].rank: "high" is not a whole number',
        "mech.json: It holds no pilot",
        "cut.json: It is not JSON",
        "deep.json: It is nested too deeply",
    ):
        assert cause in text


def test_another_game_has_no_place_for_pilots(gm):
    save()
    gm("init Other --game r10 -c other.db")
    assert "belong in Lancer" in gm.fails("import compcon kite.json -c other.db", 2)


@pytest.mark.parametrize("key", ["resource_name", "label"])
def test_a_project_called_project_has_its_real_name(gm, key):
    drill = project("Project (In Progress)", description="For the ice", **{key: "Drill"})
    bring(gm, reserves=[drill, project("Project (In\xa0Progress)", **{key: "Sled"})])
    assert [it["name"] for it in gm.json("projects")] == ["Drill", "Sled"]
    assert "For the ice" in gm("projects --json").text
    bring(gm, reserves=[project("Project", **{key: "Drill"})])
    assert gm.holdings("Kite") == {"Drill": 1}


def test_a_group_brings_each_of_its_pilots(gm):
    group = {"groupData": {"name": "Wing"}, "pilotData": [PILOT, {"callsign": "Wren", "level": 3}]}
    export = {"EXPORT_TYPE": "Pilot Group", "data": json.dumps(group)}
    Path("wing.json").write_text(json.dumps(export))
    gm("import compcon wing.json --yes")
    assert (gm.stat("Kite", "level"), gm.stat("Wren", "level")) == (2, 3)


def test_a_custom_reserve_keeps_its_description(gm):
    own = reserve("Favour", id="reserve_custom", description="Owed by Oz", resource_note="Once")
    bring(gm, reserves=[own, reserve("Ammo", description="What the rulebook says")])
    notes = {it["name"]: it["note"] for it in gm.sheet("Kite")["holdings"]}
    assert notes == {"Favour": "Owed by Oz; Once", "Ammo": ""}


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ({"dead": True, "status": "Active"}, "dead"),
        ({"isDead": True}, "dead"),
        ({"status": "KIA"}, "dead"),
        ({"status": "Retired"}, "retired"),
        ({"status": "RET"}, "retired"),
    ],
)
def test_a_pilot_who_has_left_is_not_in_play_until_the_gm_says(gm, said, status):
    bring(gm, **said)
    assert (gm.sheet("Kite")["retired"], gm.sheet("Kite")["dead"]) == (True, status == "dead")
    assert gm.holdings("Kite") == {"Ammo": 2, "Decoy drone": 1}
    assert "Nothing to import" in bring(gm, **said).text
    gm("character retire Kite --back")
    assert "Nothing to import" in bring(gm, **said).text


def test_an_organization_with_no_name_is_named_for_its_pilot(gm):
    for _ in range(2):
        bring(gm, orgs=[{"name": " ", "efficiency": 2}, {"name": None}])
        names = [it["name"] for it in gm.json("factions")]
        assert names == ["Kite's organization", "Kite's organization 2"]


@pytest.mark.parametrize(
    "saved",
    [
        [{"callsign": "SAS123", "altitude": 9000}],
        {"callsign": "Kite"},
        {"EXPORT_TYPE": "Pilot Group", "data": '{"pilotData": []}'},
        {"EXPORT_TYPE": "Save NPC", "data": {"name": "Grunt", "level": 1}},
    ],
)
def test_json_that_holds_no_pilot_is_refused(gm, saved):
    Path("other.json").write_text(json.dumps(saved))
    assert "holds no pilot" in gm.fails("import compcon other.json --yes", 2)
