"""A correction never answers a question for a player, nor leaves them one from the past."""

from pathlib import Path

import pytest

RULES = """
[actions.forage]
help = "Look for food."
roll = { sides = 6, bonus = "luck" }
bands.poor = { most = 4 }
bands.rich.least = 5

[actions.forage.bands.rich.choice]
prompt = "What do you keep?"
picks.meat = { text = "The meat", effects = [{ give = "Meat" }] }
picks.hide = { text = "The hide", effects = [{ give = "Hide" }] }
"""


@pytest.fixture
def gm(gm):
    Path("forage.toml").write_text(RULES)
    gm.play("init Crew --game r10\ncharacter add Mara luck=0\nrules add forage.toml\nopen")
    gm("do forage Mara --dice 3")
    return gm


def test_a_result_that_now_puts_a_choice_is_a_conflict(gm):
    refused = gm.attempt("amend 2 luck=2 --yes --json")
    (conflict,) = refused.json["conflicts"]
    assert (refused.status, conflict["entry"], gm.head()) == (1, 5, 5)
    assert "a choice that nobody made" in conflict["reason"]


def test_kept_it_stays_on_its_recorded_result(gm):
    gm("amend 2 luck=2 --keep 5 --yes")
    assert gm.json("show 5")["rolls"][0]["result"] == "poor"
    gm("verify")
