"""Events and complications."""

import pytest


def test_events_without_a_figure_open_a_thread(gm):
    numbers = (1, 2, 3, 4, 7, 9, 11, 12, 14, 15, 17, 19)
    gm.play("\n".join(f"do event --who Ansa --dice {it}" for it in numbers))
    assert (len(set(gm.open_threads())), gm.paid()) == (len(numbers), 0)


@pytest.mark.parametrize(
    ("number", "before", "after", "threads"),
    [
        (6, 1_000, 0, 0),
        (6, 999, 999, 1),
        (10, 800, 300, 0),
        (10, 120, 0, 0),
        (16, 0, 1_000, 0),
        (20, 0, 2_000, 0),
    ],
)
def test_events_that_move_credits(gm, number, before, after, threads):
    gm.play(f"set Ansa credits={before}\ndo event --who Ansa --dice {number}")
    assert (gm.stat("Ansa", "credits"), len(gm.open_threads())) == (after, threads)


def test_a_preview_explains_an_event_that_changes_no_number(gm):
    assert "Prices soar Prices are up by 80%" in gm("do event --percent 80 --dry-run").text


def test_with_nobody_named_the_party_is_paid(gm):
    gm.faces = [20]
    gm("do event")
    assert gm.stat("party", "credits") == 2_000


def test_a_thing_is_given_or_taken_in_place_of_credits(gm):
    gm("do event --who Ansa --item Locket --dice 16")
    assert gm.holdings("Ansa") == {"Locket": 1}
    gm("do event --who Ansa --item lock --dice 10")
    assert (gm.holdings("Ansa"), gm.paid()) == ({}, 0)
    gm.faces = [10]
    assert "The roll stands" in gm("do event --who Ansa --item Locket").text


@pytest.mark.parametrize(("die", "kept"), [(5, False), (6, True)])
def test_a_thief_calls_for_awareness(gm, die, kept):
    gm.play(f"give Ansa Pistol\ndo event --who Ansa --item Pistol --dice 13,{die}")
    assert bool(gm.holdings("Ansa")) == kept


@pytest.mark.parametrize(("option", "raised"), [("", 15_000), ("--percent 200", 30_000)])
def test_prices_rise_for_one_cycle(gm, option, raised):
    gm.play(f"open --cycles 2\ndo event --dice 5 {option}\ndo train-skill Ansa stealth")
    assert gm.paid() == raised
    gm("do train-skill Ansa brawling")
    assert gm.paid() == raised + 10_000


def test_quarantine_takes_a_cycle_even_across_periods(gm):
    gm.play("open --days 10\ndo rest Bex --days 6\ndo event --dice 8")
    assert (gm.days(), gm.days("Bex")) == (3, 0)
    gm("open --days 10")
    assert (gm.days(), gm.days("Bex")) == (10, 7)


def test_a_breakthrough_cuts_what_is_left_by_a_quarter(gm):
    gm.play("set Ansa law=2\nopen --days 10\ndo train-skill Ansa law")
    gm.play("do event --who Ansa --dice 18\nopen --days 20")
    assert (gm.days(), gm.stat("Ansa", "law")) == (5, 3)


def test_a_medical_emergency_interrupts(gm):
    gm.play("open\ndo buy-ship Ansa Wren\ndo complication Ansa personal")
    assert gm.days() == 0
    gm("do complication Ansa medical --after 2")
    assert (gm.days(), gm.project("Buying Wren")["status"]) == (5, "blocked")
    assert len(gm.open_threads()) == 2


@pytest.mark.parametrize(
    ("answer", "paid", "still_open"),
    [("--cost 400", 400, 0), ("--skill law --td 7 --dice 7", 0, 0), ("--td 6 --dice 5", 0, 1)],
)
def test_an_investigation_ends_in_a_fine_or_a_check(gm, answer, paid, still_open):
    gm("open")
    thread = gm.json("do complication Ansa criminal")["entry"]
    gm(f"do clear-name Ansa {thread} {answer}")
    assert (gm.paid(), gm.days(), len(gm.open_threads())) == (paid, 6, still_open)


def test_a_pause_is_no_way_out_of_quarantine(gm):
    gm.play("open --days 10\ndo train-trait Ansa wisdom\ndo event --who Ansa --dice 8")
    gm("do pause Ansa")
    assert gm.days() == 3
    gm("open --days 10")
    assert gm.days() == 10


def test_a_breakthrough_shortens_study(gm):
    gm.play("open --days 2\ndo certify Ansa Pilot --skill piloting --days 14")
    gm("do event --who Ansa --dice 18")
    assert gm.project("Studying Pilot")["progress"] == 2 + 3
