"""Lancer. The bands are 9 or less, 10–19 and 20+, so every roll is tried at 9, 10, 19 and 20."""

import json
import subprocess

import pytest

from tests.driver import EXAMPLES, PROGRAM, ROOT

NOTICE = (
    "Downtime is not an official Lancer product; it is a third party work, and is not affiliated "
    "with Massif Press. Downtime is published via the Lancer Third Party License. Lancer is "
    "copyright Massif Press."
)


@pytest.fixture
def gm(gm):
    gm.play("""
        init Wing --game lancer
        character add Ace charm=2 stay-cool=4
        character add Bo
        open --actions 4
    """)
    return gm


def band(result):
    return result["rolls"][0]["result"]


def offered(result):
    return [choice["ask"] for choice in result["choices"]]


def ratings(gm, name):
    return tuple(gm.json(f"why {name} {it}")["value"] for it in ("efficiency", "influence"))


NIGHT = "2 of reputation, friend, item, opportunity"
NEEDS = "2 of materials, knowledge, tools, workspace"
# For each action and band: reserves and threads at once, and the choice that waits.
OUTCOMES = {
    "buy-time": [(0, 0, "1 of drastic, caught"), (1, 0, None), (1, 0, None)],
    "gather-information": [
        (0, 0, "1 of trouble, leave"),
        (1, 0, "1 of evidence, scapegoat"),
        (1, 0, None),
    ],
    "drink": [(0, 0, "1 of dignity, possessions, memory"), (0, 0, NIGHT), (0, 0, NIGHT)],
    "create": [(0, 0, None), (0, 0, NEEDS), (1, 0, None)],
    "connect": [(0, 0, "1 of favour, decline"), (1, 1, None), (1, 0, None)],
    "scrounge": [
        (0, 0, "1 of stolen, degraded, held"),
        (1, 0, "1 of time, dignity, reputation, health"),
        (1, 0, None),
    ],
}
EDGES = [(9, 0), (10, 1), (19, 1), (20, 2)]


@pytest.mark.parametrize(("total", "rank"), EDGES)
@pytest.mark.parametrize("action", OUTCOMES)
def test_each_action_at_the_edges_of_its_bands(gm, action, total, rank):
    reserves, threads, choice = OUTCOMES[action][rank]
    result = gm.json(f"do {action} Ace Target --trigger stay --dice {total - 4}")
    assert (band(result), result["rolls"][0]["total"]) == (("fail", "partial", "full")[rank], total)
    assert offered(result) == ([choice] if choice else [])
    sheet = gm.sheet("Ace")
    assert [it["kind"] for it in sheet["holdings"]] == ["reserve"] * reserves
    assert (len(gm.open_threads()), sheet["actions_left"]) == (threads, 3)


@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize(
    ("action", "total", "answer", "reserves", "threads"),
    [
        ("buy-time", 9, "drastic", ["X: a little time"], 1),
        ("buy-time", 9, "caught", [], 1),
        ("gather-information", 9, "trouble", ["X: information"], 1),
        ("gather-information", 9, "leave", [], 0),
        ("gather-information", 10, "scapegoat", ["X: information"], 1),
        ("drink", 9, "memory", [], 1),
        ("drink", 19, "opportunity,friend", ["Opportunity"], 1),
        ("drink", 20, "reputation,item", ["Item or tip", "Reputation"], 0),
        ("connect", 9, "favour", ["X: help"], 1),
        ("connect", 9, "decline", [], 0),
        ("scrounge", 9, "stolen", ["X"], 1),
        ("scrounge", 10, "health", ["X"], 1),
    ],
)
def test_what_an_answer_brings(gm, action, total, answer, reserves, threads, waits):
    gm(f"do {action} Ace X --total {total}" + f" --choose {answer}" * (not waits))
    if waits:
        gm(f"choose Ace {answer}")
    assert (list(gm.holdings("Ace")), len(gm.open_threads())) == (reserves, threads)
    assert gm.json("status")["choices"] == []


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ("--dice 10", 10),
        ("--trigger charm --dice 10", 12),
        ("--trigger 6 --dice 10", 16),
        ("--trigger survive --dice 10", 10),
        ("--accuracy 2 --dice 10,3,5", 15),
        ("--difficulty 2 --dice 10,3,5", 5),
        ("--accuracy 3 --difficulty 2 --dice 10,4", 14),
        ("--accuracy 1 --difficulty 1 --dice 10", 10),
        ("--difficulty 1 --dice 1,6", -5),
    ],
)
def test_triggers_accuracy_and_difficulty(gm, options, total):
    assert gm.json(f"do scrounge Ace Fuel {options}")["rolls"][0]["total"] == total


