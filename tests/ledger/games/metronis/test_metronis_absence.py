import pytest

from tests.ledger.games.claims import absences


@absences
def test_someone_out_of_play_is_no_medic_and_starts_nothing(gm, leaves, refusal):
    gm.play("""
        condition add all Bleeding
        do keep-contact Bex Guild
    """)
    gm(leaves.format("Bex"))
    for line in (
        "stabilise Ansa --medic Bex --result success",
        "stabilise Bex --result success",
        "favour Bex Guild",
        "keep-contact Bex Combine",
    ):
        assert refusal in gm.fails(f"do {line}", 1)
    gm("do keep-contact Bex Guild --stop")


@pytest.mark.parametrize("leaves", ["away", "retire"])
def test_leaving_is_a_break_in_trait_training(gm, leaves):
    gm("open --days 80")
    gm("do train-trait Ansa wisdom")
    assert gm.project("Wisdom d8")["progress"] == 80
    gm(f"character {leaves} Ansa")
    assert gm.project("Wisdom d8")["progress"] == 0


def test_someone_who_has_collapsed_only_rests(gm):
    gm.play("""
        open --days 3
        do train-skill Ansa awareness
        set Ansa exhaustion=6
        open --days 9
    """)
    assert gm.project("Awareness +1")["progress"] == 3
    assert "collapsed" in gm.fails("do other Ansa jogs", 1)
    gm("do rest Ansa")
    gm("do resume Ansa")
    assert gm.stat("Ansa", "awareness") == 1


def test_quarantine_passes_over_npcs_and_those_who_are_away(gm):
    gm.play("""
        character add Pell --npc
        open --days 10
        character away Bex
    """)
    before = gm.days("Pell")
    gm("do event --dice 8")
    assert (gm.days("Ansa"), gm.days("Bex"), gm.days("Pell")) == (3, 10, before)


@pytest.mark.parametrize(("percent", "income"), [(100, 400), (0, 0)])
def test_neglect_pays_no_better_than_bad_management(gm, percent, income):
    gm.play(f"""
        rules set unmanaged-income={percent}
        open --cycles 3
        do start-business Ansa Stall --income 400 --result success
        do start-business Bex Shop --income 400 --result success
        do manage-business Ansa Stall --result failure
        close
    """)
    assert gm.paid("Ansa") == gm.paid("Bex") == 5_000 - income
