import pytest

from tests.driver import EXAMPLES


@pytest.fixture
def crew(gm):
    gm.play("""
        init Crew --game r10
        character add Mara wounds=5 --player Sam
        character add Odo medicine=3 wits=2 --player Jo
        open --weeks 2
        project add Refit --target 5
    """)
    return gm


def test_two_weeks_lying_low(gm):
    gm.play("""
        init "Lying low" --game r10
        character add Tam wounds=1
        character add Ysolde
        character add Brock
        character add Wren diplomacy=3
        open --weeks 2
    """)
    assert [it["actions_left"] for it in gm.json("sheet")] == [6, 6, 6, 6]
    healing = gm("do heal Tam --facility 2 --medicine 2 --result success")
    assert "2 Ability + 1 Skill" in healing.text
    gm.play("""
        project add "Sell the array" --target 5
        do work Ysolde Sell --risk 1 --result success
        do work Brock Sell --risk 3 --result success
        do work Tam Sell --risk 2 --result failure
        do work Ysolde Sell --risk 1 --result success
        do work Tam Sell --risk 2 --result success
        do work Brock Sell --risk 3 --result costly --complication "The buyer knows them"
        project add "Befriend the purser" --target 4 --owner Wren
        do work Wren Befriend --risk 1 --skill diplomacy --result success
        do work Wren Befriend --risk 1 --skill diplomacy --result success
        project add "Order a valve" --target 1
        do work Tam Order --risk 0 --result success
        project add "Call on an old friend" --target 2
        do work Brock Call --risk 1 --result success
        do work Brock Call --risk 1 --result success
    """)
    assert gm.stat("Tam", "wounds") == 0
    assert [it["actions_left"] for it in gm.json("sheet")] == [2, 4, 2, 4]
    sale = gm.project("Sell the array")
    assert (sale["progress"], sale["status"]) == (5, "done")
    assert sale["contributions"] == {"Ysolde": 2, "Brock": 2, "Tam": 1}
    assert gm.open_threads() == ["The buyer knows them"]
    assert "personal to Wren" in gm.fails("do work Tam Befriend --result success", 1)
    gm.play("close\nopen --weeks 1")
    own = gm.project("Befriend the purser")
    assert (own["progress"], own["target"], own["status"], own["owner"]) == (2, 4, "open", "Wren")


@pytest.mark.parametrize(
    ("length", "actions"),
    [("--days 1", 1), ("--days 4", 1), ("--days 5", 2), ("--weeks 1", 3), ("--days 30", 12),
     ("--weeks 1 --actions 5", 5), ("--actions 0", 0), ("", 3)],
)  # fmt: skip
def test_three_actions_a_week_and_unused_ones_lapse(crew, length, actions):
    crew(f"open {length}")
    assert crew.sheet("Mara")["actions_left"] == actions


def test_an_action_needs_a_period_and_a_budget(crew):
    crew.play("open --actions 1\ndo work Odo Refit --result failure")
    assert "no downtime actions left (spent in entry 7)" in crew.fails(
        "do work Odo Refit --result success", 1
    )
    crew("do work Odo Refit --result success --override 'a long night'")
    assert crew.sheet("Odo")["actions_left"] == 0
    crew("close")
    assert crew.sheet("Odo")["actions_left"] is None
    assert "No downtime period" in crew.fails("do work Mara Refit --result success", 1)


@pytest.mark.parametrize(
    ("wounds", "result", "left"),
    [(5, "critical", 0), (5, "success", 2), (4, "success", 2), (1, "success", 0),
     (5, "costly", 2), (5, "failure", 4), (1, "failure", 0), (5, "critical-failure", 5)],
)  # fmt: skip
def test_healing_in_five_bands(crew, wounds, result, left):
    crew.play(f"set Mara wounds={wounds}\ndo heal Mara --facility 3 --result {result}")
    sheet = crew.sheet("Mara")
    assert sheet["stats"]["wounds"] == left
    assert [it["kind"] for it in sheet["conditions"]] == ["scar"] * (result == "costly")


@pytest.mark.parametrize(
    ("options", "pool"),
    [
        ("--facility 2 --medicine 0", "2 Ability + 6 Risk"),
        ("--facility 2", "2 Ability + 6 Risk"),
        ("--facility 4 --physician Odo", "4 Ability + 2 Risk"),
        ("--facility 1 --medicine 7", "1 Ability + 2 Skill"),
    ],
)
def test_without_a_result_the_pool_is_shown(crew, options, pool):
    assert f"roll: {pool}." in crew.fails(f"do heal Mara {options}", 2)


