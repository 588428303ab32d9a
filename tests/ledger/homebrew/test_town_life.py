"""examples/town-life.toml. Each value is worked out from its text."""

from pathlib import Path

import pytest

FILE = Path(__file__).parents[3] / "examples" / "town-life.toml"


@pytest.fixture
def town(gm):
    gm.play("init Vale --game 5e\ncharacter add Bree level=4 gold=300 con=8 int=10 cha=16")
    gm(["rules", "add", FILE])
    return gm


@pytest.fixture
def shop(town):
    """With 200 gp left."""
    town.play("open --days 60\ndo found Bree Eel --size 2 --days 4")
    # Its size is 1 if it is left out, so the 2 can only come from the project.
    town("do found Bree Eel")
    return town


def levels(gm):
    return {it["name"]: it["note"] for it in gm.sheet("Bree")["conditions"]}


def test_a_business_keeps_its_size_and_price(shop):
    assert levels(shop) == {"Trade at Eel": "level 2"}
    assert "built for 100 gp" in shop("sheet Bree").out
    assert (shop.stat("Bree", "gold"), shop.sheet("Bree")["days_left"]) == (200, 50)


def test_a_hall_needs_a_level(town):
    town("open")
    assert "level 5" in town.fails("do found Bree Hall --size 3", 1)


@pytest.mark.parametrize(
    ("way", "dice", "gold"),
    [("charm", "3,4", 230), ("books", "3,4", 212), ("graft", "3,3,2", 192)],
)
def test_takings_go_by_the_modifier_that_is_picked(shop, way, dice, gold):
    shop(f"do run Bree Eel --by-way-of {way} --dice {dice}")
    assert shop.stat("Bree", "gold") == gold


def test_a_hangover_adds_to_one_given_by_hand_and_spoils_trade(shop):
    shop.play("condition add Bree Hungover --level 2\ndo night-out Bree --dice 2")
    assert levels(shop)["Hungover"] == "level 3"
    shop("do run Bree Eel --by-way-of charm --dice 4,5")
    assert shop.stat("Bree", "gold") == 200 - 5 + 12


def test_rent_is_counted_from_moving_in_and_not_on_the_road(town):
    town.play("advance --days 3\ndo lodge Bree room\nadvance --days 6")
    town("advance --days 20 --no-upkeep")
    assert town.stat("Bree", "gold") == 300
    town("advance --days 8")
    assert town.stat("Bree", "gold") == 288


def test_a_house_takes_the_place_of_a_lifestyle(town):
    town.play("do lifestyle Bree wealthy\ndo lodge Bree house\nadvance --days 65")
    assert town.stat("Bree", "gold") == 220
