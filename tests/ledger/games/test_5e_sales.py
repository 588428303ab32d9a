import pytest


@pytest.mark.parametrize(
    ("kind", "line", "gold"),
    [
        ("item", "do sell-loot Col Thing --count 2", 15),
        ("item", "sell Col Thing --count 2", 15),
        ("gem", "do sell-loot Col Thing --count 2", 30),
        ("item", "do sell-loot Col Thing 10 --count 2", 10),
        ("item", "do sell-loot Col Thing 0 --count 2", 0),
    ],
)
def test_things_sell_for_half_their_worth_and_gems_for_all(gm, kind, line, gold):
    gm.play("init Vale --game 5e\ncharacter add Col")
    gm(f"give Col Thing --count 3 --kind {kind} --value gold=15")
    gm(line)
    assert (gm.stat("Col", "gold"), gm.holdings("Col")) == (gold, {"Thing": 1})


def test_what_has_no_worth_needs_a_price(gm):
    gm.play("init Vale --game 5e\ncharacter add Col\ngive Col Thing")
    assert "price is needed" in gm.fails("do sell-loot Col Thing", 1)
    assert "only 1" in gm.fails("do sell-loot Col Thing 5 --count 2", 1)
