"""Training, crafting and long undertakings."""

import pytest


@pytest.mark.parametrize(
    ("bonus", "options", "cost", "days"),
    [
        (0, "", 10_000, 7),
        (1, "", 30_000, 14),
        (2, "", 60_000, 30),
        (1, "--teacher exceptional --group 3", 36_000, 11),
        (1, "--teacher none", 30_000, 28),
        (1, "--group 2", 30_000, 14),
        (2, "--teacher exceptional", 90_000, 23),
    ],
)
def test_a_step_of_a_skill(gm, bonus, options, cost, days):
    gm.play(f"set Ansa piloting={bonus}\nopen --days 40\ndo train-skill Ansa pilot {options}")
    assert (gm.paid(), 40 - gm.days(), gm.stat("Ansa", "piloting")) == (cost, days, bonus + 1)


def test_the_limits_of_skill_training(gm):
    gm.play("set Ansa piloting=2 law=3\nopen --days 40")
    assert "self-taught" in gm.fails("do train-skill Ansa piloting --teacher none", 1)
    assert "60,000" in gm.fails("do train-skill Ansa piloting --cost 3000", 1)
    assert "stops at +3" in gm.fails("do train-skill Ansa law", 1)
    gm.fails("do train-skill Ansa credits", 2)
    gm("do train-skill Ansa law --cost 70000 --days 35 --override 'a judge tutors her'")
    assert (gm.stat("Ansa", "law"), gm.paid()) == (4, 70_000)


def test_a_class_of_three_each_pay_their_own_row_less_a_fifth(gm):
    gm.play("character add Cy credits=200000\nset Bex stealth=1\nopen --days 5")
    gm("do train-skill all stealth")
    assert [gm.paid(it) for it in ("Ansa", "Bex", "Cy")] == [8_000, 24_000, 8_000]
    gm("open --days 9")
    assert [gm.stat(it, "stealth") for it in ("Ansa", "Bex", "Cy")] == [1, 2, 1]


@pytest.mark.parametrize(("die", "outcome"), [(7, "Failure"), (8, "Success")])
def test_finding_a_teacher_is_td_8(gm, die, outcome):
    assert (
        f"{outcome} Rolled at the table: d8 [{die}] = {die}, at TD 8"
        in gm(f"do find-teacher Ansa law --dice {die}").text
    )


def test_one_new_intellect_skill(gm):
    gm("open --days 30")
    gm.fails("do learn-skill Ansa persuasion", 1)
    gm.fails("do learn-skill Bex medicine", 1)
    gm("do learn-skill Ansa 'Planetary Science'")
    assert (gm.paid(), gm.days(), gm.stat("Ansa", "planetary-science")) == (20_000, 16, 1)
    gm.fails("do learn-skill Ansa law", 1)


def test_techniques(gm):
    gm.play("open --days 40\ndo learn-technique Ansa Feint --points 3 --level 2")
    assert (gm.paid(), gm.days()) == (15_000, 26)
    gm.fails("do learn-technique Ansa Lunge --min-level 4", 1)
    assert "level 5" in gm.fails("do learn-technique Ansa Hack --other-job Slicer", 1)
    gm.play("set Ansa level=5\ndo learn-technique Ansa Hack --points 2 --other-job Slicer")
    assert gm.paid() == 35_000
    gm.fails("do learn-technique Ansa Patch --other-job Medic", 1)
    gm.play("set Ansa technique-points=3\ndo learn-technique Ansa Duck --points 2 --level-up")
    assert (gm.paid(), gm.days(), gm.stat("Ansa", "technique-points")) == (35_000, 19, 1)
    assert set(gm.holdings("Ansa")) == {"Feint", "Hack", "Duck"}


@pytest.mark.parametrize(
    ("die", "cost", "days"), [(4, 20_000, 60), (6, 40_000, 90), (8, 80_000, 120)]
)
def test_one_step_of_one_trait(gm, die, cost, days):
    gm.play(f"set Ansa combat=d{die}\nopen --days 300\ndo train-trait Ansa combat")
    assert (gm.paid(), 300 - gm.days(), gm.stat("Ansa", "combat")) == (cost, days, die + 2)
    gm.fails("do train-trait Ansa wisdom", 1)


