"""What is done to one thing on a sheet does not go through all the others."""

from unittest.mock import patch

from ledger.campaign import Character


def test_a_thing_named_in_full_is_found_without_a_search(gm):
    gm.play("init Test --game blank\ncharacter add Mara\ngive Mara Rope")
    lines = ["give Mara Lamp", "give Mara LAMP", "take Mara lamp", "take Mara Rope"]
    lines += ["condition add Mara Tired", "condition remove Mara tired"]
    with patch.object(Character, "held") as held, patch.object(Character, "suffered") as suffered:
        gm.play("\n".join(lines))
    assert not held.called
    assert not suffered.called
    assert [(it["name"], it["count"]) for it in gm.sheet("Mara")["holdings"]] == [("Lamp", 1)]


def test_namesakes_are_found_as_they_come_and_go(gm):
    gm.play(
        """init Test --game blank
        character add Mara
        give Mara Vex --kind rival
        give Mara Vex --kind contact
        take Mara Vex
        give Mara vex --count 2
        undo
        give Mara VEX"""
    )
    assert [(it["kind"], it["count"]) for it in gm.sheet("Mara")["holdings"]] == [("rival", 2)]