def test_dice_and_triggers_that_cannot_be(gm):
    assert "A d6 cannot show 7" in gm.fails("do scrounge Ace Fuel --accuracy 1 --dice 10,7", 2)
    assert "highest of 2d6" in gm.fails("do scrounge Ace Fuel --accuracy 2 --dice 10,3", 2)
    assert "up to +6" in gm.fails("do scrounge Ace Fuel --trigger 8", 1)


def test_an_answer_that_does_not_fit_never_takes_back_the_ledgers_roll(gm):
    gm.faces = [12]
    assert "the choice waits" in gm("do gather-information Ace X --choose leave").text
    assert "1 of evidence, scapegoat" in gm.fails("choose Ace leave", 2)
    assert "Ace has a choice waiting" in gm("close").text


def test_a_downtime_gives_one_action(gm):
    gm("open")
    gm("do focus Ace spot")
    assert "no downtime actions left" in gm.fails("do drink Ace Fun", 1)


def test_power_at_a_cost_has_one_or_two_costs_and_is_free_on_a_mission(gm):
    assert "1 to 2 of" in gm.fails("do power-at-a-cost Ace Ship --choose time,risk,enemy", 2)
    gm("do power-at-a-cost Ace Ship --choose time,off-plan")
    assert (gm.sheet("Ace")["actions_left"], len(gm.open_threads())) == (3, 2)
    gm("close")
    gm("do power-at-a-cost Ace Map")
    gm("choose Ace lesser")
    assert (gm.holdings("Ace"), len(gm.open_threads())) == ({"Map": 1, "Ship": 1}, 3)


@pytest.mark.parametrize(
    ("totals", "bands"),
    [
        ((15, 15, 15), "partial fail fail"),
        ((15, 20, 20), "partial full partial"),
        ((20, 15, 15), "full partial fail"),
        ((20, 20, 20, 15), "full partial fail fail"),
        ((5, 15), "fail partial"),
    ],
)
def test_bought_time_is_remembered_and_drops_one_band_at_a_time(gm, totals, bands):
    rolled = [band(gm.json(f"do buy-time Ace Siege --total {total}")) for total in totals]
    assert rolled == bands.split()


def test_the_memory_is_the_partys_and_outlasts_the_period_and_the_process(gm):
    gm('do buy-time Ace "The Siege" --total 15')
    gm("open --actions 2")
    again = [*PROGRAM, "do", "buy-time", "Bo", "the siège", "--total", "15", "--json"]
    assert band(json.loads(subprocess.run(again, capture_output=True, check=True).stdout)) == "fail"
    slip = gm.json('do buy-time Bo "The Seige" --total 15')
    assert band(slip) == "partial"
    assert 'If you meant "The Siege"' in slip["warnings"][0]


def test_voiding_the_first_of_two_rolls_lifts_the_second(gm):
    first = gm.json("do buy-time Ace Siege --dice 12")["entry"]
    gm("open")
    second = gm.json("do buy-time Bo Siege --dice 15")["entry"]
    gm("choose Bo caught")
    assert (gm.holdings("Bo"), len(gm.open_threads())) == ({}, 1)
    void = gm.json(f"void {first} --yes")
    assert second in void["restated"]
    assert (gm.holdings("Bo"), gm.open_threads()) == ({"Siege: time": 1}, [])
    gm(f"void {void['entry']} --yes")
    assert (gm.holdings("Bo"), len(gm.open_threads())) == ({}, 1)
    gm("verify")


