"""Factions, contacts and businesses."""

import pytest


def test_standing_decays_and_a_forgotten_keep_contact_puts_it_back(gm):
    gm("standing Ansa Guild +10")
    away = gm.json("advance --cycles 5")["entry"]
    rows = gm.json("why Ansa --faction Guild")["rows"]
    assert [it["balance"] for it in rows] == [10, 9, 8, 7]
    gm(f"do keep-contact Ansa Guild --cost 200 --before {away} --yes")
    assert (gm.standing(), gm.paid()) == (10, 1_000)
    assert [it["change"] for it in gm.json("why Ansa credits")["rows"][1:]] == [-200] * 5


def test_upkeep_that_cannot_be_paid_lapses_for_good(gm):
    gm.play("set Ansa credits=250\nstanding Ansa Guild +10\ndo keep-contact Ansa Guild")
    assert "lapses" in gm("advance --cycles 5").text
    assert (gm.stat("Ansa", "credits"), gm.standing()) == (50, 9)
    gm.play("set Ansa credits=900\nadvance --cycles 1")
    assert (gm.stat("Ansa", "credits"), gm.standing()) == (900, 8)
    gm.fails("do keep-contact Ansa Guild --stop", 1)


def test_any_change_is_contact_and_decay_stops_at_nothing(gm):
    gm.play("standing Ansa Guild +2\nstanding Ansa Combine -5\nadvance --cycles 2")
    gm.play("standing Ansa Guild +1\nadvance --cycles 2")
    assert gm.standing() == 3
    gm("advance --cycles 20")
    assert (gm.standing(), gm.standing("Combine")) == (0, -5)


def test_factions_beyond_the_best_four_decay_faster(gm):
    for name, standing in zip("ABCDE", (20, 50, 40, 30, 60), strict=True):
        gm.play(f"faction add {name}\nstanding Ansa {name} +{standing}")
    gm("advance --cycles 3")
    assert gm.sheet("Ansa")["standings"] == {"A": 18, "B": 49, "C": 39, "D": 29, "E": 59}


def test_standing_stays_within_a_hundred(gm):
    gm.play("standing Ansa Guild +150\nstanding Ansa Combine -95\ndo oppose Ansa Combine")
    assert (gm.standing(), gm.standing("Combine")) == (100, -100)


@pytest.mark.parametrize(
    ("action", "days", "low", "high"),
    [
        ("mission --length short", 1, 2, 5),
        ("mission --length standard", 7, 5, 10),
        ("mission --length extended", 14, 10, 20),
        ("favour", 0, 1, 3),
        ("oppose", 0, -10, -20),
    ],
)
def test_faction_work_keeps_to_its_range(gm, action, days, low, high):
    gm.play(f"open --cycles 2\ndo {action} Ansa Guild")
    assert (14 - gm.days(), gm.standing()) == (days, low)
    gm.fails(f"do {action} Bex Guild --standing {abs(high) + 1}", 1)
    gm(f"do {action} Bex Guild --standing {abs(high)}")
    assert gm.standing(who="Bex") == high


def test_public_relations_earn_one_a_cycle(gm):
    gm.play("open --cycles 4\ndo promote Ansa Guild --cycles 3")
    assert (gm.standing(), gm.days()) == (3, 7)


def test_two_arcs_without_a_mission_cost_five_once(gm):
    gm.play("standing all Guild +20\nopen\ndo mission Bex Guild --standing 5")
    seen = []
    for _ in range(4):
        gm("do end-arc")
        seen.append((gm.standing(), gm.standing(who="Bex")))
    assert seen == [(20, 25), (15, 25), (15, 20), (15, 20)]


def test_helping_a_faction_asks_after_its_rival(gm):
    gm.play("do rivals Guild Combine\nopen --days 3")
    gm.play("do mission Ansa Guild --length standard\ndo mission Bex Guild --length standard")
    assert gm.open_threads() == []
    gm("open")
    assert ["rival Combine" in it for it in gm.open_threads()] == [True, True]
    gm.play("do rivals Guild Combine --stop\ndo favour Ansa Combine")
    assert len(gm.open_threads()) == 2


@pytest.mark.parametrize(("meanwhile", "officer"), [(0, True), (-1, False)])
def test_an_officer_needs_80_at_the_start_and_the_end(gm, meanwhile, officer):
    gm.play("standing Ansa Guild +79\nopen --cycles 5")
    gm.fails("do become-officer Ansa Guild", 1)
    gm.play("standing Ansa Guild +1\ndo become-officer Ansa Guild\nclose")
    gm.play(f"standing Ansa Guild {meanwhile}\nopen --cycles 1")
    assert ("Officer of" in gm.sheet("Ansa")["layout"], gm.days()) == (officer, 0)


def test_trust_comes_back_only_to_the_ceiling(gm):
    gm.play("standing Ansa Guild +70\nopen --cycles 13")
    gm.fails("do rebuild-trust Ansa Guild --standing 90", 1)
    gm("do betray Ansa Guild --ceiling 40 --standing 80")
    assert gm.standing() == -10
    gm("do rebuild-trust Ansa Guild --standing 90")
    assert (gm.standing(), gm.days()) == (40, 7)


@pytest.mark.parametrize(
    ("action", "cost", "days", "td"),
    [
        ("research", 100, 1, 4),
        ("investigate", 0, 7, 4),
        ("make-contact", 500, 7, 6),
        ("start-business", 5_000, 14, 6),
        ("create --td 5", 0, 1, 5),
    ],
)
def test_a_failed_pursuit_still_costs_its_time_and_money(gm, action, cost, days, td):
    gm.play(f"open --cycles 2\ndo {action} Ansa It --dice {td}\ndo {action} Bex It --dice {td - 1}")
    assert [(gm.paid(it), 14 - gm.days(it)) for it in ("Ansa", "Bex")] == [(cost, days)] * 2
    assert (gm.holdings("Ansa"), gm.holdings("Bex")) == ({"It": 1}, {})


def test_a_contact_is_paid_each_cycle_until_stopped(gm):
    gm.play("give Ansa Pell --kind contact\ndo retain Ansa Pell --cost 150\nadvance --cycles 2")
    gm.play("do retain Ansa Pell --stop\nadvance --cycles 2")
    assert (gm.paid(), gm.sheet("Ansa")["layout"]["Not retained"]) == (300, ["Pell"])


@pytest.mark.parametrize(("die", "managed_cycle"), [(8, 400 + 250 - 50), (7, 400 - 50)])
def test_a_business_pays_from_its_opening_and_more_if_well_managed(gm, die, managed_cycle):
    gm("open --cycles 4")
    gm("do start-business Ansa Stall --income 400 --expenses 50 --td 8 --dice 8")
    gm(f"do manage-business Ansa Stall --profit 250 --dice {die}")
    gm.fails("do manage-business Ansa Stall --dice 8", 1)
    gm("close")
    assert gm.paid() == 5_000 - managed_cycle - 350


def test_creative_work_can_pay_and_impress(gm):
    gm.play("open\ndo create Ansa Ode --result success --pay 80 --faction Guild --standing 2")
    assert (gm.paid(), gm.standing()) == (-80, 2)