def test_a_terminal_is_asked_for_the_result(crew):
    crew("do heal Mara --facility 2", stdin="sixes\nsucc\n", terminal=True)
    assert crew.stat("Mara", "wounds") == 2


def test_the_patient_pays_and_two_scars_stay_two(crew):
    crew.play("do heal Mara --physician Odo --result costly --complication Limp\n" * 2)
    assert [it["actions_left"] for it in crew.json("sheet")] == [4, 6]
    assert len(crew.conditions("Mara")) == 2
    crew("set Mara wounds=0")
    assert "no Wounds" in crew.fails("do heal Mara --result success", 1)


def test_gritty_healing_needs_a_better_facility_or_a_new_period(crew):
    crew.play("rules set healing=gritty\ndo heal Mara --facility 2 --result failure")
    assert crew.stat("Mara", "wounds") == 5
    assert "gritty" in crew.fails("do heal Mara --facility 2 --result success", 1)
    crew("do heal Mara --facility 3 --result failure")
    crew.play("open\ndo heal Mara --facility 1 --result success")
    assert crew.stat("Mara", "wounds") == 2


@pytest.mark.parametrize("action", ["heal Mara", "work Mara Refit"])
def test_a_critical_failure_ends_that_characters_period(crew, action):
    crew(f"do {action} --result critical-failure")
    assert [it["actions_left"] for it in crew.json("sheet")] == [0, 6]
    assert "done for this period" in crew.fails("do work Mara Refit --result success", 1)
    crew.play("open\ndo work Mara Refit --result success")


@pytest.mark.parametrize(
    ("roll", "progress"),
    [("critical", 1), ("success", 1), ("costly", 1), ("failure", 0),
     ("success --successes 3", 3), ("failure --successes 3", 0), ("critical --successes 9", 5)],
)  # fmt: skip
def test_successes_count_towards_the_target(crew, roll, progress):
    crew(f"do work Odo Refit --risk 2 --result {roll}")
    assert crew.project("Refit")["progress"] == progress
    assert len(crew.open_threads()) == (roll == "costly")


@pytest.mark.parametrize(
    ("target", "scope"),
    [(2, "Minor"), (3, "Standard"), (5, "Standard"), (6, "Major"), (10, "Major"), (11, "Vast")],
)
def test_scope_follows_from_the_target(crew, target, scope):
    crew(f"project add Job --target {target}")
    assert crew.project("Job")["scope"] == scope


@pytest.mark.parametrize(
    ("outcome", "status", "holdings"),
    [("pays-off", "done", {"Skiff": 1}), ("falls-through", "abandoned", {})],
)
def test_a_final_scene_settles_a_full_project(crew, outcome, status, holdings):
    crew("project add Auction --target 1 --final-scene --item Skiff --owner Odo")
    crew.fails("do final-scene Auction --outcome pays-off", 1)
    crew("do work Odo Auction --result success")
    assert (crew.project("Auction")["status"], crew.holdings("Odo")) == ("ready", {})
    crew(f"do final-scene Auction --outcome {outcome}")
    assert (crew.project("Auction")["status"], crew.holdings("Odo")) == (status, holdings)


def test_some_things_take_real_time(crew):
    crew("project add Delivery --target 1 --earliest-day 20 --item Coupling")
    crew.play("do work Odo Delivery --result success\nclose\nadvance --days 5")
    assert crew.project("Delivery")["status"] == "blocked"
    crew("advance --days 1")
    assert (crew.project("Delivery")["status"], crew.holdings("party")) == ("done", {"Coupling": 1})


@pytest.mark.parametrize(
    ("faces", "result", "progress"),
    [
        ([6, 7, 10, 4], "critical", 3),
        ([6, 5, 9, 4], "success", 2),
        ([6, 7, 10, 3], "costly", 3),
        ([5, 5, 1, 4], "failure", 0),
        ([5, 5, 1, 3], "critical-failure", 0),
    ],
)
def test_the_stand_in_roller(crew, faces, result, progress):
    crew("rules set dice=stand-in")
    crew.faces += faces
    [roll] = crew.json("do work Odo Refit --ability 3 --skill wits --risk 3")["rolls"]
    assert (roll["faces"], roll["result"], roll["source"]) == (faces, result, "ledger")
    assert "stand-in" in roll["working"]
    assert crew.project("Refit")["progress"] == progress


