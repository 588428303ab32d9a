"""`advance --no-upkeep` waives the cost of living, and nothing else."""

import pytest


@pytest.fixture
def inn(gm):
    """A modest lifestyle costs 1 gp a day."""
    gm.play("init Inn --game 5e\ncharacter add Ada gold=100\nopen --days 1")
    gm.play("do lifestyle Ada modest\nclose")
    yield gm
    gm("verify")


def test_no_lifestyle_is_paid_but_rent_and_deadlines_fall_due(inn):
    inn.play('schedule add Rent --every 7 --do "adjust Ada gold=-5"\nthread add Loan --due 9')
    assert "fell due on day 9" in inn("advance --days 10 --no-upkeep").text
    assert inn.stat("Ada", "gold") == 99 - 5
    inn("advance --days 2")
    assert inn.stat("Ada", "gold") == 99 - 5 - 2


def test_an_amend_puts_days_on_the_road_or_takes_them_off(inn):
    entry = inn.json("advance --days 10")["entry"]
    inn(f"amend {entry} no-upkeep=yes --yes")
    assert inn.stat("Ada", "gold") == 99
    inn(f"amend {entry} no-upkeep=no --yes")
    assert inn.stat("Ada", "gold") == 89


@pytest.mark.parametrize(("game", "warned"), [("5e", False), ("metronis", True)])
def test_a_game_with_nothing_to_waive_says_so(gm, game, warned):
    gm(f"init Road --game {game}")
    assert bool(gm.json("advance --days 3 --no-upkeep")["warnings"]) == warned
