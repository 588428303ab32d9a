import pytest

from ledger.games import game_ids
from ledger.ledger import Ledger

COINS = "stat define gold --coins gp=1,sp=0.1,cp=0.01"


def start(gm, game="blank"):
    gm(f"init Port --game {game}")
    gm.play("character add Mara --player Sam\ncharacter add Odo\ncharacter add Ilse")


def purses(gm, stat="gold"):
    return [gm.sheet(who)["stats"].get(stat, 0) for who in ("Mara", "Odo", "Ilse")]


def things(gm, who):
    return {it["name"]: (it["count"], it["note"]) for it in gm.sheet(who)["holdings"]}


@pytest.mark.parametrize("game", game_ids())
def test_money_goes_to_each_from_each_and_in_shares(gm, game):
    start(gm, game)
    gm.play("set Mara marks=100\ntransfer Mara all marks=10")
    assert purses(gm, "marks") == [80, 10, 10]
    gm("transfer Odo,Ilse Mara marks=1.5")
    assert purses(gm, "marks") == [83, 8.5, 8.5]
    assert "3 each, and 2 left over" in gm("split Mara all marks=11").text
    assert purses(gm, "marks") == [77, 11.5, 11.5]
    gm("verify")


def test_shares_are_in_the_smallest_coin(gm):
    start(gm)
    gm.play(f"{COINS}\nset party gold=10\nsplit party all gold=10gp")
    assert (purses(gm), gm.stat("party", "gold")) == ([3.33] * 3, 0.01)
    assert "too little to split 3 ways" in gm.fails("split party all gold=1cp", 1)


def test_one_who_cannot_pay_stops_the_whole_transfer(gm):
    start(gm)
    assert "Mara has 0 Gold, not 5" in gm.fails("transfer Mara Odo gold=5", 1)
    gm("set Mara,Ilse gold=9")
    assert "Odo has 0 Gold, not 5" in gm.fails("transfer all party gold=5", 1)
    assert "not 10" in gm.fails("transfer Mara all gold=5", 1)
    assert "Did you mean gold" in gm.fails("transfer Mara Odo gld=5", 2)
    assert "Only one side" in gm.fails("transfer all all gold=1", 2)
    assert purses(gm) == [9, 0, 9]


def test_a_secret_character_has_no_share_unless_named(gm):
    start(gm)
    gm.play("character add Viper --secret\nset party gold=100")
    gm.play("split party all gold=12\ntransfer party all gold=1")
    assert (purses(gm), gm.stat("party", "gold")) == ([5, 5, 5], 85)
    gm("split party Mara,Viper gold=10")
    assert gm.stat("Viper", "gold") == 5
    assert "Viper" not in gm("log --public").text


def test_a_faction_pays_and_is_paid_but_holds_no_things(gm):
    start(gm)
    gm.play("faction add Guild\nset Guild gold=30\ntransfer Guild all gold=4\ngive Mara Rope")
    gm("transfer Mara Guild gold=1")
    assert gm.json("why Guild gold")["value"] == 19
    assert "holds no things" in gm.fails("transfer Mara Guild Rope", 2)


def test_one_to_one_is_stored_as_single_ids_and_decided_again(gm):
    start(gm)
    gm("set Mara gold=9")
    with Ledger.open("port.campaign") as ledger:
        ledger.decide("transfer", {"from_": "Mara", "to": "Odo", "thing": "gold=5"})
        assert ledger.history.entry(6).given["to"] == "c3"
    gm("amend 6 to=Odo,Ilse thing=gold=2 --yes")
    assert purses(gm) == [5, 2, 2]


def test_transfers_and_splits_can_be_scheduled(gm):
    start(gm)
    gm("set party gold=100")
    gm('schedule add Wages --every 7 --do "transfer party all gold=2"')
    gm('schedule add Takings --every 7 --do "split party Mara,Odo gold=7"')
    gm("advance --days 14")
    assert purses(gm) == [10, 10, 4]


def test_a_trade_is_one_entry_and_keeps_commas_and_notes(gm):
    start(gm)
    gm.play("give Mara 'Rope, silk' --note '50 ft'\ngive Mara Rope\ngive Mara Arrow --count 30")
    gm("set Odo gold=2000")
    gm("trade Mara Odo --give 'Rope, silk' --give Arrow=20 --give Rope --get gold=1,200")
    assert things(gm, "Odo") == {"Rope, silk": (1, "50 ft"), "Arrow": (20, ""), "Rope": (1, "")}
    assert purses(gm) == [1200, 800, 0]
    gm("amend 9 get=gold=1,500 --yes")
    assert purses(gm) == [1500, 500, 0]
    gm("void 9 --yes")
    assert (purses(gm), things(gm, "Odo")) == ([0, 2000, 0], {})


@pytest.mark.parametrize(
    "deal", ["trade Mara Odo --give Sword --get gold=40", "sell Mara Sword --price gold=40"]
)
def test_voiding_the_sword_brings_up_its_price(gm, deal):
    start(gm)
    gm.play(f"give Mara Sword\nset Odo gold=40\n{deal}")
    assert "40 Gold" in gm.attempt("void 5 --dry-run").text
    gm.fails("void 5 --yes", 1)
    gm("void 5 --yes --drop 7")
    assert purses(gm) == [0, 40, 0]


def test_a_trade_of_a_secret_thing_is_secret(gm):
    start(gm)
    gm.play("give Odo Viper --secret\nset Mara gold=5\ntrade Mara Odo --give gold=5 --get Viper")
    assert "Viper" not in gm("log --public").text + gm("sheet --public").text


def test_a_private_purse_stays_private_through_every_deal(gm):
    start(gm)
    gm.play("""
        stat define gold --visible owner
        set Mara gold=50
        set Odo gold=7770
        give Mara Sword
        trade Mara Odo --give Sword --get gold=40
        split Odo Mara,Ilse gold=11
        shop add Rope --price gold=3
        buy Mara Rope --paid-by Odo
    """)
    assert purses(gm) == [95, 7717, 5]
    seen = gm("replay --as Sam").text + gm("sheet --as Sam").text
    assert "95" in seen
    assert "7,7" not in seen