@pytest.mark.parametrize("stop", ["close\nadvance --days 1", "do pause Ansa --after 20"])
def test_a_break_resets_trait_training(gm, stop):
    gm.play("open --days 30\ndo train-trait Ansa combat\nopen --days 30")
    assert gm.project("Combat d8")["progress"] == 60
    gm.play(stop)
    assert (gm.project("Combat d8")["progress"], gm.paid()) == (0, 40_000)


def test_simple_items_share_a_day_and_a_batch_takes_half_as_long_again(gm):
    gm("open")
    for _ in range(2):
        gm("do craft Bex Bolt --batch 10 --hours 4 --td 6 --dice 5")
    assert (gm.days("Bex"), gm.holdings("Bex")) == (6, {"Bolt": 20})
    gm("do craft Bex Tool --result success")
    gm("do craft Bex Rifle --size moderate --result success")
    assert gm.days("Bex") == 4
    gm.fails("do craft Bex Bolt --batch 11 --result success", 1)
    gm.fails("do craft Bex Rifle --size moderate --batch 2 --result success", 1)
    assert "--td" in gm.fails("do craft Bex Bolt", 2)


@pytest.mark.parametrize(
    ("result", "then", "made"),
    [("success", "", True), ("failure", "", False), ("success", "project abandon Craft", False)],
)
def test_a_major_project_keeps_what_was_invested(gm, result, then, made):
    gm.play("give Bex Components --count 5\nopen")
    gm(f"do craft Bex Suit --size major --cost 900 --components 5 --result {result}")
    assert "Components ×5" in gm.project("Crafting Suit")["note"]
    gm.play(f"{then}\nopen")
    assert (gm.paid("Bex"), gm.holdings("Bex")) == (900, {"Suit": 1} if made else {})


def test_maintenance_falls_due(gm):
    def due():
        return gm.sheet("Ansa")["layout"].get("Gear needs", [])

    gm.play("give Ansa Pistol\nadvance --days 6\ndo use-gear Ansa --flight-hours 9")
    assert due() == []
    gm.play("advance --days 24\ndo use-gear Ansa --combat --flight-hours 1")
    assert len(due()) == 4
    assert "Neglect" in gm("status").text
    gm("do maintain Ansa --service cleaning")
    assert due() == ["a ship inspection (10 flight hours)", "the monthly overhaul (since day 30)"]
    gm("do maintain Ansa --service overhaul --cost 50")
    assert (due(), gm.paid()) == ([], 50)
    gm.play("advance --days 7\nrules set maintenance=off")
    assert due() == []


@pytest.mark.parametrize(
    ("action", "cost", "days", "skills"),
    [
        ("buy-safehouse", 10_000, 7, {}),
        ("buy-ship", 50_000, 14, {}),
        ("augment --cost 700", 700, 7, {}),
        ("degree --skills law,history", 10_000, 365, {"law": 2, "history": 2}),
        ("certify --skill law", 5_000, 14, {"law": 1}),
    ],
)
def test_long_undertakings(gm, action, cost, days, skills):
    gm("open --days 800")
    gm.fails(f"do {action} Ansa It --days 731", 1)
    gm(f"do {action} Ansa It")
    assert (gm.paid(), 800 - gm.days(), gm.holdings("Ansa")) == (cost, days, {"It": 1})
    assert {it: gm.stat("Ansa", it) for it in skills} == skills


def test_chronic_care_is_paid_by_the_month_until_the_cure(gm):
    gm.play("do chronic-care Ansa Cough --cost 800\nadvance --days 59")
    assert (gm.paid(), gm.conditions("Ansa")) == (1_600, ["Cough"])
    gm.play("do chronic-care Ansa Cough --cost 500\nadvance --days 1")
    gm.play("do chronic-care Ansa Cough --cured\nadvance --days 90")
    assert (gm.paid(), gm.conditions("Ansa")) == (2_100, [])
