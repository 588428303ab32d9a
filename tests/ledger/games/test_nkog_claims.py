import pytest

from tests.ledger.games.claims import absences, changing_hands, claims, gms


@pytest.fixture
def gm(gm):
    gm.play("""
        init Cross --game nkog
        character add Wick wits=1 stealth=2 coin=30 xp=5 gold=3 mana=4 max-mana=4 secrets=3 wounds=2
        character add Gorm medicine=2 coin=30
        faction add Watch
        open --actions 6
    """)
    return gm


def test_a_pool_is_an_attribute_a_skill_and_coin(gm):
    assert claims("carouse", "Wick", attribute="wits", skill="stealth", coin=2) == set()
    for other in ("30", "xp", "coin", "secrets", "gold", "mana", "max-mana"):
        assert claims("spy", "Wick", attribute=other) == {"attribute"}
    assert claims("larceny", "Wick", attribute="stealth", skill="stealth") == {"skill"}
    assert claims("research", "Wick", bonus=1) == {"bonus"}
    assert claims("research", "Wick", bonus=-1) == set()
    assert claims("recover", "Wick", healer="Gorm", skill="medicine") == set()
    assert claims("recover", "Wick", skill="3") == {"skill"}
    assert gms("spy") == {"faction", "choose"}
    assert changing_hands() == {"coin", "packages"}


def test_training_on_the_books_terms_is_no_claim(gm):
    assert claims("start-training", "Wick", "Elvish", kind="language") == set()
    assert claims("start-training", "Wick", "Archery", kind="skill") == set()
    assert claims("start-training", "Wick", "Gold", kind="skill") == {"name"}
    assert claims("start-training", "Wick", "Wish", kind="spell") == {"level"}
    cheap = claims("start-training", "Wick", "Orc", kind="language", related=True, fee=0)
    assert cheap == {"related", "fee"}


def test_materials_are_replaced_for_a_coin_and_a_trainer_is_the_gms_to_find(gm):
    gm.play("""
        do start-training Wick Elvish --kind language
        do train Wick Elvish --result fail
        do blueprint Wick Axe --kind masterwork
        do craft Wick Axe --result fail
    """)
    assert claims("unblock", "Wick", "Elvish") == {"fee"}
    assert claims("unblock", "Wick", "Axe") == set()
    assert claims("unblock", "Wick", "Axe", fee=0) == {"fee"}
    assert claims("unblock", "Gorm", "Axe") == {"name"}


def test_the_gm_gives_a_blueprint_and_says_what_is_rare(gm):
    assert claims("blueprint", "Wick", "Sword", kind="masterwork") == {"kind"}
    gm.play("""
        do blueprint Wick Lantern --kind rare
        give Wick Pebble
        give Wick Moonglass --kind rare-material
    """)
    assert claims("craft", "Wick", "Lantern", material="Moonglass") == set()
    assert claims("craft", "Wick", "Lantern", material="Pebble") == {"material"}
    assert claims("craft", "Wick", "Lantern", expert="Anyone") == {"expert"}


def test_prices_and_awards_are_claims(gm):
    assert claims("invest", "Wick", price=0, wealth=9) == {"price", "wealth"}
    assert claims("agent-xp", "Wick", 80) == {"xp"}
    assert claims("open-package", "Wick", "A crown") == {"worth"}
    assert claims("buy-action", "Wick", count=2) == claims("blackmail", "Wick", "Watch") == set()


def test_an_npc_can_be_blackmailed_and_can_catch_a_spy(gm):
    gm("character add Reeve --npc")
    gm("do blackmail Wick Reeve")
    gm("do spy Wick --faction Reeve --result fail")
    gm("do blackmail Wick Watch")
    assert gm.sheet("Wick")["standings"] == {"Reeve": -2, "Watch": -1}
    assert "not an NPC" in gm.fails("do blackmail Wick Gorm", 1)


def test_blackmailing_a_secret_npc_does_not_name_them(gm):
    gm("character add Reeve --npc --secret")
    gm("do blackmail Wick Reeve")
    for read in ("log", "sheet", "status", "factions"):
        assert "Reeve" not in gm(f"{read} --public").text


@absences
def test_someone_out_of_play_neither_heals_nor_acts(gm, leaves, refusal):
    gm(leaves.format("Gorm"))
    assert refusal in gm.fails("do recover Wick --healer Gorm --result great", 1)
    assert refusal in gm.fails("do buy-action Gorm", 1)
    assert refusal in gm.fails("do start-training Gorm Orc --kind language", 1)
