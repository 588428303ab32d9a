import pytest


@pytest.fixture
def days(gm):
    gm("init Ring --game metronis")
    gm.play("""
        character add Ansa credits=90000
        character add Bex credits=90000
        advance --days 5
        open --days 10
        do rest Ansa,Bex --days 2
        do spend Bex 10 --on "a hidden errand" --days 3 --secret
        do buy-ship Ansa Wren
        do rest Bex
    """)
    return gm


def lanes(gm, options=""):
    return {
        it["name"]: ([(s["first"], s["last"]) for s in it["stretches"]], it["left"])
        for it in gm.json(f"timeline {options}")["characters"]
    }


def test_each_character_has_a_lane_of_campaign_days(days):
    assert lanes(days) == {"Ansa": ([(6, 7), (8, 15)], 0), "Bex": ([(6, 7), (8, 10), (11, 11)], 4)}
    drawn = days("timeline Bex").text
    assert "Period 1 · days 6–15 · open" in drawn
    assert "·····█···· 11 #9 takes a full rest ······░░░░ 12–15 free" in drawn
    assert "Wren" not in drawn


def test_an_earlier_period_and_an_activity_that_carries_over(days):
    before = lanes(days)
    days.play("open --days 7\nclose\nadvance --days 30")
    assert lanes(days) == {"Ansa": ([(16, 21)], 1), "Bex": ([], 7)}
    assert lanes(days, "--period 1") == lanes(days, "--at period:1") == before
    assert "unused" in days("timeline").text
    assert "2 periods" in days.fails("timeline --period 3", 2)


def test_days_handed_back_are_free_again(days):
    days("do pause Ansa --after 3")
    assert lanes(days)["Ansa"] == ([(6, 7), (8, 10)], 5)


def test_it_follows_corrections_unless_asked_for_the_record(days):
    days("void 7 --yes")
    days("do rest Bex --days 4 --before 9 --yes")
    assert lanes(days)["Bex"] == ([(6, 7), (8, 11), (12, 12)], 3)
    assert lanes(days, "--at 9 --as-recorded")["Bex"] == ([(6, 7), (8, 10), (11, 11)], 4)
    assert lanes(days, "--at 6")["Bex"] == ([(6, 7)], 8)


def test_players_see_that_days_went_and_not_on_what(days):
    days("character add Mole --secret")
    assert "errand" in days("timeline").text
    public = days("timeline --public").text
    assert "8–10 #7 (secret)" in public
    assert "errand" not in public
    assert list(lanes(days, "--public")) == ["Ansa", "Bex"]


def test_in_a_game_of_actions_it_numbers_the_actions(gm):
    gm("init Quay --game r10")
    assert "no downtime period" in gm("timeline").text
    gm.play("""
        character add Mara wounds=4
        character add Odo
        open --weeks 1
        do heal Mara --result critical-failure
        grant Odo --actions 2
    """)
    assert lanes(gm) == {"Mara": ([(1, 1), (2, 3)], 0), "Odo": ([], 5)}
    assert "·××·· 2–3 #5 lost to a Critical Failure" in gm("timeline").text
