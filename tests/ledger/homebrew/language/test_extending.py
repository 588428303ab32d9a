"""Adding to R10's heal, and replacing it."""

import pytest

FEE = """
[stats]
gold = { least = 0 }
scars = {}
[extend.heal]
options.tip = { type = "number" }
requires = [{ condition = "Banned", most = 0 }]
cost.gold = "100 + tip"
effects = [{ stat = "scars", by = 1, when = "band == 'failure'" }]
"""
OWN = """
[stats.gold]
least = 0
[actions.heal]
replaces = true
help = "Buy a cure."
cost.gold = 100
roll = { sides = 6 }
bands.no = { most = 2 }
bands.yes = { least = 3, effects = [{ stat = "wounds", to = 0 }] }
"""


@pytest.fixture
def crew(gm, add):
    def start(text):
        gm("init Crew --game r10")
        gm(add(text))
        gm.play("character add Mara wounds=3 gold=250 --player Sam\nopen --weeks 2")

    return start


def spent(gm):
    """Gold, and actions of the six that two weeks give."""
    return 250 - gm.stat("Mara", "gold"), 6 - gm.json("why Mara actions")["value"]


def test_the_cost_is_paid_once_and_the_effects_know_the_band(gm, crew):
    crew(FEE)
    gm("do heal Mara --tip 5 --result failure")
    assert (spent(gm), gm.stat("Mara", "scars")) == ((105, 1), 1)


def test_a_cost_or_a_need_refuses(gm, crew):
    crew(FEE)
    gm.fails("do heal Mara --tip 151 --result success", 1)
    gm("condition add Mara Banned")
    assert "Banned" in gm.fails("do heal Mara --result success", 1)


def test_corrections_pay_nothing_twice(gm, crew):
    crew(FEE)
    gm.play("do heal Mara --result failure")
    gm("amend 5 result=success tip=20 --yes")
    assert (spent(gm), gm.stat("Mara", "scars")) == ((120, 1), 0)
    gm("void 5 --yes")
    assert spent(gm) == (0, 0)


def test_the_odds_are_the_actions_own(gm, crew, add, odds):
    crew("[stats.gold]")
    gm("rules set dice=stand-in")
    before = odds("heal Mara --facility 3")
    gm(add(FEE))
    assert odds("heal Mara --facility 3") == before
    assert spent(gm) == (0, 0)


@pytest.mark.parametrize(("text", "result"), [(FEE, "success"), (OWN, "yes")])
def test_a_request_pays_when_it_is_approved(gm, crew, text, result):
    crew(text)
    gm("request do heal Mara --by Sam")
    assert spent(gm) == (0, 0)
    gm(f"approve 1 result={result}")
    assert spent(gm) == (100, 1)


def test_replacing(gm, crew, odds):
    crew(OWN)
    assert odds("heal Mara") == {"yes": "2/3", "no": "1/3"}
    gm("do heal Mara --dice 3")
    assert (spent(gm), gm.stat("Mara", "wounds")) == ((100, 1), 0)
    gm("amend 5 dice=2 --yes")
    assert (spent(gm), gm.stat("Mara", "wounds")) == ((100, 1), 3)


def test_a_name_that_is_taken_gives_both_ways_out(gm, add):
    gm("init Crew --game r10")
    said = gm.fails(add(OWN.replace("replaces = true", "")), 2)
    assert "add replaces = true, or add to it under [extend.heal]" in said
