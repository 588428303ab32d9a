"""A sale's price is for one of the thing."""

import pytest


@pytest.mark.parametrize(("count", "gold", "silver", "left"), [(1, 13, 2, 4), (2, 16, 4, 3)])
def test_each_thing_sold_is_paid_for_in_each_stat(gm, count, gold, silver, left):
    gm.play("init Crew --game r10\ncharacter add Mara gold=10 silver=0\ngive Mara Rope --count 5")
    gm(f"sell Mara Rope --count {count} --price gold=3 --price silver=2")
    assert (gm.stat("Mara", "gold"), gm.stat("Mara", "silver")) == (gold, silver)
    assert gm.holdings("Mara") == {"Rope": left}