def test_a_drink_needs_a_venue_and_two_different_picks(gm):
    gm.fails("do drink Ace Fun --total 12 --choose friend,friend", 1)
    gm("open --no-venue")
    assert "no drink" in gm.fails("do drink Ace Fun --total 20", 1)
    gm("open")
    assert band(gm.json("do drink Ace Fun --total 20")) == "full"


def test_a_project_from_no_progress_to_a_reserve(gm):
    gm("do create Ace Drone --total 9")
    assert gm.project("Drone")["status"] == "open"
    gm("open")
    assert band(gm.json("do create Ace drone --total 2")) == "partial"
    assert "needs have not been chosen" in gm.fails("do finish Ace Drone", 1)
    gm("choose Ace tools,knowledge")
    assert gm.project("Drone")["status"] == "ready"
    assert "needs tools and knowledge" in gm("sheet Ace").text
    assert "a later one" in gm.fails("do finish Ace Drone", 1)
    gm("open")
    gm("open")
    gm("do finish Ace Dro")
    assert (gm.project("Drone")["status"], gm.holdings("Ace")) == ("done", {"Drone": 1})
    assert gm.sheet("Ace")["actions_left"] == 1
    assert band(gm.json("do create Ace Drone --total 2")) == "fail"


def test_a_complex_project_needs_one_thing_on_twenty(gm):
    gm("do create Ace Reactor --complex --total 3")
    assert offered(gm.json("do create Ace Reactor --total 20")) == [NEEDS.replace("2", "1")]
    gm("choose Ace workspace")
    assert (gm.project("Reactor")["status"], gm.holdings("Ace")) == ("ready", {})


def test_a_second_try_stands_when_the_first_is_voided(gm):
    first = gm.json("do create Ace Drone --total 3")["entry"]
    gm("do create Ace Drone --total 12 --choose tools,materials")
    gm("open")
    gm("do finish Ace Drone")
    assert gm.json(f"void {first} --yes")["conflicts"] == []
    assert gm.holdings("Ace") == {"Drone": 1}


def test_focus_raises_a_trigger_by_two_up_to_six(gm):
    gm('do focus Ace "Field cooking"')
    gm("do focus Ace stay-cool")
    assert gm.sheet("Ace")["stats"] == {"charm": 2, "stay-cool": 6, "field-cooking": 2}
    assert "+6 is the most" in gm.fails("do focus Ace stay-cool", 1)


@pytest.mark.parametrize(
    ("total", "answer", "expected"),
    [
        (9, "shrink", (0, 4)),
        (9, "crisis", (2, 6)),
        (10, "efficiency", (4, 6)),
        (19, "influence", (2, 6)),
        (20, None, (4, 6)),
    ],
)
def test_an_organizations_roll(gm, total, answer, expected):
    gm("faction add Guild --owner Ace --efficiency 2 --influence 6")
    gm(f"do run-organization Ace Guild --total {total}" + f" --choose {answer}" * bool(answer))
    assert ratings(gm, "Guild") == expected
    assert (len(gm.open_threads()), gm.sheet("Ace")["actions_left"]) == (answer == "crisis", 4)


def test_an_organization_rolls_once_in_each_later_downtime_until_it_folds(gm):
    gm("do organize Ace Guild --focus criminal --strength influence")
    assert (ratings(gm, "Guild"), gm.sheet("Ace")["actions_left"]) == ((0, 2), 3)
    assert gm.json("do scrounge Bo Fuel --influence Guild --dice 18")["rolls"][0]["total"] == 20
    gm.fails("do run-organization Ace Guild", 1)
    gm("open")
    assert "Guild has yet to roll" in gm("status").text
    assert "Guild has not made its roll" in gm("open").text
    assert "run by Ace" in gm.fails("do run-organization Bo Guild", 1)
    gm("do run-organization Ace Guild --total 9 --choose shrink")
    gm.fails("do run-organization Ace Guild", 1)
    gm("open")
    assert offered(gm.json("do run-organization Ace Guild --total 9")) == ["1 of fold, crisis"]
    gm("choose Ace fold")
    assert "has folded" in gm.fails("do scrounge Bo Fuel --influence Guild", 1)


