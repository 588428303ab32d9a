import pytest

from tests.ledger.games.claims import absences, changing_hands, claims, gms


@pytest.fixture
def crew(gm):
    gm.play("""
        init Crew --game repaircrew
        character add Tove tec=3 str=5 droids=2 brawl=6 gold=5 credits=5000
        character add Ulf
        project add Probe --template drone
        open --tier extended
    """)
    return gm


def test_a_project_check_on_the_usual_pair_is_no_claim(crew):
    assert claims("work", "Tove", "Probe", overflow="credits") == set()
    assert claims("work", "Tove", "Probe", attribute="tec", skill="droids", npc=True) == set()
    assert claims("work", "Tove", "Probe", attribute="str", skill="brawl") == {"attribute", "skill"}
    assert claims("earn", "Tove", attribute="str", skill="brawl") == set()
    assert claims("earn", "Tove", attribute="str", skill="gold") == {"skill"}


def test_the_books_prices_are_choices_and_others_are_claims(crew):
    crew("give Tove Carbine --kind weapon")
    assert claims("hire", "Tove", grade="legend", extended=True) == set()
    assert claims("rest", "Tove") == set()
    assert claims("buy", "Tove", "Freighter", price=0, count=2, imported=True) == {"price"}
    assert claims("sell", "Tove", "Carbine", value=900) == {"value"}
    assert claims("repair", "Tove", "Carbine", cost=10) == gms("repair") == {"difficulty"}
    assert changing_hands() == {"credits"}


def test_only_a_quality_is_installed_and_only_a_rating_improved(crew):
    crew.play("""
        give Tove Carbine --kind weapon
        give Tove Stun --kind quality
        give Tove Pebble
    """)
    assert claims("install", "Tove", "Stun", on="Carbine") == set()
    assert claims("install", "Tove", "Pebble", on="Carbine") == {"quality"}
    assert claims("improve", "Tove", "major", "tec=+1") == set()
    assert claims("improve", "Tove", "minor", "gold=+1") == {"stats"}


@absences
def test_someone_out_of_play_and_their_hireling_do_nothing(crew, leaves, refusal):
    crew("do hire Tove --grade worker")
    crew(leaves.format("Tove"))
    assert refusal in crew.fails("do treat Tove --patient Ulf --result success", 1)
    assert refusal in crew.fails("do repair Tove Hull --npc --result success", 1)
    assert refusal in crew.fails("do hire Tove --grade worker", 1)
    crew("do repair Ulf Hull --owner Tove --result success")
