"""On a terminal, one answer leads straight to the next question."""

import pytest


@pytest.fixture
def entangled(gm):
    """Entry 5 has rolled reprisals or the unquiet dead."""
    gm.play("""
        init Crows --game blades
        faction add Lampblacks
        set Lampblacks tier=2
        set party coin=4 rep=3 wanted=1 heat=4
        do entanglement --dice 4
    """)
    return gm


def test_choose_goes_on_to_the_end_of_a_chain(entangled):
    entangled("choose party reprisals", stdin="Lamp\nnonsense\npay\n", terminal=True)
    assert (entangled.stat("party", "coin"), entangled.stat("party", "rep")) == (2, 1)
    assert entangled.json("status")["choices"] == []


def test_enter_leaves_the_rest_of_a_chain_waiting(entangled):
    told = entangled("choose party reprisals", stdin="Lamp\n\npay\n", terminal=True).text
    assert told.count("the choice waits") == 1
    assert entangled.head() == 7


def test_it_goes_on_to_what_else_the_same_entry_asked(entangled):
    entangled.play("character add Cross\ndo incarcerate Cross --dice 6,6")
    asked = entangled("choose Cross hardcase", stdin="Lamp\n", terminal=True).text
    assert "Which faction did Cross help inside?" in asked
    assert "picks the trouble" not in asked
    assert entangled.sheet("party")["standings"] == {"Lampblacks": 1}


def test_nothing_is_asked_without_a_terminal(entangled):
    entangled("choose party reprisals", stdin="Lamp\npay\n")
    assert entangled.head() == 6