def test_a_contact_remembers_free_help_and_a_broken_promise(gm):
    assert [band(gm.json("do connect Ace Bao --total 20")) for _ in "12"] == ["full", "partial"]
    assert band(gm.json("do connect Ace Bao --total 10")) == "partial"
    gm("do renege Ace Bao")
    assert gm.open_threads() == ["Ace owes Bao a favour"]
    assert band(gm.json("do connect Ace Bao --total 19")) == "fail"
    gm.fails("do renege Bo Bao", 1)


@pytest.mark.parametrize(("rule", "left"), [("expire", {}), ("keep", {"Fuel": 1})])
def test_reserves_are_used_up_or_expire(gm, rule, left):
    gm.play(f"""
        rules set reserves={rule}
        give Ace Fuel --kind reserve --count 2
        give Ace Locket
        do use-reserve Ace fu
    """)
    gm.fails("do use-reserve Ace Locket", 2)
    gm("do end-mission")
    assert gm.holdings("Ace") == {"Locket": 1, **left}


def test_a_project_that_was_under_way_elsewhere_can_be_finished_at_once(gm):
    gm("project add Rifle --owner Bo --needs tools,workspace,materials")
    gm("do finish Bo Rifle")
    assert gm.holdings("Bo") == {"Rifle": 1}
    assert "--target N, or --owner" in gm.fails("project add Doom", 2)


def test_the_example_campaign(gm):
    gm(["run", EXAMPLES / "lancer.downtime", "-c", "example"])
    sheets = {
        it["name"]: [held["name"] for held in it["holdings"]] for it in gm.json("sheet -c example")
    }
    assert sheets == {
        "Kestrel": ["The blockade: time"],
        "Bishop": ["Decoy drone", "Spare coolant"],
        "Moth": ["The governor: information"],
    }
    assert "Efficiency +2, Influence +2" in gm("sheet Kestrel -c example").text


def test_the_licence_notice_is_given_word_for_word(gm):
    assert NOTICE in gm("games lancer").text
    assert NOTICE in " ".join((ROOT / "docs/games/lancer.md").read_text("utf-8").split())


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        ('buy-time Ace "The siege" --total 10', "siege"),
        ('buy-time Ace "The siege" --total 9 --choose drastic', "'The siege'"),
        ("gather-information Ace Baron --total 20", "Baron"),
        ("connect Ace Marla --total 20", "Marla"),
        ("drink Ace Gossip --total 10 --choose item,friend", "item"),
    ],
)
def test_a_reserve_is_used_by_the_word_that_gained_it(gm, action, typed):
    gm(f"do {action}")
    gm(f"do use-reserve Ace {typed}")
    assert gm.holdings("Ace") == {}


def test_opening_a_downtime_warns_of_reserves_that_should_have_expired(gm):
    gm("do scrounge Ace Rope --total 20")
    assert "do end-mission" in gm("open").err
    gm("rules set reserves=keep")
    assert gm("open").err == ""
    gm.play("rules set reserves=expire\ndo end-mission")
    assert gm("open").err == ""


def test_a_complex_project_says_why_twenty_does_not_finish_it(gm):
    assert "complex" in gm("do create Ace Mind --complex --total 20 --choose tools").text


def test_help_names_the_bands_and_the_answers_to_each(gm):
    text = gm("do gather-information --help").text
    assert "On 9 or less, 1 of trouble, leave. On 10–19, 1 of evidence, scapegoat." in text
    assert "full is 20+, partial is 10–19 and fail is 9 or less" in text
    assert "1 to 2 of time, risk," in gm("do power-at-a-cost --help").text


@pytest.mark.parametrize(
    ("typed", "label"), [("'9 or less'", "9 or less"), ("10-19", "10–19"), ("20+", "20+")]
)
def test_a_result_may_be_typed_as_it_is_printed(gm, typed, label):
    assert f"Rope: {label}" in gm(f"do scrounge Ace Rope --result {typed}").text