def test_table_faces_must_fit_the_pool(crew):
    crew.fails("do heal Mara --facility 2 --medicine 5 --dice 6,6", 2)
    crew("rules set dice=stand-in")
    assert "2 dice" in crew.fails("do heal Mara --facility 2 --medicine 5 --dice 6,6,6", 2)
    assert "cannot show 11" in crew.fails("do heal Mara --facility 2 --medicine 5 --dice 6,11", 2)
    crew("do heal Mara --facility 2 --medicine 5 --dice 6,2")
    assert crew.stat("Mara", "wounds") == 2


def test_the_first_award_settles_the_pacing(crew):
    crew.play("do award-act\ndo award-act --to Odo")
    assert [it["stats"]["xp"] for it in crew.json("sheet")] == [5, 10]
    assert "by the act" in crew.fails("do award-mission --xp 10", 1)


def test_a_mission_is_worth_10_to_20(crew):
    crew.fails("do award-mission --xp 9", 1)
    crew.fails("do award-mission --xp 21", 1)
    assert "lowest" in crew("do award-mission").text
    crew("do award-mission --xp 20")
    assert crew.stat("Mara", "xp") == 30


def test_nominations_stack_once_each_a_session_and_never_for_oneself(crew):
    crew.play("do nominate Odo --from Sam\ndo nominate Odo --from gm")
    assert crew.stat("Odo", "xp") == 4
    assert "already nominated" in crew.fails("do nominate Odo --from SAM", 1)
    assert "someone else" in crew.fails("do nominate Odo --from Jo", 1)
    crew.play("session start\ndo nominate Odo --from Sam")
    assert crew.stat("Odo", "xp") == 6


def test_spending_xp_and_acquiring(crew):
    crew("do award-act")
    assert "costs 6 XP, and Mara has 5" in crew.fails("do spend-xp Mara --xp 6 --on Wits", 1)
    crew.play("do spend-xp Mara wits=1 --xp 4 --on Wits\ndo acquire Mara Axe --cost 'Owes Pell'")
    sheet = crew.sheet("Mara")
    assert (sheet["stats"]["xp"], sheet["stats"]["wits"], sheet["actions_left"]) == (1, 1, 6)
    assert (crew.holdings("Mara"), crew.open_threads()) == ({"Axe": 1}, ["Owes Pell"])


def test_the_example_campaign(gm):
    gm(["run", EXAMPLES / "r10.downtime"])
    stats = {it["name"]: (it["stats"]["wounds"], it["stats"]["xp"]) for it in gm.json("sheet")}
    assert stats == {"Mara": (2, 15), "Odo": (0, 17), "Inés": (0, 6)}
    assert gm.holdings("party") == {"Long-range winch": 1}


@pytest.mark.parametrize(
    ("options", "pool"),
    [
        ("--risk 2", "Ability + Skill against Risk 2"),
        ("--risk 2 --skill 3", "Ability + 1 Skill"),
        ("--risk 2 --skill 2", "Ability"),
        ("--risk 2 --skill 0", "Ability + 3 Risk"),
        ("--risk 2 --ability wits", "2 Ability + 3 Risk"),
    ],
)
def test_the_pool_shows_what_is_known_of_it(crew, options, pool):
    assert f"This needs a roll: {pool}." in crew.fails(f"do work Odo Refit {options}", 2)


def test_an_entry_explains_a_pool_that_the_options_do_not(crew):
    crew("set Odo wounds=2")
    assert "own Medicine 3" in crew("do heal Odo --facility 2 --result failure").text
    assert "untrained" in crew("do heal Mara --facility 2 --result failure").text
    assert "untrained" not in crew("do heal Mara --physician Odo --result failure").text
    text = crew("do work Mara Refit --ability wits --result failure").text
    assert "Mara has no Wits" in text
    assert "untrained" in text


def test_a_result_may_be_typed_as_it_is_printed(crew):
    crew("do heal Mara --result 'Critical Success'")
    assert crew.stat("Mara", "wounds") == 0


@pytest.mark.parametrize(
    "line", ["do heal Mara --physician Odo --result success", "project tick Refit 1 --who Odo"]
)
def test_a_character_who_is_done_cannot_help_until_the_next_period(crew, line):
    crew("do work Odo Refit --result critical-failure")
    assert "Odo is done for this period" in crew.fails(line, 1)
    assert "Odo is done" in crew(f'{line} --override "from his sickbed"').text
    crew("open")
    assert "Odo is done" not in crew(line).text


def test_a_physician_needs_no_action_of_their_own(crew):
    crew.play("grant Odo --actions -6\ndo heal Mara --physician Odo --result success")
    assert crew.stat("Mara", "wounds") == 2
