"""Lancer: subjects, reserves that differ, whose project it is, and what a table may change."""

import pytest


@pytest.fixture
def gm(gm):
    gm.play("""
        init Wing --game lancer
        character add Ace
        character add Bo
        open --actions 6
    """)
    return gm


def band(gm, line):
    return gm.json(f"do {line}")["rolls"][0]["result"]


def ratings(gm):
    return tuple(gm.json(f"why Guild {it}")["value"] for it in ("efficiency", "influence"))


def notes(gm):
    return {it["name"]: it["note"] for it in gm.sheet("Ace")["holdings"]}


def test_precarious_time_is_kept_apart_from_good_time(gm):
    gm.play("do buy-time Ace Siege --total 12\ndo buy-time Ace Siege --total 20")
    assert notes(gm) == {
        "Siege: time": "on a knife edge",
        "Siege: time (2)": "good for the whole mission",
    }
    gm("do use-reserve Ace 'Siege: time'")
    assert gm.holdings("Ace") == {"Siege: time (2)": 1}


def test_only_reserves_that_are_alike_are_counted_together(gm):
    gm.play("""
        do scrounge Ace Fuel --total 9 --choose stolen
        do scrounge Ace Fuel --total 20
        do scrounge Ace Fuel --total 20
        do create Ace Fuel --total 20
    """)
    assert (gm.holdings("Ace"), notes(gm)["Fuel"]) == ({"Fuel": 1, "Fuel (2)": 3}, "stolen")


def test_a_third_twenty_is_lowered_as_the_second_announced(gm):
    gm("do buy-time Ace Siege --total 20")
    second = gm("do buy-time Ace Siege --total 20").text
    assert "Next time, 10–19 counts as 9 or less. So does 20+." in " ".join(second.split())
    assert band(gm, "buy-time Bo Siege --total 20") == "fail"


def test_reneging_lowers_a_twenty_that_counts_as_less(gm):
    gm.play("do connect Ace Bao --total 20\ndo connect Ace Bao --total 20\ndo renege Ace Bao")
    assert band(gm, "connect Ace Bao --total 20") == "fail"


@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize(("total", "gained", "lost"), [(10, 1, 1), (20, 2, 0)])
def test_an_override_lets_a_drink_pick_one_thing_twice(gm, total, gained, lost, waits):
    line = f"do drink Ace Fun --total {total}"
    if waits:
        gm(line)
    line = "choose Ace friend,friend" if waits else f"{line} --choose friend,friend"
    assert "must differ" in gm.fails(line, 1)
    gm(f"{line} --override 'two different people'")
    assert (gm.holdings("Ace"), len(gm.open_threads())) == ({"Friend or contact": gained}, lost)


@pytest.mark.parametrize("line", ["do finish Bo Drone", "do create Bo Drone --total 20"])
def test_a_project_is_its_owners_to_finish(gm, line):
    gm("project add Drone --owner Ace --needs tools,materials")
    assert "Drone is Ace's project" in gm.fails(line, 1)
    gm(f"{line} --override 'handed over'")
    assert gm.holdings("Bo") == {"Drone": 1}


@pytest.mark.parametrize(
    ("first", "again", "shifted", "fresh"),
    [
        ("buy-time Ace 'The blockade' --total 12", "buy-time Ace block --total 12", 0, 1),
        ("buy-time Ace Blockade --total 12", "buy-time Ace 'the blockade' --total 12", 0, 1),
        ("connect Ace 'Bao Li' --total 20", "connect Ace bao --total 20", 1, 2),
        ("create Ace 'Decoy drone' --total 9", "create Ace Decoy --total 9", 1, 0),
    ],
)
@pytest.mark.parametrize("new", [False, True])
def test_a_subject_matches_as_other_names_do(gm, first, again, shifted, fresh, new):
    gm(f"do {first}")
    result = gm.json(f"do {again}" + " --new" * new)
    assert result["rolls"][0]["result"] == ("fail", "partial", "full")[fresh if new else shifted]
    assert result["warnings"] == []


def test_the_entry_holds_the_whole_name(gm):
    first = gm.json("do connect Ace 'Bao Li' --total 12")["entry"]
    gm("do connect Bo Bao --total 20")
    gm(f"void {first} --yes")
    assert gm.holdings("Bo") == {"Bao Li: help": 1}


def test_a_subject_that_could_be_two_is_refused(gm):
    gm.play("do create Ace 'Decoy drone' --total 9\ndo create Ace 'Decoy mine' --total 9")
    assert "--new" in gm.fails("do create Ace Decoy --total 9", 2)


def test_a_secret_subject_is_not_spelt_out_in_public(gm):
    gm("do buy-time Ace 'Siege of Ossuary' --total 12 --secret")
    gm("do buy-time Bo Siege --total 12")
    assert gm.holdings("Bo") == {"Siege: time": 1}


def test_permanent_bonuses_outlast_a_mission(gm):
    for name in ("Skill Point", "Extra CORE Bonus", "Ammo"):
        gm(["give", "Ace", name, "--kind", "reserve"])
    gm("do end-mission")
    assert gm.holdings("Ace") == {"Extra CORE Bonus": 1, "Skill Point": 1}
    assert gm("open").err == ""


def test_an_organizations_ratings_move_by_hand_from_zero_to_six(gm):
    gm.play("do organize Ace Guild\nset Guild influence=6\nadjust Gui efficiency=-2")
    assert ratings(gm) == (0, 6)
    for line in ("adjust Guild influence=+1", "set Guild efficiency=-1"):
        assert "from +0 to +6" in gm.fails(line, 1)
    gm.play(
        "set Guild influence=8 --override famous\nopen\ndo run-organization Ace Guild --total 20"
    )
    assert ratings(gm) == (2, 8)


def test_house_rules_set_the_budget_and_the_awards(gm):
    gm.play("""
        rules set period-actions=3 focus-gain=4 organization-start=4
        rules set organization-gain=1 organization-loss=3
        open
        do focus Ace spot
    """)
    assert (gm.sheet("Ace")["actions_left"], gm.sheet("Ace")["stats"]) == (2, {"spot": 4})
    gm.play("do focus Ace spot\ndo organize Ace Guild")
    assert (gm.sheet("Ace")["stats"], ratings(gm)) == ({"spot": 6}, (4, 0))
    gm.play("open\ndo run-organization Ace Guild --total 20")
    assert ratings(gm) == (5, 1)
    gm.play("open\ndo run-organization Ace Guild --total 9 --choose shrink")
    assert ratings(gm) == (2, 0)
