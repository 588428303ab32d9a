"""A whole score, resistance, and the words on a sheet. The figures are the rule text's."""

import pytest

from commands.service import Actor, Service
from ledger import Ledger


@pytest.fixture
def crew(gm):
    """Cross has Insight 1, Prowess 2 and Resolve 3. The next entry is 6."""
    gm.play("""
        init Crows --game blades
        character add Cross hunt=1 prowl=1 skirmish=2 attune=2 command=1 sway=1 --player Sam
        faction add Lampblacks
        set Lampblacks tier=3
        set party tier=1
    """)
    return gm


def of_crew(gm, keys):
    return [gm.stat("party", it) for it in keys.split()]


def test_a_score_is_one_entry(crew):
    """Tier I against Tier III is 4 rep, and a tithe is Tier + 1."""
    done = crew.json("do score --coin 6 --target Lamp --tithe --exposure 2 --killing --dice 6,2")
    assert (crew.head(), of_crew(crew, "rep coin heat")) == (6, [4, 4, 4])
    assert list(done["choices"][0]["options"]) == ["gang-trouble", "questioning"]


def test_the_entanglement_goes_by_the_heat_and_wanted_level_that_the_score_leaves(crew):
    """Heat 7 and 4 more is a wanted level and heat 2: one die, in the first column."""
    crew("set party heat=7")
    done = crew.json("do score --exposure 4 --dice 5")
    assert of_crew(crew, "heat wanted") == [2, 1]
    assert list(done["choices"][0]["options"]) == ["rivals", "unquiet-dead"]


def test_the_payoff_can_buy_off_the_arrest_that_follows(crew):
    crew("do score --coin 4 --exposure 6 --dice 6,6 --choose pay")
    assert of_crew(crew, "coin") == [1]


def test_an_answer_keeps_to_the_column_that_was_rolled_on(crew):
    crew.play("do score --coin 2 --exposure 4 --result bad\nset party heat=0")
    crew.play("choose party questioning\nchoose party pay")
    assert of_crew(crew, "rep coin") == [2, 0]


def test_a_score_is_amended_whole(crew):
    crew("do score --coin 4 --exposure 2 --dice 6,6")
    crew("amend 6 coin=8 exposure=0 --yes")
    assert of_crew(crew, "coin heat") == [8, 0]


@pytest.mark.parametrize(
    ("roll", "stress"),
    [
        ("prowess --dice 2,1", 4),
        ("insight --dice 6", 0),
        ("resolve --dice 1,5,3", 1),
        ("insight --bonus -1 --dice 6,1", 5),
        ("prowess --dice 6,6", 0),
    ],
)
def test_resisting_costs_6_stress_less_the_highest_die(crew, roll, stress):
    crew(f"do resist Cross {roll}")
    assert crew.stat("Cross", "stress") == stress


def test_a_critical_resistance_clears_a_stress_and_a_bad_one_can_bring_a_trauma(crew):
    crew.play("set Cross stress=6\ndo resist Cross prowess --dice 6,6")
    assert crew.stat("Cross", "stress") == 5
    crew("do resist Cross insight --dice 2")
    assert (crew.stat("Cross", "stress"), crew.stat("Cross", "trauma")) == (0, 1)


def test_a_player_resists_for_themselves_but_claims_a_bonus(crew):
    crew("rules set self-serve=resist")
    with Ledger.open("crows.campaign") as ledger:
        sam = Service(ledger, Actor("Sam", gm=False, signed_in=True))
        sam.submit("do resist", {"who": "Cross", "using": "resolve"})
        assert len(ledger.history.entry(7).outcome.rolls[0].faces) == 3
        sam.submit("do resist", {"who": "Cross", "using": "resolve", "bonus": 1})
        assert ledger.history.head == 7


@pytest.mark.parametrize(("result", "quality"), [("bad", 0), ("partial", 1), ("critical", 3)])
def test_acquire_says_the_quality(crew, result, quality):
    crew("open")
    assert f"Its quality is {quality}." in crew(f"do acquire Cross Boat --result {result}").text


def test_a_sheet_holds_who_they_are(crew):
    crew("set Cross playbook=Cutter heritage=Iruvia vice=Gambling traumas=cold")
    crew("set Cross traumas=+Soft")
    details = crew.sheet("Cross")["details"]
    assert [details[it] for it in ("playbook", "heritage", "vice")] == [
        "Cutter",
        "Iruvia",
        "Gambling",
    ]
    assert details["traumas"] == "Cold, Soft"
    assert "Haunted" in crew.fails("set Cross traumas=+Sleepy", 2)


def test_stats_go_by_their_other_names(crew):
    crew("set party reputation=3 wanted-level=2")
    assert of_crew(crew, "rep wanted") == [3, 2]
