"""A sheet's items take their kinds from the game's data."""


def items(gm, line):
    sheet = gm.json(f"sheet {line}")
    assert sheet["layout"] == {
        section["heading"]: [item["text"] for item in section["items"]]
        for section in sheet["sections"]
    }
    return {item["label"]: item for section in sheet["sections"] for item in section["items"]}


def drawn(item):
    return item["kind"], item["value"], item["most"], item["text"]


def test_blades_has_dots_tracks_and_words(gm):
    gm("init Crew --game blades")
    gm("character add Cross hunt=2 stress=5 coin=3 trauma=1")
    found = items(gm, "Cross")
    assert drawn(found["Hunt"]) == ("dots", 2, 4, "Hunt 2")
    assert drawn(found["Stress"]) == ("track", 5, 9, "Stress 5/9")
    assert drawn(found["Trauma"]) == ("track", 1, 4, "Trauma 1")
    assert drawn(found["Coin"]) == ("number", 3, None, "Coin 3")
    hold = items(gm, "party")["Hold"]
    assert (hold["kind"], hold["word"]) == ("word", "strong")


def test_5e_has_a_purse_things_and_standings_that_say_what_to_ask_why(gm):
    gm("init Road --game 5e")
    gm("character add Bree gold=12.5 hp=14 max-hp=18")
    gm("give Bree Rope --count 3")
    gm("faction add Harpers")
    gm("standing Bree Harpers +2")
    found = items(gm, "Bree")
    assert drawn(found["Gold"]) == ("purse", 12.5, None, "Gold 12 gp 5 sp")
    assert found["Gold"]["coins"]["sp"] == 0.1
    assert drawn(found["HP"]) == ("track", 14, 18, "HP 14/18")
    assert found["HP"]["why"] == {"who": "Bree", "stat": "hp"}
    assert (found["Rope"]["value"], found["Rope"]["why"]) == (3, {"who": "Bree", "thing": "Rope"})
    assert found["standing with Harpers"]["why"] == {"who": "Bree", "faction": "Harpers"}


def test_a_private_stat_has_no_item_and_a_private_maximum_no_scale(gm):
    gm("init Road --game 5e")
    gm("character add Bree gold=12 hp=14 max-hp=777")
    gm("stat define gold --visible gm")
    gm("stat define max-hp --visible gm")
    found = items(gm, "Bree --public")
    assert "Gold" not in found
    assert "777" not in str(found)
