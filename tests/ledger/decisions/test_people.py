"""Factions that act, NPCs, death and heirs, `do other`, and the filters."""

import pytest

from ledger.games import game_ids


@pytest.fixture(params=game_ids())
def crew(gm, request):
    gm.play(f"""
        init Quay --game {request.param}
        character add Mara shells=7 --player Sam
        character add Odo --player Alex
        character add Vex --npc
        faction add Union
        faction add Guild
        open --days 14
    """)
    return gm


def test_a_faction_has_relations_clocks_and_moves(crew):
    crew.play("""
        standing Union Guild -2
        project add Strike --target 2 --owner Union
        project tick Strike 1 --secret
        project tick Strike 1
    """)
    union = crew.json("factions --public")[0]
    assert union["relations"] == {"Guild": -2}
    assert [(it["name"], it["status"]) for it in union["clocks"]] == [("Strike", "done")]
    assert [it["entry"] for it in union["moves"]] == [8, 9, 11]
    assert crew.json("why Union --faction Guild")["value"] == -2
    assert "starts Strike" in crew("factions").text


def test_an_heir_inherits_in_one_entry(crew):
    crew.play("give Mara Lamp\nproject add Boat --target 4 --owner Mara\nadjust all shells=+1")
    assert "shells" not in crew.sheet("Vex")["stats"]
    entry = crew.json("character retire Mara --dead --heir Odo --leaves shells")["entry"]
    assert crew.sheet("Mara")["retired"]
    assert crew.sheet("Mara")["dead"]
    assert (crew.stat("Odo", "shells"), crew.holdings("Odo")) == (9, {"Lamp": 1})
    assert crew.project("Boat")["owner"] == "Odo"
    crew(f"void {entry} --yes")
    assert crew.project("Boat")["owner"] == "Mara"
    crew("project edit Boat --owner party")
    assert crew.project("Boat")["owner"] is None
    crew("verify")


def test_an_action_with_no_roll_shows_in_the_timeline_and_the_filters(crew):
    crew.play("do other Mara preaches\ndo other Odo fishes\nclose\ngive Mara Lamp")
    assert crew.json("timeline")["characters"][0]["stretches"][0]["what"] == "preaches"
    assert [it["entry"] for it in crew.json("log --player Sam --period 1 --kind other")] == [8]
    assert [it["entry"] for it in crew.json("log --period 1")] == [7, 8, 9, 10]
    told = crew("replay --who Mara").text
    assert "preaches" in told
    assert "fishes" not in told
