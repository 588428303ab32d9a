"""What things are worth, how they stack and sell, and how loot is shared."""

import pytest

from ledger import Ledger
from ledger.engine.decision import read_decision
from ledger.engine.resolve import Resolver
from ledger.text.plurals import same_thing


@pytest.fixture
def table(gm):
    gm.play(
        """
        init Vale --game blank
        character add Ada gold=100 level=3
        character add Bo gold=100 level=5
        character add Cy gold=0
        """
    )
    return gm


def things(gm, who, options=""):
    return {it["name"]: (it["count"], it["value"]) for it in gm.sheet(who, options)["holdings"]}


def test_a_worth_goes_with_the_thing(table):
    table("give Ada Ruby --count 3 --value gold=50")
    table("transfer Ada Bo Ruby")
    table("trade Ada Cy --give Ruby --get gold=1 --override 'on credit'")
    table("character retire Ada --heir party")
    for who in ("Bo", "Cy", "party"):
        assert things(table, who) == {"Ruby": (1, {"gold": 50})}
    table("verify")


def test_things_of_different_worth_stay_apart_and_add_up(table):
    table("give Ada Ruby --count 2 --value gold=50")
    table("give Ada Rubies --value gold=10")
    table("give Ada Ruby")
    assert things(table, "Ada") == {"Ruby": (3, {"gold": 50}), "Ruby (no. 2)": (1, {"gold": 10})}
    assert table.sheet("Ada")["worth"] == {"gold": 160}


def test_one_valued_thing_lends_no_worth_to_its_namesakes(table):
    table("give Ada Gem --count 100")
    table("give Bo Gem --value gold=500")
    table("transfer Bo Ada Gem")
    assert table.sheet("Ada")["worth"] == {"gold": 500}


def test_a_worth_is_changed_for_some_or_all(table):
    table("give Ada Ruby --count 3 --value gold=50")
    table("appraise Ada Ruby --value gold=80 --count 1")
    assert things(table, "Ada") == {"Ruby": (2, {"gold": 50}), "Ruby (no. 2)": (1, {"gold": 80})}
    table("appraise Ada Ruby --value gold=80")
    assert list(things(table, "Ada").values()) == [(3, {"gold": 80})]
    table("appraise Ada Ruby --value gold=0")
    assert things(table, "Ada") == {"Ruby": (3, {})}
    table.fails("appraise Ada Ruby --value gold=1 --secret", 1)


@pytest.mark.parametrize("gain", ["give Ada Ruby", "give Ada Rubies", "buy Ada Ruby --price x=0"])
def test_a_secret_worth_is_not_shown_by_a_public_namesake(table, gain):
    table("give Ada Ruby --value gold=777 --secret")
    table(gain)
    assert list(things(table, "Ada", "--public").values()) == [(1, {})]


def test_a_sale_fetches_the_worth_times_the_share_and_follows_an_amend(table):
    table("give Cy Ruby --count 4 --value gold=50")
    given = table.head()
    table("sell Cy Ruby")
    table("rules set sale-share=0.25")
    table("sell Cy Rubies --count 2")
    table("sell Cy Ruby --full")
    assert table.stat("Cy", "gold") == 50 + 25 + 50
    table(f"amend {given} value=gold=100 --yes")
    assert table.stat("Cy", "gold") == 100 + 50 + 100
    table.fails("rules set sale-share=2", 2)


def test_a_stack_is_worth_no_more_than_a_number_can_be(table):
    table("give Ada Ruby --count 1000000 --value gold=1000000")
    assert "limit" in table.fails("give Ada Ruby", 2)


@pytest.mark.parametrize(
    ("fields", "claimed"),
    [
        ({"thing": "Ruby", "count": 2}, set()),
        ({"thing": "Ruby", "full": True}, {"full"}),
        ({"thing": "Ruby", "price": "gold=9"}, {"price"}),
        ({"thing": "Smithing"}, {"thing"}),
    ],
)
def test_to_sell_goods_for_their_worth_is_no_claim(table, fields, claimed):
    table("give Ada Ruby --count 2 --value gold=5")
    table("give Ada Smithing --kind proficiency --value gold=5")
    with Ledger.open("vale.campaign") as ledger:
        resolver = Resolver(ledger.campaign, ledger.rules)
        sale = read_decision(resolver, ledger.rules.decision("sell"), {"who": "Ada", **fields})
        assert sale.claims(ledger.campaign, ledger.rules) == claimed


def test_a_thing_with_no_worth_needs_a_price(table):
    table("give Cy Rock")
    assert "--price" in table.fails("sell Cy Rock", 2)
    assert things(table, "Cy") == {"Rock": (1, {})}


def test_what_is_bought_is_worth_its_price(table):
    table("give Ada Rope")
    table("shop add Rope --price gold=2")
    table("buy Ada Rope --price gold=1")
    table("buy Ada Mule --price gold=8")
    assert things(table, "Ada") == {"Mule": (1, {"gold": 8}), "Rope": (2, {"gold": 2})}


