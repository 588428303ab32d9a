import pytest

from ledger.rulebook import setup

SHEETS = """
    init Vale --game 5e
    character add Bree gold=1000 con=14
    character add Col gold=100
    character add Dun gold=100
"""


@pytest.fixture
def party(gm):
    """The next entry is 5."""
    gm.play(SHEETS)
    return gm


@pytest.fixture
def town(party):
    """The next entry is 6."""
    party("open --days 300")
    return party


def spent(gm, who="Bree"):
    """Gold and days, in `town`."""
    sheet = gm.sheet(who)
    start = 1000 if who == "Bree" else 100
    return round(start - sheet["stats"]["gold"], 2), 300 - sheet["days_left"]


def clock(gm, name):
    found = gm.project(name)
    return found["progress"], found["target"]


def chance(gm, line, band="success"):
    return {it["band"]: it["fraction"] for it in gm.json(f"odds {line}")["bands"]}[band]


def test_the_five_coins(party):
    party.play("\n".join(f"adjust Col gold=+1{it}" for it in ("pp", "gp", "ep", "sp", "cp")))
    assert party.stat("Col", "gold") == 111.61


class TestLifestyle:
    @pytest.mark.parametrize(
        ("level", "month"),
        [
            ("wretched", 0),
            ("squalid", 3),
            ("poor", 6),
            ("modest", 30),
            ("comfortable", 60),
            ("wealthy", 120),
            ("aristocratic", 300),
        ],
    )
    def test_thirty_days(self, party, level, month):
        party.play(f"do lifestyle Bree {level}\nadvance --days 30")
        assert (party.stat("Bree", "gold"), party.stat("Col", "gold")) == (1000 - month, 100)

    def test_a_change_holds_from_that_day_on(self, party):
        party.play("do lifestyle Col wealthy\nadvance --days 2")
        party.play("do lifestyle Col modest\nadvance --days 3")
        assert (party.stat("Col", "gold"), party.conditions("Col")) == (89, ["modest"])

    @pytest.mark.parametrize(
        ("days", "gold", "level"),
        [
            (1, 3.3, "wealthy"),
            (2, 1.3, "comfortable"),
            (3, 0.3, "modest"),
            (4, 0.1, "poor"),
            (5, 0, "squalid"),
            (9, 0, "wretched"),
        ],
    )
    def test_whoever_cannot_pay_drops_to_what_they_can(self, party, days, gold, level):
        party.play(f"set Col gold=7.3\ndo lifestyle Col wealthy\nadvance --days {days}")
        assert (party.stat("Col", "gold"), party.conditions("Col")) == (gold, [level])
        assert len(party.open_threads()) == min(days, 6) - 1

    @pytest.mark.parametrize(
        ("kind", "daily"),
        [("plain", 3), ("member", 2), ("performer", 0), ("wild", 3.8), ("survivalist", 2)],
    )
    def test_a_profession_pays_its_part_of_a_wealthy_life(self, party, kind, daily):
        party.play(
            f"do lifestyle Col wealthy\nopen\ndo profession Col --days 5 --kind {kind}\nclose"
        )
        assert party.stat("Col", "gold") == 100 - 5 * daily - 2 * 4

    def test_work_keeps_the_penniless_and_leaves_nothing_over(self, party):
        party.play("""
            set Col gold=0
            do lifestyle Col modest
            do lifestyle Dun poor
            open
            do profession Col
            do profession Dun --kind performer
            close
        """)
        assert (party.conditions("Col"), party.stat("Dun", "gold")) == (["modest"], 100)

    @pytest.mark.parametrize(
        ("edition", "level", "gold"),
        [(2014, "modest", 0), (2014, "comfortable", 5), (2014, "wealthy", 15), (2024, "modest", 5)],
    )
    def test_crafting_pays_for_a_modest_life_in_2014(self, town, edition, level, gold):
        town.play(f"""
            rules set edition={edition}
            do lifestyle Bree {level}
            do lifestyle Col {level}
            do craft Bree Plate --price 1500 --days 5 --helpers Col
        """)
        assert (spent(town), spent(town, "Col")) == ((750 + gold, 5), (gold, 5))


