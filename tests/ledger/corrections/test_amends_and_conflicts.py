"""An amend changes only the pairs that it names, and a void finds all that hangs on its entry."""

import pytest

from commands.service import Actor, Service
from ledger.corrections.amendment import Whole


@pytest.fixture
def gm(gm):
    gm.play("init Crew --game r10\ncharacter add Mara gold=10 silver=8 wounds=2")
    return gm


def amend(entry, fields):
    with Service.open("crew.campaign", Actor("GM")) as service:
        assert service.amend(entry, fields).written


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ({"gold": 20}, (20, 8, 2)),
        ("gold=20", (20, 8, 2)),
        (["gold=20", "wounds=1"], (20, 8, 1)),
        ({"wounds": None}, (10, 8, 0)),
        ({"gold": 20, "wounds": ""}, (20, 8, 0)),
        (Whole({"gold": 20, "silver": 8}), (20, 8, 0)),
    ],
)
def test_stats_that_an_amend_does_not_name_stay(gm, stats, expected):
    amend(2, {"stats": stats})
    assert tuple(gm.stat("Mara", it) for it in ("gold", "silver", "wounds")) == expected


def test_so_do_the_parts_of_a_price(gm):
    gm("buy Mara Rope --price gold=1 --price silver=2")
    amend(3, {"price": {"gold": 3}})
    assert (gm.stat("Mara", "gold"), gm.stat("Mara", "silver")) == (7, 6)


@pytest.mark.parametrize("line", ["shop restock Rope 2", "buy Mara Rope"])
def test_voiding_a_ware_conflicts_with_its_schedule(gm, line):
    gm("shop add Rope --price gold=1 --stock 1")
    gm(f'schedule add Weekly --every 7 --do "{line}"')
    assert [it["entry"] for it in gm.attempt("void 3 --yes --json").json["conflicts"]] == [4]
