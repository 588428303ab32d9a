"""Rest, injuries and care."""

import pytest


def condition(gm):
    return [gm.stat("Ansa", it) for it in ("hp", "energy", "exhaustion")]


def test_a_full_rest_restores_all_but_injuries(gm):
    gm.play("""
        set Ansa exhaustion=6
        condition add Ansa Stressed
        condition add Ansa Poisoned
        condition add Ansa Sprain --kind minor
        open
        do rest all --conditions full
    """)
    assert (condition(gm), gm.conditions("Ansa")) == ([15, 9, 0], ["Sprain"])
    assert (gm.days(), gm.days("Bex")) == (6, 6)


@pytest.mark.parametrize(
    ("exhaustion", "die", "after", "stressed"),
    [
        (2, 5, [11, 4, 1], False),
        (2, 4, [4, 0, 3], True),
        (3, 5, [4, 0, 4], True),
        (4, 6, [11, 0, 3], False),
        (4, 1, [1, 0, 5], True),
    ],
)
def test_a_partial_rest_hangs_on_spirit(gm, exhaustion, die, after, stressed):
    gm.play(f"set Ansa spirit=1 exhaustion={exhaustion}\ncondition add Ansa Stressed\nopen")
    gm(f"do rest Ansa --conditions partial --dice {die}")
    assert condition(gm) == after
    assert bool(gm.conditions("Ansa")) == bool(gm.open_threads()) == stressed


def test_each_in_a_group_makes_a_check(gm):
    gm("open")
    gm.fails("do rest all --conditions partial --result success", 2)
    gm("do rest all --conditions partial --dice 6,1")
    assert (gm.stat("Ansa", "hp"), gm.stat("Bex", "exhaustion")) == (11, 1)


def test_going_without_rest_climbs_the_ladder_in_blocks_of_twelve_hours(gm):
    gm("do rest Ansa --conditions none --hours 30")
    assert condition(gm) == [4, 0, 2]
    gm("do rest Ansa --conditions none --hours 18")
    assert condition(gm) == [4, 0, 4]
    assert "Staggered" in gm("sheet Ansa").text
    gm("adjust Ansa exhaustion=+1")
    assert condition(gm) == [1, 0, 5]
    gm.play("do rest Ansa --conditions none --hours 100\nopen")
    assert condition(gm) == [1, 0, 6]
    assert "collapsed" in gm.fails("do mission Ansa Guild", 1)


@pytest.mark.parametrize(("severity", "days"), [("minor", 3), ("major", 14), ("critical", 28)])
def test_untreated_injuries_heal_at_the_top_of_their_range(gm, severity, days):
    gm.play(f"do injure Ansa Cut --severity {severity}\ncondition add Bex Cut --kind {severity}")
    gm(f"advance --days {days - 1}")
    assert gm.conditions("Ansa") == gm.conditions("Bex") == ["Cut"]
    gm("advance --days 1")
    assert gm.conditions("Ansa") == gm.conditions("Bex") == []


@pytest.mark.parametrize(
    ("tier", "cost", "days", "left"),
    [
        (1, 250, 1, {"Break", "Venom", "Cough", "Lung", "Limp", "Wanted"}),
        (2, 1_000, 3, {"Lung", "Limp", "Wanted"}),
        (3, 5_000, 7, {"Limp", "Wanted"}),
    ],
)
def test_a_tier_of_care_covers_the_lower_ones(gm, tier, cost, days, left):
    kinds = {"Break": "major", "Venom": "severe", "Cough": "chronic", "Lung": "critical"}
    kinds |= {"Limp": "permanent", "Bleeding": "condition", "Wanted": "condition"}
    gm.play("\n".join(f"condition add Ansa {name} --kind {kind}" for name, kind in kinds.items()))
    gm("open")
    assert "No --cost was given" in gm(f"do treat Ansa --tier {tier}").text
    assert (gm.paid(), 7 - gm.days(), set(gm.conditions("Ansa"))) == (cost, days, left)


def test_care_stays_in_its_range_and_cures_permanent_damage_by_name(gm):
    gm.play("condition add Ansa Limp --kind permanent\nopen")
    assert "250 to 1,000" in gm.fails("do treat Ansa --tier 1 --cost 1001", 1)
    gm.fails("do treat Ansa --tier 2 --only Limp", 1)
    gm("do treat Ansa --only Limp")
    assert (gm.paid(), gm.conditions("Ansa")) == (5_000, [])


def test_stabilising_is_tried_once_for_each_injury(gm):
    gm("condition add Ansa Bleeding")
    assert "Medicine skill" in gm.fails("do stabilise Ansa --dice 8", 1)
    gm("do stabilise Ansa --medic Bex --dice 3")
    assert "failed once" in gm.fails("do stabilise Ansa --medic Bex --dice 8", 1)
    gm.play("condition add Ansa Dying\ndo stabilise Ansa --medicine 1 --dice 5")
    assert gm.conditions("Ansa") == []


@pytest.mark.parametrize(
    ("medicine", "dice", "hp", "injured"),
    [(2, "6,3,4", 11, False), (2, "5", 4, True), (2, "1,3", 1, True), (9, "1,6", 0, True)],
)
def test_surgery(gm, medicine, dice, hp, injured):
    gm.play(f"set Bex medicine={medicine}\ngive Bex Kit\ndo injure Ansa Break --severity major")
    gm(f"do surgery Ansa --medic Bex --supplies Kit --dice {dice}")
    assert (gm.stat("Ansa", "hp"), bool(gm.conditions("Ansa"))) == (hp, injured)
    assert gm.holdings("Bex") == {}
    assert bool(gm.open_threads()) == dice.startswith("1")


@pytest.mark.parametrize(("dice", "hp"), [("8,1,2,3", 10), ("7", 4), ("8,6,6,6", 15)])
def test_long_term_care_heals_a_die_a_day(gm, dice, hp):
    gm.play(f"open\ndo long-care Ansa --medic Bex --days 3 --dice {dice}")
    assert (gm.stat("Ansa", "hp"), gm.days(), gm.days("Bex")) == (hp, 4, 4)


def test_a_sheet_heads_conditions_with_nouns(gm):
    gm.play("do chronic-care Ansa Cough\ncondition add Ansa Venom --kind severe")
    layout = gm.sheet("Ansa")["layout"]
    assert (layout["Chronic conditions"], layout["Severe conditions"]) == (["Cough"], ["Venom"])


def test_a_minor_injury_may_leave_a_scar(gm):
    gm("do injure Ansa Gash")
    assert "scar" in gm("advance --days 3").text
    assert gm.conditions("Ansa") == []
