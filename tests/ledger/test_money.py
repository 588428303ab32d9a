"""Exact decimals, coins, and `stat define`."""

import pytest

COINS = "--coins pp=10,gp=1,sp=0.1,cp=0.01"


@pytest.fixture
def mara(gm):
    gm.play("init Crew --game r10\ncharacter add Mara gold=14")
    yield gm
    gm("verify")


def test_decimals_are_exact_and_whole_amounts_stay_integers(mara):
    mara("adjust Mara gold=-1.5")
    assert '"gold": 12.5' in mara("sheet Mara --json").out
    mara.play("adjust Mara gold=+0.1\n" * 5)
    assert '"gold": 13}' in mara("sheet Mara --json").out


def test_decimals_survive_corrections_and_snapshots(mara):
    mara.play("adjust Mara gold=+0.0001\n" * 110)
    mara.play("amend 2 gold=1.25 --yes\nvoid 3 --yes\nundo")
    assert mara.stat("Mara", "gold") == 1.261
    assert mara.json("why Mara gold")["rows"][-1]["balance"] == 1.261


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("wounds=1.5", "whole"), ("gold=0.00001", "4 decimals"), ("gold=3sp", "--coins")],
)
def test_what_a_stat_cannot_hold_is_refused(mara, typed, cause):
    assert cause in mara.fails(f"adjust Mara {typed}", 2)


@pytest.mark.parametrize(
    ("typed", "gold", "shown"),
    [
        ("-3sp", 13.7, "13 gp 7 sp"),
        ("'+1gp 5sp'", 15.5, "15 gp 5 sp"),
        ("'-1gp 5sp'", 12.5, "12 gp 5 sp"),
        ("'2 PP -1cp'", 33.99, "33 gp 9 sp 9 cp"),
        ("-14", 0, "0 gp"),
    ],
)
def test_coins_are_read_and_shown(mara, typed, gold, shown):
    mara(f"stat define gold {COINS}")
    mara(f"adjust Mara gold={typed}")
    assert mara.stat("Mara", "gold") == gold
    assert f"Gold {shown}" in mara("sheet Mara").text


def test_a_defined_bound_refuses_until_overridden(mara):
    mara("stat define gold --least 0")
    mara("stat define gold --label Purse")
    assert "14 Purse" in mara.fails("adjust Mara gold=-15", 1)
    mara("adjust Mara gold=-15 --override 'on credit'")
    assert mara.stat("Mara", "gold") == -1


def test_a_defined_stat_is_not_shown_as_a_trigger(gm):
    gm.play("init Wing --game lancer\nstat define manna --group Purse\ncharacter add Doc manna=900")
    assert gm.sheet("Doc")["layout"]["Purse"] == ["Manna 900"]


def test_an_adjust_below_zero_warns(mara):
    assert "below zero: -1" in mara("adjust Mara gold=-15").err