class TestCrafting:
    @pytest.mark.parametrize(
        ("edition", "options", "gold", "days"),
        [
            (2014, "--price 1500", 750, 300),
            (2014, "--price 1500 --helpers Col,Dun", 750, 100),
            (2014, "--price 1500 --helpers all", 750, 100),
            (2014, "--price 11", 5.5, 3),
            (2014, "--price 5sp --days 9", 0.25, 1),
            (2024, "--price 50", 25, 5),
            (2024, "--price 1500", 750, 150),
            (2024, "--price 50 --helpers Col", 25, 3),
            (2024, "--price 11", 5, 2),
            (2024, "--price 1", 0.5, 1),
        ],
    )
    def test_time_and_materials(self, town, edition, options, gold, days):
        town.play(f"rules set edition={edition}\ndo craft Bree Thing {options}")
        assert (spent(town), town.holdings("Bree")) == ((gold, days), {"Thing": 1})
        assert (spent(town, "Col"), town.holdings("Col")) == ((0, days * ("help" in options)), {})

    def test_2024_has_one_helper_unless_the_gm_allows_more(self, town):
        line = "do craft Bree Plate --price 1500 --helpers Col,Dun"
        town("rules set edition=2024")
        assert "Only 1 may help" in town.fails(line, 1)
        town.play(f"rules set most-helpers=2\n{line}")
        assert spent(town) == (750, 50)

    def test_a_named_tool_is_asked_of_everyone(self, town):
        line = "do craft Bree Axe --price 10 --tool Smith"
        town.fails(line, 1)
        town.play(f"give Bree Smith --kind proficiency\n{line}")
        town.fails(f"{line} --helpers Col", 1)
        town.play(f"give Col Smith --kind proficiency\n{line} --helpers Col")
        assert town.holdings("Bree")["Axe"] == 2

    def test_it_needs_a_price_and_the_gold_to_begin(self, town):
        assert "price is needed" in town.fails("do craft Col Plate", 1)
        assert "750 gp" in town.fails("do craft Col Plate --price 1500", 1)

    def test_two_people_can_each_make_their_own(self, town):
        town.play("do craft Col Bow --price 50 --days 2\ndo craft Dun Bow --price 50 --days 3")
        assert (clock(town, "Bow (Col)"), clock(town, "Bow (Dun)")) == ((2, 10), (3, 10))


class TestWorkThatSpansPeriods:
    @pytest.fixture
    def begun(self, party):
        """Entry 6 has spent 7 of the 10 days."""
        party.play("open\ndo craft Bree Bow --price 50\nclose\nopen")
        return party

    @staticmethod
    def state(gm, who="Bree"):
        return gm.stat(who, "gold"), gm.sheet(who)["days_left"], gm.holdings(who)

    @pytest.mark.parametrize("price", ["", "--price 50"])
    def test_materials_are_paid_once(self, begun, price):
        assert self.state(begun) == (975, 7, {})
        begun(f"do craft Bree Bow {price}")
        assert self.state(begun) == (975, 4, {"Bow": 1})

    @pytest.mark.parametrize(
        "lines",
        ["character rename Bree Briar", "project edit Bow --name Yew\ncharacter rename Bree Briar"],
    )
    def test_a_rename_does_not_lose_it(self, begun, lines):
        begun.play(f"{lines}\ndo craft Briar Bow --price 50")
        assert self.state(begun, "Briar") == (975, 4, {"Bow": 1})

    def test_whoever_takes_over_a_name_does_not_take_over_the_work(self, begun):
        begun.play("character rename Bree Briar\ncharacter rename Col Bree")
        assert "is taken" in begun.fails("do craft Bree Bow --price 50", 2)
        begun("project edit Bow --name Yew")
        begun.play("do craft Bree Bow --price 50 --days 1\ndo craft Briar Bow")
        assert (self.state(begun), self.state(begun, "Briar")) == (
            (75, 6, {}),
            (975, 4, {"Bow": 1}),
        )

    def test_the_item_may_be_named_after_its_maker(self, party):
        party.play("""
            open
            do craft Col Collar --price 10 --days 1
            character rename Col Nick
            do craft Nick Collar
        """)
        assert party.holdings("Nick") == {"Collar": 1}

    def test_corrections_to_its_start_reach_its_end(self, begun):
        begun.play("do craft Bree Bow --price 50\namend 6 price=100 --yes")
        assert (self.state(begun), clock(begun, "Bow (Bree)")) == ((950, 0, {}), (14, 20))
        begun("void 6 --yes")
        assert (self.state(begun), clock(begun, "Bow (Bree)")) == ((975, 0, {}), (7, 10))
        begun("verify")

    def test_its_start_cannot_go_if_that_alone_has_the_price(self, begun):
        begun("do craft Bree Bow")
        assert "price is needed" in begun.fails("void 6 --yes", 1)