def test_5e_pays_half_except_for_gems_however_it_is_sold(gm):
    gm.play(
        """
        init Vale --game 5e
        character add Ada
        give Ada Sword --count 4 --value gold=15
        give Ada Ruby --kind gem --count 2 --value gold=50
        sell Ada Sword
        sell Ada Ruby
        """
    )
    assert gm.stat("Ada", "gold") == 57.5
    gm("do sell-loot Ada Swords --count 2")
    gm("do sell-loot Ada Ruby")
    gm("do sell-loot Ada Sword 20")
    assert gm.stat("Ada", "gold") == 57.5 + 15 + 50 + 10


def test_a_ware_can_need_a_level(table):
    table("shop add Wand --price gold=1 --level 5")
    assert "needs level 5, and Ada is level 3" in table.fails("buy Ada Wand", 1)
    table("buy Bo Wand")
    table("buy party Wand --paid-by Bo")
    table("buy Ada Wand --override 'a favour'")
    table("shop edit Wand --level 3")
    table("buy Ada Wand")
    assert table.json("shop --public")[0]["level"] == 3


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Potion", "potions"),
        ("Potion of Healing", "Potions of Healing"),
        ("Healing potion", "Healing potions"),
        ("Torch", "Torches"),
        ("Ruby", "Rubies"),
        ("Knife", "Knives"),
        ("Axe", "Axes"),
        ("Arrow +1", "Arrows +1"),
    ],
)
def test_a_plural_is_the_same_thing(one, many):
    assert same_thing(one, many)
    assert same_thing(many, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Glass", "Glasses"), ("Boot", "Boots"), ("Cap", "Capes"), ("Iron", "Irons"), ("Bas", "Bass")],
)
def test_look_alikes_are_not(one, other):
    assert not same_thing(one, other)


def test_plurals_are_one_stack_but_people_are_not(table):
    table.play(
        """
        give Ada Potion
        give Ada Potions --count 4
        take Ada Potions
        give Bo Potions --count 2
        transfer Ada Bo Potions
        give Cy William --kind contact
        give Cy Williams --kind contact
        """
    )
    assert things(table, "Ada") == {"Potion": (3, {})}
    assert things(table, "Bo") == {"Potions": (3, {})}
    assert set(things(table, "Cy")) == {"William", "Williams"}


def test_new_loot_is_shared_in_one_entry(table):
    before = table.head()
    table("share all gold=100 xp=2")
    assert table.head() == before + 1
    assert [table.stat(it, "gold") for it in ("Ada", "Cy", "party")] == [133, 33, 1]
    assert table.stat("party", "xp") == 2
    table(f"amend {before + 1} gold=80 --yes")
    assert [table.stat(it, "gold") for it in ("Ada", "Cy", "party")] == [126, 26, 2]


def test_coins_are_shared_as_one_sum(gm):
    gm.play("init Vale --game 5e\ncharacter add Ada\ncharacter add Bo\nshare all gp=3 sp=4 cp=1")
    assert [gm.stat(it, "gold") for it in ("Ada", "Bo", "party")] == [1.7, 1.7, 0.01]


@pytest.fixture
def shared(table):
    """The party keeps 10 of its own, and splits the 90 of entry 6 in entry 7."""
    table.play("adjust party gold=+10\nadjust party gold=+90\nsplit party all gold=90")
    assert table.head() == 7
    return table


def test_lowered_loot_offers_to_share_the_new_sum(shared):
    (conflict,) = shared.json("amend 6 gold=60")["conflicts"]
    assert (conflict["entry"], conflict["amend"]) == (7, {"amount": "gold=60"})
    assert "--share 7" in shared("amend 6 gold=60").text
    shared("amend 6 gold=60 --share 7 --yes")
    assert [shared.stat(it, "gold") for it in ("Cy", "party")] == [20, 10]
    shared("undo")
    assert [shared.stat(it, "gold") for it in ("Cy", "party")] == [30, 10]
    shared("verify")


def test_the_offer_is_put_on_a_terminal(shared):
    shared("amend 6 gold=60", stdin="share\ny\n", terminal=True)
    assert [shared.stat(it, "gold") for it in ("Cy", "party")] == [20, 10]


def test_a_sum_too_small_to_split_is_not_offered(shared):
    (conflict,) = shared.json("amend 6 gold=2")["conflicts"]
    assert "amend" not in conflict
    shared.fails("amend 6 gold=2 --share 7 --yes", 2)


def test_homebrew_gives_a_worth_and_sells_for_it(table, tmp_path):
    (tmp_path / "mine.toml").write_text(
        """
        [actions.dig]
        help = "Dig."
        effects = [
            { give = "Opal", count = 3, value = { gold = "level * 10" } },
            { sell = "Opals", count = 2 },
        ]
        """
    )
    table.play("rules add mine.toml\nopen\ndo dig Ada")
    assert things(table, "Ada") == {"Opal": (1, {"gold": 30})}
    assert table.stat("Ada", "gold") == 160
