"""What the rules do not allow, and the house rules that move their figures."""

import pytest


@pytest.mark.parametrize("again", ["train-skill", "learn-skill"])
@pytest.mark.parametrize("first", ["train-skill", "learn-skill"])
def test_a_new_intellect_skill_is_taken_once_by_either_action(gm, first, again):
    gm.play(f"open --days 10\ndo {first} Ansa history\ndo pause Ansa --after 5")
    assert "limit is 1" in gm.fails(f"do {again} Ansa law", 1)
    gm.play("do resume Ansa\nopen --days 40")
    assert (gm.paid(), gm.days(), gm.stat("Ansa", "history")) == (20_000, 36, 1)
    assert "limit is 1" in gm.fails(f"do {again} Ansa law", 1)
    gm("do train-skill Ansa history")
    assert gm.paid() == 50_000


def test_a_failed_search_leaves_self_teaching_until_one_succeeds(gm):
    gm.play("open --days 40\ndo find-teacher Ansa Stealth --dice 7")
    assert "found none" in gm.fails("do train-skill Ansa stealth", 1)
    gm.play("do train-skill Bex stealth\ndo train-skill Ansa stealth --teacher none")
    assert gm.days() == 26
    gm.play("do find-teacher Ansa stealth --dice 8\ndo train-skill Ansa stealth")
    assert (gm.days(), gm.stat("Ansa", "stealth")) == (12, 2)


def test_another_jobs_technique_takes_twice_the_points(gm):
    gm("set Ansa level=5 technique-points=5")
    gm("do learn-technique Ansa Hack --points 2 --other-job Slicer --level-up")
    assert (gm.stat("Ansa", "technique-points"), gm.paid()) == (1, 0)


@pytest.mark.parametrize("care", ["stabilise", "surgery", "long-care"])
def test_the_collapsed_get_care_and_give_none(gm, care):
    gm.play("set Ansa,Bex exhaustion=6\ncondition add Ansa,Bex Bleeding\nopen")
    for patient in ("Ansa", "Bex"):
        assert "Bex has collapsed" in gm.fails(f"do {care} {patient} --medic Bex", 1)
    gm(f"do {care} Ansa --medicine 2 --result failure")


@pytest.mark.parametrize("severity", ["minor", "major"])
def test_surgery_heals_once_for_an_injury(gm, severity):
    surgery = "do surgery Ansa --medic Bex --dice 6,1,2"
    assert "no major or minor injury" in gm.fails(surgery, 1)
    gm.play(f"do injure Ansa Wound --severity {severity}\n{surgery}")
    gm.fails(surgery, 1)
    assert (gm.stat("Ansa", "hp"), gm.conditions("Ansa")) == (7, [])


def test_a_given_cost_does_not_escape_a_price_spike(gm):
    gm.play("open --days 30\ndo event --dice 5 --percent 100")
    assert "20,000" in gm.fails("do train-skill Ansa stealth --cost 10000", 1)
    assert "500 to 2,000" in gm.fails("do treat Ansa --tier 1 --cost 499", 1)
    gm("do treat Ansa --tier 1 --cost 2000")
    gm("do train-skill Ansa stealth --cost 10000 --override 'agreed beforehand'")
    assert gm.paid() == 12_000


def test_a_rest_between_periods_clears_what_accrued_there(gm):
    gm.play("do rest Ansa --conditions none --hours 36\ndo rest Ansa")
    assert [gm.stat("Ansa", it) for it in ("hp", "energy", "exhaustion")] == [15, 9, 0]
    gm("open")
    assert gm.days() == 7


@pytest.mark.parametrize(
    ("exhaustion", "hp", "after"), [(6, 0, 1), (6, 1, 1), (6, 4, 1), (5, 1, 8)]
)
def test_a_partial_rest_that_ends_at_exhaustion_five_leaves_one_hp(gm, exhaustion, hp, after):
    gm.play(f"set Ansa exhaustion={exhaustion} hp={hp}\nopen")
    gm("do rest Ansa --conditions partial --result success")
    assert (gm.stat("Ansa", "hp"), gm.stat("Ansa", "exhaustion")) == (after, exhaustion - 1)


@pytest.mark.parametrize(
    ("before", "option", "warned"),
    [
        ("", "", True),
        ("give Ansa Workshop", "", True),
        ("give Bex 'Rented workshop'", "", False),
        ("give party Garage --kind workshop", "", False),
        ("", "--workshop 'Dock 4'", False),
    ],
)
def test_a_batch_looks_for_a_workshop(gm, before, option, warned):
    gm.play(f"open\n{before}")
    answer = gm.json(f"do craft Bex Bolt --batch 10 --result success {option}")
    assert ("workshop" in str(answer.get("warnings"))) == warned


@pytest.mark.parametrize(
    ("action", "cost", "days"),
    [
        ("train-skill Ansa stealth --teacher exceptional", 7_500, 11),
        ("learn-skill Ansa law", 10_000, 28),
        ("learn-technique Ansa Feint --points 2", 5_000, 14),
        ("train-trait Ansa wisdom", 20_000, 180),
    ],
)
def test_house_rules_scale_training(gm, action, cost, days):
    gm.play(f"rules set training-cost=50 training-time=200\nopen --days 200\ndo {action}")
    assert (gm.paid(), 200 - gm.days()) == (cost, days)


def test_house_rules_for_new_skills_and_a_partial_rest(gm):
    gm.play("rules set new-skills=2 partial-rest=20\nopen --days 60")
    gm.play("do learn-skill Ansa law\ndo train-skill Ansa history")
    assert "limit is 2" in gm.fails("do learn-skill Ansa commerce", 1)
    gm("do rest Ansa --conditions partial --dice 6")
    assert (gm.stat("Ansa", "hp"), gm.stat("Ansa", "energy")) == (7, 1)


@pytest.mark.parametrize("action", ["find-teacher Ansa law", "favour Ansa Guild"])
def test_the_collapsed_cannot_act_even_in_no_time(gm, action):
    gm("set Ansa exhaustion=6")
    assert "collapsed" in gm.fails(f"do {action}", 1)