class TestChecks:
    @pytest.mark.parametrize(
        ("options", "passes"),
        [
            ("--dice 14", False),
            ("--dice 15", True),
            ("--bonus con-mod --dice 12", False),
            ("--bonus con-mod --advantage --dice 3,13", True),
            ("--bonus 2 --disadvantage --dice 3,13", False),
            ("--advantage --disadvantage --dice 15", True),
        ],
    )
    def test_recuperating_is_three_days_and_a_dc_15_save(self, town, options, passes):
        assert ("has a choice" in town(f"do recuperate Bree {options}").text) == passes
        assert spent(town) == (0, 3)

    def test_a_save_ends_an_effect_or_gives_a_day_of_advantage(self, town):
        town.play("""
            condition add Bree Rot
            do recuperate Bree --from Rot --total 15 --choose advantage
        """)
        assert sorted(town.conditions("Bree")) == ["Advantage against Rot", "Rot"]
        town("do profession Bree --days 1")
        assert town.conditions("Bree") == ["Rot"]
        town("do recuperate Bree --from Rot --total 15 --choose end-effect")
        assert town.conditions("Bree") == []

    def test_a_score_in_place_of_its_modifier_is_pointed_out(self, town):
        assert "con-mod" in town("do recuperate Bree --bonus con --dice 1").text

    @pytest.mark.parametrize(
        ("options", "fraction"), [("", "2/5"), ("--advantage", "16/25"), ("--disadvantage", "4/25")]
    )
    def test_odds(self, town, options, fraction):
        assert chance(town, f"recuperate Bree --bonus 2 {options}") == fraction

    @pytest.mark.parametrize(
        ("check", "found"), [("", 1), ("--dc 12 --dice 12", 1), ("--dc 12 --dice 11", 0)]
    )
    def test_research_is_1_gp_a_day_on_top_of_the_lifestyle(self, town, check, found):
        town.play(f"do lifestyle Bree comfortable\ndo research Bree Bells --days 4 {check}")
        assert (spent(town), len(town.holdings("Bree"))) == ((12, 4), found)


class TestTraining:
    def test_it_is_250_days_at_1_gp(self, town):
        town("do train Bree Elvish --days 249")
        assert (spent(town), town.holdings("Bree")) == ((249, 249), {})
        town("do train Bree Elvish --days 10")
        assert (spent(town), town.holdings("Bree")) == ((250, 250), {"Elvish": 1})
        assert "already" in town.fails("do train Bree Elvish", 1)

    def test_its_length_is_a_house_rule(self, town):
        town.play("rules set training-days=40\ndo train Bree Elvish")
        assert (spent(town), town.holdings("Bree")) == ((40, 40), {"Elvish": 1})


