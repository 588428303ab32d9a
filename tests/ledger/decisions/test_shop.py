import pytest

from ledger.games import game_ids


def start(gm, game="blank"):
    gm(f"init Port --game {game}")
    gm.play("""
        character add Mara --player Sam
        stat define purse --coins gp=1,sp=0.1
        set Mara purse=10
        shop add "Healing potion" --price purse=25sp --stock 3 --note "Heals 2d4"
    """)


def stock(gm):
    return {it["name"]: it["stock"] for it in gm.json("shop")}


@pytest.mark.parametrize("game", game_ids())
def test_buying_moves_the_price_the_stock_and_the_thing(gm, game):
    start(gm, game)
    assert "Healing potion ×2 for 5 gp" in gm("buy Mara heal --count 2").text
    assert (gm.stat("Mara", "purse"), stock(gm)) == (5, {"Healing potion": 1})
    assert "Heals 2d4" in gm("sheet Mara").text
    gm("sell Mara heal --price purse=12sp")
    assert gm.stat("Mara", "purse") == 6.2
    gm("verify")


def test_what_is_too_dear_or_out_of_stock_is_refused(gm):
    start(gm)
    assert "has 3 of Healing potion, not 4" in gm.fails("buy Mara heal --count 4", 1)
    assert "Party has 0 gp" in gm.fails("buy Mara heal --paid-by party", 1)
    gm("buy Mara heal --count 3")
    assert "out of stock" in gm.fails("buy Mara heal", 1)
    gm("buy Mara heal --override 'one in the back'")
    assert (gm.stat("Mara", "purse"), stock(gm)) == (0, {"Healing potion": 0})


def test_why_explains_the_stock(gm):
    start(gm)
    gm.play("buy Mara heal\nshop restock heal 5\nshop edit heal --stock 4")
    assert [it["change"] for it in gm.json("why --stock heal")["rows"]] == [3, -1, 5, -3]


def test_a_new_price_holds_from_then_on_and_an_amended_one_from_the_start(gm):
    start(gm)
    gm.play("buy Mara heal\nshop edit heal --price purse=1\nbuy Mara heal")
    assert gm.stat("Mara", "purse") == 6.5
    gm("amend 5 price=purse=2 --yes")
    assert gm.stat("Mara", "purse") == 7
    gm.fails("void 5 --yes", 1)
    gm("shop remove heal")
    assert stock(gm) == {}
    gm("undo")
    assert gm.json("shop")[0]["price"] == {"purse": 1}


def test_a_price_buys_from_outside_the_shop(gm):
    start(gm)
    assert "--price" in gm.fails("buy Mara Mule", 2)
    gm("buy Mara Mule --price purse=8")
    assert (gm.stat("Mara", "purse"), stock(gm)) == (2, {"Healing potion": 3})


def test_a_secret_ware_shows_nowhere(gm):
    start(gm)
    gm.play("shop add Viperbane --price purse=1 --stock 2 --secret\nbuy Mara Viper")
    for read in ("shop", "log", "replay", "sheet", "why Mara purse"):
        assert "Viperbane" not in gm(f"{read} --public").text + gm(f"{read} --as Sam --json").text
    assert "Viperbane" not in gm.fails("why --stock Viperban --public", 2)
    gm("reveal 6")
    assert "Viperbane" in gm("shop --public").text


def test_the_name_of_a_removed_ware_does_not_buy_a_longer_one(gm):
    start(gm)
    gm.play("shop add Healing --price purse=1\nshop remove Healing")
    assert "no longer in the shop" in gm.fails("buy Mara Healing", 1)
    gm.play("shop add Healing --price purse=2\nbuy Mara Healing")
    assert gm.holdings("Mara") == {"Healing": 1}


def test_a_schedule_that_restocks_a_secret_ware_is_secret(gm):
    start(gm)
    gm("shop add Viperbane --price purse=1 --stock 0 --secret")
    gm('schedule add Delivery --every 7 --do "shop restock Viper 2"')
    gm("advance --days 14")
    assert stock(gm)["Viperbane"] == 4
    assert "Viperbane" not in gm("schedule --public").text + gm("replay --public").text
