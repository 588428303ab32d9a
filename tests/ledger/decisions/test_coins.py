"""A coin's name where a stat goes is that coin of the purse. In 5e, 1 gp is 10 sp."""

import pytest

from ledger import Ledger


@pytest.fixture
def inn(gm):
    gm.play("init Inn --game 5e\ncharacter add Ada gp=10 sp=5\ncharacter add Bo gold=20")
    yield gm
    gm("verify")


def purse(gm, who="Ada"):
    stats = gm.sheet(who)["stats"]
    assert not {"gp", "sp", "pp", "cp"} & stats.keys()
    return stats["gold"]


@pytest.mark.parametrize(
    ("script", "gold"),
    [
        ("adjust Ada gp=-1 sp=+10", 10.5),
        ("adjust Ada pp=+1 gold=1 cp=-50", 21),
        ("set Ada gp=3 cp=20", 3.2),
        ("transfer Ada Bo sp=5", 10),
        ("split Ada Bo gp=4", 6.5),
        ("trade Ada Bo --give gp=1,sp=5 --get pp=1", 19),
        ("buy Ada Rope --price gp=1 --price sp=2", 9.3),
        ("shop add Rope --price sp=5\nbuy Ada Rope", 10),
        ("give Ada Rope\nsell Ada Rope --price cp=50", 11),
        ('schedule add Rent --every 1 --do "adjust Ada sp=-5"\nadvance --days 2', 9.5),
        ("character retire Bo --heir Ada --leaves gp", 30.5),
    ],
)
def test_a_coin_is_of_the_purse(inn, script, gold):
    inn.play(script)
    assert purse(inn) == gold


def test_why_takes_a_coin(inn):
    assert inn("why Ada sp").text == inn("why Ada gold").text


def test_a_coin_of_two_purses_asks_which(inn):
    inn("stat define bank --coins gp=1")
    assert "Say which" in inn.fails("adjust Ada gp=1", 2)


def test_a_defined_stat_keeps_its_name(inn):
    assert "no longer stands for that coin" in inn("stat define pp --label Perception").text
    inn("set Ada pp=13")
    assert (inn.stat("Ada", "pp"), inn.stat("Ada", "gold")) == (13, 10.5)


def with_a_stray_stat():
    """As entry 4, in the way that an earlier release stored `adjust Ada gp=+7`."""
    with Ledger.open("inn.campaign") as ledger:
        ledger.carry_out(ledger.rules.as_stored("adjust", {"who": ["c2"], "stats": {"gp": 7}}))


def test_a_stray_stat_can_be_moved_into_the_purse(inn):
    with_a_stray_stat()
    assert "moves that stat into the purse" in inn.fails("adjust all gp=1", 2)
    inn("adjust Ada gp=-7 gold=+7gp")
    inn("adjust Ada gp=+1")
    assert (inn.stat("Ada", "gp"), inn.stat("Ada", "gold")) == (0, 18.5)
