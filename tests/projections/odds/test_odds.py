"""Odds against brute force: every face of every die, and every run of actions."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb
from pathlib import Path

import pytest

from ledger.dice.checks import Band, Highest, Hits, Sum
from ledger.games.r10.pool import Pool
from projections.odds.chains import Effort, expectation

THREE = (Band("low", "Low"), Band("mid", "Mid", 4), Band("high", "High", 6))
FOUR = (*THREE, Band("top", "Top"))
COUNTS = (Band("none", "None"), Band("some", "Some", 1), Band("many", "Many", 3))


def bands(found):
    return {it["band"]: Fraction(it["fraction"]) for it in found["bands"]}


def figure(found, name):
    return Fraction(found["project"][name]["fraction"])


@pytest.mark.parametrize(
    "check",
    [
        Sum((20,), THREE, {"skill": 2}),
        Sum((6, 6, 4), THREE, {"hurt": -3}),
        Sum((8,), THREE, edge=2),
        Sum((20,), THREE, edge=-3),
        Sum((), THREE, {"flat": 4}),
        Sum((6, 6)),
        *(Highest(count, 6, FOUR, critical=True) for count in (-1, 0, 1, 2, 4)),
        Highest(3, 8, THREE),
        *(Hits(count, 6, 5, COUNTS) for count in (-1, 0, 1, 4)),
        Hits(2, 6, 7, COUNTS),
        *(Pool(*dice, True) for dice in [(0, 0, 0), (0, 0, 2), (3, 0, 0), (2, 1, 0), (2, 0, 2)]),
    ],
    ids=lambda check: check.describe(),
)
def test_every_kind_of_check_agrees_with_reading_every_throw(check):
    throws = [check.read(it) for it in product(*(range(1, sides + 1) for sides in check.sides))]
    readings, by_band = Counter(it[:2] for it in throws), Counter(it.band for it in throws)
    assert {it[:2]: chance * len(throws) for it, chance in check.readings().items()} == readings
    assert check.odds() == {it.key: Fraction(by_band[it.key], len(throws)) for it in check.bands}


def test_a_hundred_dice():
    miss = Fraction(5, 6)
    assert Highest(100, 6, FOUR, critical=True).odds()["top"] == 1 - miss**100 - miss**99 * 100 / 6
    assert Hits(100, 6, 6, COUNTS).odds()["none"] == miss**100
    assert Sum((6,) * 100, THREE, {"": -97}).odds()["low"] == Fraction(1, 6**100)
    assert Pool(50, 0, 50, True).odds()["failure"] == Fraction(7, 20) ** 50


def test_a_chain_that_can_go_backwards():
    """A fair walk from 3 that ends at 0 or 10 takes 3 × 7 steps."""

    def row_of(at):
        return Fraction(1), {it: Fraction(1, 2) for it in (at - 1, at + 1) if 0 < it < 10}

    assert expectation(3, row_of, lambda at: at, Effort()) == 21


@pytest.fixture
def quay(gm):
    gm.play("""
        init Quay --game r10
        rules set dice=stand-in
        character add Odo wounds=2
        project add Refit --target 5
        project tick Refit 1
        open --actions 3
    """)
    return gm


def stand_in(dice, risk):
    """The chance of each pair of Successes and whether a Risk die hit, from every throw."""
    throws = Counter(
        (sum(it >= 6 for it in faces[:dice]), any(it <= 3 for it in faces[dice:]))
        for faces in product(range(1, 11), repeat=dice + risk)
    )
    return {pair: Fraction(count, 10 ** (dice + risk)) for pair, count in throws.items()}


@pytest.mark.parametrize(("dice", "risk"), [(1, 1), (2, 2), (3, 1), (4, 0)])
def test_r10_counts_successes_and_the_critical_failure_that_ends_a_period(quay, dice, risk):
    rolls, finished = stand_in(dice, risk), 0
    for run in product(rolls, repeat=3):
        before_the_end = run[: run.index((0, True))] if (0, True) in run else run
        if sum(won for won, _ in before_the_end) >= 4:
            finished += rolls[run[0]] * rolls[run[1]] * rolls[run[2]]

    @cache
    def actions(needed):
        if needed <= 0:
            return 0
        moving = {pair: chance for pair, chance in rolls.items() if pair[0]}
        onward = sum(chance * actions(needed - won) for (won, _), chance in moving.items())
        return (1 + onward) / sum(moving.values())

    found = quay.json(f"odds work Odo Refit --ability {dice} --skill 1 --risk {risk + 1}")
    assert bands(found)["critical-failure"] == rolls.get((0, True), 0)
    assert bands(found)["costly"] == sum(p for (won, hit), p in rolls.items() if won and hit)
    assert sum(bands(found).values()) == 1
    assert figure(found, "this_period") == finished
    assert figure(found, "expected_actions") == actions(4)
    assert found["assumed"] == []


def test_a_hundred_dice_on_a_project(quay):
    quay.play("project edit Refit --target 51\ngrant Odo --actions -2")
    found = quay.json("odds work Odo Refit --ability 100 --skill 1 --risk 1")
    assert figure(found, "this_period") == Fraction(
        sum(comb(100, n) for n in range(50, 101)), 2**100
    )
    for pool in ("101", "1000000000000"):
        assert "limit" in quay.fails(f"odds work Odo Refit --ability {pool}", 2)


def test_a_target_too_far_off_still_gets_its_bands(quay, monkeypatch):
    monkeypatch.setattr("projections.odds.chains._EFFORT", 5000)
    quay("project edit Refit --target 1000000000000")
    said = quay("odds work Odo Refit --ability 2").text
    assert "Costly Success 22.5%" in said
    assert "too far off" in said


def test_a_pool_that_cannot_succeed_never_finishes(quay):
    found = quay.json("odds work Odo Refit --ability 0")
    assert (found["project"]["expected_actions"], figure(found, "this_period")) == (None, 0)


def test_it_neither_rolls_nor_writes_whatever_else_is_on_the_line(quay):
    before, quay.faces = Path("quay.campaign").read_bytes(), [7]
    plain = quay.json("odds heal Odo --facility 3")
    busy = quay.json('odds heal Odo --facility 3 --result success --why "rest" --secret --dry-run')
    assert bands(busy) == bands(plain)
    assert (quay.faces, Path("quay.campaign").read_bytes()) == ([7], before)


def test_before_a_period_it_supposes_a_plain_one(quay):
    during = quay.json("odds work Odo Refit --ability 2")
    quay("close")
    before = quay.json("odds work Odo Refit --ability 2")
    assert (before["bands"], before["project"]) == (during["bands"], during["project"])
    assert ["No period is open" in it for it in before["assumed"]] == [True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("grant Odo --actions -3", "Odo has no downtime actions left"),
        ("do heal Odo --result critical-failure", "Odo is done for this period"),
    ],
)
def test_with_no_action_left_it_answers_and_says_so(quay, line, cause):
    rested = quay.json("odds work Odo Refit --ability 2")
    quay(line)
    spent = quay.json("odds work Odo Refit --ability 2")
    assert spent["bands"] == rested["bands"]
    assert figure(spent, "expected_actions") == figure(rested, "expected_actions")
    assert figure(spent, "this_period") == 0
    assert cause in spent["assumed"][0]


def test_r10_needs_the_stand_in_and_says_whose_odds_they_are(quay):
    assert "stand-in d10s, not" in quay("odds heal Odo").text
    assert "--ability" in quay.fails("odds work Odo Refit", 2)
    quay("rules set dice=table")
    assert "rules set dice=stand-in" in quay.fails("odds heal Odo", 2)


def test_an_action_without_a_roll(quay):
    assert "no roll" in quay("odds award-act").text


def test_a_finished_project_has_no_prospects(quay):
    quay("project tick Refit 4")
    found = quay.json("odds work Odo Refit --ability 2")
    assert found["project"] is None
    assert "Refit is done" in found["assumed"][0]


def test_the_past_and_the_public(quay):
    quay.play("project edit Refit --hide-progress\nproject add Heist --target 3 --secret")
    assert quay.json("odds work Odo Refit --ability 2 --at 4")["project"]["progress"] == 0
    assert quay.json("odds work Odo Refit --ability 2 --public")["project"] is None
    assert "Heist" not in quay.fails("odds work Odo Hei --ability 2 --public", 2)


def test_only_the_impossible_and_the_certain_are_shown_as_such(quay):
    said = quay("odds work Odo Refit --ability 30 --skill 1").text
    assert "Critical Success >99.9%" in said
    assert "Costly Success 0% Failure <0.1%" in said