class TestMagic:
    def test_a_potion_is_a_day_and_25_gp(self, town):
        town.fails("do brew Bree --tool Herbalism", 1)
        town("do brew Bree")
        assert (spent(town), town.holdings("Bree")) == ((25, 1), {"Potion of Healing": 1})

    @pytest.mark.parametrize(
        ("line", "gold", "days"),
        [
            ("scribe --level 0", 15, 1),
            ("scribe --level 1", 25, 1),
            ("scribe --level 2", 100, 3),
            ("scribe --level 3", 150, 5),
            ("scribe --level 4", 1000, 10),
            ("scribe --level 5", 1500, 25),
            ("scribe --level 6", 10000, 40),
            ("scribe --level 7", 12500, 50),
            ("scribe --level 8", 15000, 60),
            ("scribe --level 9", 50000, 120),
            ("enchant --rarity common", 50, 5),
            ("enchant --rarity uncommon", 200, 10),
            ("enchant --rarity rare", 2000, 50),
            ("enchant --rarity very-rare", 20000, 125),
            ("enchant --rarity legendary", 100000, 250),
            ("enchant --rarity uncommon --consumable", 100, 5),
            ("enchant --rarity common --consumable", 25, 3),
            ("enchant --rarity rare --price 1500", 3500, 50),
            ("enchant --rarity rare --helpers Col", 2000, 25),
        ],
    )
    def test_the_tables(self, town, line, gold, days):
        town.play(f"adjust Bree gold=+100000\ndo {line} Bree Thing")
        assert (spent(town), len(town.holdings("Bree"))) == ((gold - 100000, days), 1)

    def test_a_category_names_its_tools(self, town):
        assert "jeweler" in town("do enchant Bree Band --rarity common --category ring").text

    def test_materials_are_on_sale_3_times_in_4_in_a_city_and_1_elsewhere(self, town):
        assert chance(town, "find-materials Bree --city", "found") == "3/4"
        assert chance(town, "find-materials Bree", "found") == "1/4"

    def test_after_a_miss_it_is_7_days_to_the_next_try(self, party):
        party.play("do find-materials Bree --dice 75\nadvance --days 6")
        party.fails("do find-materials Bree", 1)
        party.play("advance --days 1\ndo find-materials Bree --dice 76")
        assert party.conditions("Bree") == []


@pytest.mark.parametrize(
    ("service", "ten"),
    [
        ("coach", 0.3),
        ("cab", 0.1),
        ("skilled", 20),
        ("untrained", 2),
        ("messenger", 0.2),
        ("toll", 0.1),
        ("ship", 1),
    ],
)
def test_services(town, service, ten):
    town(f"do hire Bree {service} --count 10")
    assert spent(town) == (ten, 0)


@pytest.mark.parametrize(("option", "gold"), [("", 107.5), ("--full", 115)])
def test_equipment_sells_for_half_and_valuables_for_all(party, option, gold):
    party.play(f"give Col Thing\ndo sell-loot Col Thing 15 {option}")
    assert (party.stat("Col", "gold"), party.holdings("Col")) == (gold, {})


class TestDayBank:
    @pytest.fixture
    def banked(self, party):
        party.play("rules set bank=30\ndo lifestyle Col modest\nadvance --days 10")
        return party

    def test_banked_days_are_paid_for_once_as_they_pass(self, banked):
        banked("do research Col Bells --days 4")
        assert (banked.stat("Col", "gold"), banked.sheet("Col")["days_left"]) == (86, 6)

    def test_banked_work_pays_for_the_days_that_follow(self, banked):
        banked.play("do profession Col --days 4\nadvance --days 5")
        assert (banked.stat("Col", "gold"), banked.conditions("Col")) == (89, ["modest"])

    def test_a_craft_carries_on_as_days_come_in(self, banked):
        banked.play("do craft Bree Mail --price 75\nadvance --days 10\ndo craft Bree Mail")
        assert (banked.holdings("Bree"), banked.sheet("Bree")["days_left"]) == ({"Mail": 1}, 5)


def test_a_campaign_keeps_the_file_that_it_began_with(gm, monkeypatch):
    older = setup.shipped_text("5e").replace("25 * count", "40 * count")
    with monkeypatch.context() as earlier:
        earlier.setattr(setup, "shipped_text", lambda _: older)
        gm.play(SHEETS)
    gm.play("open\ndo brew Col")
    assert gm.stat("Col", "gold") == 60
