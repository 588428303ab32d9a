"""What a player may hand over on their own word, and what is a claim."""

import pytest

from ledger import Ledger
from ledger.engine.decision import read_decision
from ledger.engine.resolve import Resolver

BOOKS = """
character add Ada gold=50 xp=9 stress=3 shells=4 marks=2 max-marks=5
character add Bo gold=50 xp=9
stat define marks --coins mk=1
give Ada Rope --count 3
give Ada Smithing --kind proficiency
give Bo Ilse --kind contact
shop add Lamp --price gold=2
"""


@pytest.fixture
def claims(gm):
    gm("init Quay --game blank")
    gm.play(BOOKS)

    def of(command, **fields):
        with Ledger.open("quay.campaign") as ledger:
            resolver = Resolver(ledger.campaign, ledger.rules)
            decision = read_decision(resolver, ledger.rules.decision(command), fields)
            return decision.claims(ledger.campaign, ledger.rules)

    return of


@pytest.mark.parametrize(
    ("thing", "claimed"),
    [
        ("gold=5", False),
        ("marks=1", False),
        ("Rope", False),
        ("xp=5", True),
        ("stress=1", True),
        ("max-marks=1", True),
        ("Smithing", True),
    ],
)
def test_only_money_and_goods_change_hands(claims, thing, claimed):
    def only(field):
        return {field} if claimed else set()

    assert claims("transfer", from_="Ada", to="Bo", thing=thing) == only("thing")
    assert claims("trade", who="Ada", with_="Bo", give=[thing], get=["gold=1"]) == only("give")
    assert claims("trade", who="Bo", with_="Ada", give=["gold=1"], get=[thing]) == only("get")
    if "=" in thing:
        assert claims("split", from_="Ada", to="all", amount=thing) == only("amount")
    else:
        assert claims("take", who="Ada", thing=thing) == only("thing")


def test_counts_are_choices_and_prices_are_claims(claims):
    assert not claims("buy", who="Ada", thing="Lamp", count=3)
    assert not claims("transfer", from_="Ada", to="Bo", thing="Rope", count=2)
    assert not claims("take", who="Ada", thing="Rope", count=2)
    assert not claims("do other", who="Ada", text="sleeps", actions=2)
    assert claims("buy", who="Ada", thing="Lamp", price="gold=0") == {"price"}
    assert claims("sell", who="Ada", thing="Rope", price="gold=1", count=2) == {"price"}


def test_the_shop_and_stat_define_say_what_changes_hands(gm, claims):
    def is_claim(thing):
        return bool(claims("transfer", from_="Ada", to="Bo", thing=thing))

    assert is_claim("shells=1")
    gm("shop add Net --price shells=1")
    assert not is_claim("shells=1")
    gm("stat define shells --changes-hands no")
    gm("stat define xp --changes-hands yes --rating no")
    assert is_claim("shells=1")
    assert not is_claim("xp=1")
    assert "changes-hands yes · rating no" in gm("rules").text
    gm("stat define xp --reset changes-hands")
    assert is_claim("xp=1")
    gm("verify")
