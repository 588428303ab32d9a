"""`set` and `adjust` with a faction as WHO."""

import pytest

from ledger.games import game_ids


@pytest.mark.parametrize("game", game_ids())
def test_a_faction_has_numbers_in_every_game(gm, game):
    gm.play(f"init Quay --game {game}\nfaction add 'Dock Union'\nset Dock tier=2")
    entry = gm.json("adjust Dock tier=+1")["entry"]
    assert gm.json("why Dock tier")["value"] == 3
    gm(f"void {entry} --yes")
    assert gm.json("why Dock tier")["value"] == 2


def test_a_whole_name_comes_first_and_then_a_character(gm):
    gm.play("""
        init Quay --game lancer
        character add Ashley
        faction add Ash
        faction add "Fox, Hen and Co"
        set As tier=1
        set Ash tier=2
        set "Fox, Hen and Co" tier=3
        adjust Ashley,Fox tier=+10
        adjust all tier=+100
    """)
    assert gm.sheet("Ashley")["stats"] == {"tier": 111}
    assert gm.json("why Fox tier")["value"] == 13


def test_a_secret_factions_numbers_are_secret(gm):
    gm.play("init Quay --game lancer\nfaction add Cabal --secret\nset Cabal tier=2")
    assert "tier" in gm("log").text
    assert "tier" not in gm("log --public").text
