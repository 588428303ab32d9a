from pathlib import Path

import pytest

from tests.ledger.games.claims import absences, changing_hands, claims, gms


@pytest.fixture
def gm(gm):
    gm.play("""
        init Crew --game r10
        character add Mara wounds=5 --player Sam
        character add Odo medicine=3 wits=4 repair=3 xp=5 gold=4 salvage=90 --player Jo
        open --weeks 2
        project add Refit --target 9
    """)
    return gm


def test_a_facility_and_a_physician_are_claims_until_the_gm_settles_them(gm):
    assert claims("heal", "Mara") == claims("heal", "Mara", facility=1, medicine=0) == set()
    assert claims("heal", "Mara", facility=5, medicine=40) == {"facility", "medicine"}
    gm("rules set facility=3 npc-medicine=2")
    assert claims("heal", "Mara", facility=3, medicine=2) == set()
    assert claims("heal", "Mara", facility=4, medicine=3) == {"facility", "medicine"}
    # Five Wounds, less the two that Medicine cancels.
    assert "3 Ability + 3 Risk" in gm("do heal Mara --result success").text


def test_risk_is_a_claim_even_left_out_until_the_project_has_one(gm):
    assert claims("work", "Odo", "Refit") == claims("work", "Odo", "Refit", risk=2) == {"risk"}
    gm("project edit Refit --risk 2")
    assert claims("work", "Odo", "Refit") == claims("work", "Odo", "Refit", risk=3) == set()
    assert claims("work", "Odo", "Refit", risk=0) == {"risk"}
    assert "(Risk 2)" in gm("do work Odo Refit --result success").text
    gm("project edit Refit --risk 1 --target 7")
    assert gm.project("Refit")["target"] == 7
    gm("project add Order --target 1 --risk 0")
    assert claims("work", "Odo", "Order") == set()


def test_a_pool_is_one_ability_and_one_skill_from_the_sheet(gm):
    gm("project edit Refit --risk 1")
    assert claims("work", "Odo", "Refit", ability="wits", skill="medicine") == set()
    for other in ("9", "xp", "wounds", "gold", "salvage"):
        assert claims("work", "Odo", "Refit", ability=other) == {"ability"}
        assert claims("work", "Odo", "Refit", skill=other) == {"skill"}
    assert claims("work", "Odo", "Refit", ability="wits", skill="wits") == {"ability"}
    assert claims("work", "Odo", "Refit", ability="medicine") == {"ability"}
    gm("stat define wits --group Abilities")
    assert claims("work", "Odo", "Refit", ability="wits", skill="repair") == set()
    assert claims("work", "Odo", "Refit", ability="repair", skill="wits") == {"skill"}


def test_gains_wait_and_results_are_the_gms(gm):
    assert claims("acquire", "Odo", "Cruiser") == {"item"}
    assert claims("spend-xp", "Odo", "wits=9", xp=1, on="Wits") == {"xp", "stats"}
    assert claims("nominate", "Odo", from_="Sam") == set()
    assert gms("work") == {"successes", "complication"}
    assert changing_hands() == set()


@absences
def test_someone_out_of_play_neither_treats_nor_acts(gm, leaves, refusal):
    gm(leaves.format("Odo"))
    assert refusal in gm.fails("do heal Mara --physician Odo --result success", 1)
    assert refusal in gm.fails("do acquire Odo Axe", 1)
    gm("do nominate Odo --from Sam")


def test_the_party_cannot_be_nominated(gm):
    assert "Nominate a character" in gm.fails("do nominate party --from Sam", 1)


def test_a_critical_failure_ends_every_action_of_the_period(gm):
    Path("own.toml").write_text('[actions.pray]\nhelp = "Pray."\ncost = { actions = 0 }\n')
    gm("rules add own.toml")
    gm("do work Odo Refit --result critical-failure")
    gm("grant Odo --actions 2")
    for line in ('do other Odo "fences the haul"', "do pray Odo"):
        assert "done for this period" in gm.fails(line, 1)
    gm("do acquire Odo Crutch")
    gm("open")
    gm("do pray Odo")


def test_the_stand_ins_critical_is_forecast_at_three_successes(gm):
    gm("rules set dice=stand-in")
    shown = gm("do work Odo Refit --risk 1 --ability wits --skill repair --dry-run").text
    assert "0 → 3 of 9" in shown.split("Critical Success")[1].split("Success")[0]
    # Four Ability dice and two Skill dice can all succeed; a plain Success is one or two.
    assert "0 → 3 of 9 (or more, up to 6 Successes)" in shown
    assert "0 → 1 of 9 (or more, up to 2 Successes)" in shown
