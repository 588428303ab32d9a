"""Schedules and deadlines take what other commands take, and end when their work is done."""

import pytest


@pytest.fixture
def inn(gm):
    gm.play("init Inn --game 5e\ncharacter add Ada gold=20\ncharacter add Bo")
    yield gm
    gm("verify")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("adjust Ada gold=-5 gp", 15),
        ("adjust Ada gold=-1 gp 5 sp level=1", 18.5),
        ("transfer Ada Bo gold=5 sp", 19.5),
        ("buy Ada Ale --price gold=2 sp --count 2", 19.6),
        ("buy Ada Ale --price gp=1 --price sp=1", 18.9),
    ],
)
def test_a_line_takes_coins_without_quotes(inn, line, left):
    inn(f'schedule add Rent --every 7 --do "{line}"')
    inn("advance --days 7")
    assert inn.stat("Ada", "gold") == left


def test_a_date_stands_for_its_day(inn):
    assert "start-date" in inn.fails("thread add Debt --due 2026-03-11", 2)
    inn("rules set start-date=2026-03-01")
    assert "due on day 10" in inn("thread add Debt --due 2026-03-11").text
    inn('schedule add Tax --on "1 April 2026" --do "adjust Ada gold=-1"')
    assert inn.json("schedule")[0]["next"] == 31
    assert "after 2026-03-01" in inn.fails("thread add Debt --due 2026-02-11", 2)
    assert "1 or more" in inn.fails("thread add Debt --due 0", 2)


@pytest.mark.parametrize(
    ("line", "meanwhile"),
    [
        ("project tick Doom", "note Nothing"),
        ("project tick Doom", "project abandon Doom"),
        ("shop restock Ale 1", "shop remove Ale"),
    ],
)
def test_a_schedule_ends_with_what_it_works_on(inn, line, meanwhile):
    inn.play("project add Doom --target 2\nshop add Ale --price gold=1 --stock 1")
    inn(f'schedule add Turn --every 1 --do "{line}"')
    inn(meanwhile)
    said = inn("advance --days 5").text
    assert "nothing more to do" in said
    assert "refused" not in said + inn("advance --days 5").text
    assert inn.open_threads() == []
    assert "running" not in [it["status"] for it in inn.json("schedule")]
