"""A request keeps its terms, lists its claims, and tells nobody of a secret."""

from contextlib import ExitStack

import pytest

from commands.service import Actor, Service, as_json
from ledger import BadInput, Refused, limits
from ledger.errors import Forbidden
from tests.ledger.store.homes import on_sqlite

TOWN = """
    init Town --game 5e
    character add Bree gold=600 --player Sam
    character add Col gold=5 --player Jo
    give Bree Rope
    shop add Potion --price gold=50
    open --days 10
"""
POTION = {"who": "Bree", "thing": "Potion"}


@pytest.fixture
def act(gm, vacant):
    gm(["run", "-", "-c", vacant.location], stdin=TOWN)
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(
            Service.open(vacant.location, Actor(name, gm=name == "GM"))
        )


def test_a_purchase_whose_price_has_risen_waits_for_the_player(gm, act):
    sam = act("Sam")
    sam.request("buy", POTION)
    gm("shop edit Potion --price gold=500")
    rise = "It now costs 500 gp, and was asked for at 50 gp."
    assert rise in gm("requests").text
    for line in ("approve 1", "approve --all", "approve 1 --override anyway", "approve 1 count=1"):
        assert rise in gm.fails(line, 1)
    with pytest.raises(BadInput):
        act("Jo").agree(1)
    assert "agree" in sam.request_of(1).can
    agreed = sam.agree(1, terms=rise)
    assert (agreed.new_terms, agreed.summary) == (None, "Bree buys Potion for 500 gp")
    gm("approve 1")
    assert gm.stat("Bree", "gold") == 100
    gm("verify")


@on_sqlite
def test_nobody_agrees_to_a_price_that_they_were_not_shown(gm, act):
    sam = act("Sam")
    sam.request("buy", POTION)
    gm("shop edit Potion --price gold=60")
    shown = sam.request_of(1).new_terms
    gm("shop edit Potion --price gold=90")
    with pytest.raises(Refused, match="moved again"):
        sam.agree(1, terms=shown)
    assert "It now costs 90 gp" in sam.request_of(1).new_terms


@on_sqlite
@pytest.mark.parametrize(
    ("price", "line", "left"),
    [(40, "approve 1", 560), (500, "approve 1 price=gold=50", 550), (50, "approve 1 count=2", 500)],
)
def test_a_lower_price_and_the_gms_own_change_go_through(gm, act, price, line, left):
    act("Sam").request("buy", POTION)
    gm.attempt(f"shop edit Potion --price gold={price}")
    gm(line)
    assert gm.stat("Bree", "gold") == left


@on_sqlite
def test_an_action_keeps_its_terms_as_a_purchase_does(gm, act):
    act("Sam").request("do train", {"who": "Bree", "subject": "Elvish"})
    gm("grant Bree --days 20")
    assert "30 days and 30 gp, and was asked for at 10 days and 10 gp" in gm.fails("approve 1", 1)
    gm("agree 1 --by Sam")
    gm("approve 1")
    assert gm.stat("Bree", "gold") == 570


@on_sqlite
def test_a_claim_waits_though_everything_is_self_serve(gm, act):
    gm("rules set self-serve=all")
    sam, sale = act("Sam"), {"who": "Bree", "thing": "Rope", "price": "gold=900"}
    assert (sam.check("buy", POTION).asks, sam.check("sell", sale).claims) == (False, ["price"])
    assert as_json(sam.submit("sell", sale))["claims"] == ["price"]
    assert "On the player's word: price." in gm("requests").text
    assert sam.submit("buy", POTION).written
    assert gm.stat("Bree", "gold") == 550


@on_sqlite
def test_an_offer_of_what_cannot_change_hands_waits_once_accepted(gm, act):
    gm.play("rules set self-serve=all\nadjust Bree xp=300")
    act("Sam").submit("trade", {"who": "Bree", "with_": "Col", "give": "xp=300", "get": "gold=1"})
    assert act("Jo").accept(1).status == "waiting"
    assert gm.stat("Bree", "xp") == 300


@on_sqlite
def test_an_offer_waits_if_its_character_has_changed_player(gm, act):
    gm("rules set self-serve=all")
    act("Sam").submit("trade", {"who": "Bree", "with_": "Col", "give": "Rope", "get": "gold=1"})
    gm("character player Bree Kit")
    assert act("Jo").accept(1).status == "waiting"
    assert gm.holdings("Bree") == {"Rope": 1}


@on_sqlite
@pytest.mark.parametrize(
    ("secret", "asked"),
    [
        ("shop add Hemlock --price gold=1 --secret", "buy Col Hemlock"),
        ("give Col Hemlock --secret", "sell Col Hemlock --price gold=1"),
    ],
)
def test_a_gms_request_in_a_players_name_keeps_its_secret(gm, act, secret, asked):
    hidden = gm.json(secret)["entry"]
    gm(f"request {asked} --by Jo")
    jo = act("Jo")
    assert jo.requests(all=True) == []
    gm(f"reveal {hidden} --yes")
    assert "Hemlock" in jo.request_of(1).summary


@on_sqlite
@pytest.mark.parametrize("spell", [dict, ",".join, list])
def test_a_list_past_the_limit_is_refused(act, spell):
    keys = [f"stat{number}" for number in range(limits.REQUEST_ITEMS + 1)]
    price = dict.fromkeys(keys, 1) if spell is dict else spell(f"{key}=1" for key in keys)
    with pytest.raises(BadInput, match="more than 100, which is the limit"):
        act("Sam").submit("sell", {"who": "Bree", "thing": "Rope", "price": price})


def test_a_removed_members_requests_are_withdrawn(gm, act):
    gm("invite Sam")
    act("Sam").request("buy", POTION)
    act("Jo").query(2, "Why?")
    with pytest.raises(Forbidden):
        act("Jo").withdraw_all_of("Sam")
    gm("members remove Sam")
    assert [it["standing"] for it in gm.json("requests --all")] == [
        "withdrawn by GM",
        "waiting for the GM",
    ]


@on_sqlite
def test_closing_a_period_names_the_actions_that_wait(gm, act):
    act("Sam").request("do brew", {"who": "Bree"})
    for line in ("close --dry-run", "close"):
        assert "Request 1 is still waiting" in gm(line).text
