import pytest

from tests.ledger.games.claims import absences, changing_hands, claims, gms


@pytest.fixture
def gm(gm):
    gm.play("""
        init Lantern --game lancer
        character add Kestrel level=4 charm=2 cooking=4 gold=4 grit=2
        character add Bishop
        faction add Relief --owner Kestrel --influence 2
        open
    """)
    return gm


def test_a_roll_adds_one_trigger_from_the_sheet(gm):
    for trigger in (None, "charm", "cooking", "survive"):
        assert claims("drink", "Kestrel", "Forget", trigger=trigger) == set()
    for other in ("6", "level", "gold", "grit"):
        assert claims("drink", "Kestrel", "Forget", trigger=other) == {"trigger"}
    assert claims("drink", "Kestrel", "Forget", accuracy=1, difficulty=1) == {"accuracy"}
    assert changing_hands() == set()


def test_only_ones_own_organization_helps_unasked(gm):
    assert claims("scrounge", "Kestrel", "Coolant", influence="Relief") == set()
    assert claims("scrounge", "Bishop", "Coolant", influence="Relief") == {"influence"}


def test_focus_raises_only_triggers(gm):
    assert claims("focus", "Kestrel", "charm") == claims("focus", "Kestrel", "Juggling") == set()
    assert claims("focus", "Kestrel", "level") == claims("focus", "Bishop", "gold") == {"trigger"}
    assert "not a trigger" in gm.fails("do focus Kestrel level", 1)


def test_power_waits_for_the_gms_price(gm):
    assert claims("power-at-a-cost", "Kestrel", "A frigate") == gms("power-at-a-cost") == {"choose"}


def test_a_levels_reward_cannot_be_scrounged_or_made(gm):
    assert claims("scrounge", "Kestrel", "Extra license point") == {"thing"}
    assert claims("create", "Kestrel", "Core Bonus") == {"project"}
    assert claims("create", "Kestrel", "Drone", complex=True) == set()


@absences
def test_someone_out_of_play_does_not_act(gm, leaves, refusal):
    gm("give Kestrel Survey --kind reserve")
    gm(leaves.format("Kestrel"))
    assert refusal in gm.fails("do run-organization Kestrel Relief --total 20", 1)
    assert refusal in gm.fails("do use-reserve Kestrel Survey", 1)
    gm("close")
    assert refusal in gm.fails("do power-at-a-cost Kestrel Fuel", 1)
