import pytest

from tests.driver import EXAMPLES

SHEETS = """
    init Party --game nkog
    character add Wick wits=1 stealth=2 coin=20
    character add Ansa wealth=2 coin=1 stamina=1 max-stamina=5 max-spells=3
    character add Gorm wounds=2 max-wounds=4
    faction add Watch
"""
TOKEN = {"carouse": "favors", "spy": "secrets", "larceny": "packages", "research": "knowledge"}
TICKS = [("critical", 4), ("great", 3), ("mixed", 2), ("fail", 2)]


@pytest.fixture
def party(gm):
    """The next entry is 7."""
    gm.play(f"{SHEETS}\nopen")
    return gm


def purses(gm, who):
    return gm.stat(who, "temporary-coin"), gm.stat(who, "coin")


def actions(gm, who):
    return gm.sheet(who)["actions_left"]


def clock(gm, name):
    found = gm.project(name)
    return found["progress"], found["target"], found["status"]


def test_opening_gives_two_actions_temporary_coin_and_the_free_recovery(party):
    assert (actions(party, "Ansa"), purses(party, "Ansa")) == (2, (2, 1))
    assert [party.stat("Ansa", it) for it in ("stamina", "spells")] == [5, 3]
    assert (party.stat("Gorm", "wounds"), party.json("projects")) == (2, [])


def test_temporary_coin_goes_first_and_expires_with_unused_actions(party):
    party("do buy-action Ansa")
    assert (actions(party, "Ansa"), purses(party, "Ansa")) == (3, (1, 1))
    assert "costs 3 coin, and Ansa has 2" in party.fails("do buy-action Ansa --count 3", 1)
    party("close")
    assert purses(party, "Ansa") == (0, 1)
    party.fails("do buy-action Ansa", 1)
    party("open")
    assert (actions(party, "Ansa"), purses(party, "Ansa")) == (2, (2, 1))


def test_goals_give_3_or_5_xp_and_can_be_changed(party):
    party.play("""
        do set-goal Wick Revenge
        do goals Wick --once 2 --repeated 1
        do set-goal Wick Peace --replaces Rev
        do set-goal party Gold
    """)
    assert (party.stat("Wick", "xp"), party.holdings("Wick")) == (11, {"Peace": 1})
    assert "--agreed" in party.fails("do set-goal party Glory --replaces Gold", 1)
    party("do set-goal party Glory --replaces Gold --agreed")
    assert "Party goal Glory" in party("sheet Wick").text
    party.fails("do goals Wick", 2)


def test_loot_is_shared_equally_and_the_rest_goes_to_the_party(party):
    party('do loot --worth 11 --complication "It was a fake"')
    assert [party.stat(it, "coin") for it in ("Wick", "Ansa", "Gorm", "party")] == [23, 4, 3, 2]
    assert party.open_threads() == ["It was a fake"]
    party("do loot --worth 4 --among Ansa,Gorm")
    assert [party.stat(it, "coin") for it in ("Wick", "Ansa", "Gorm")] == [23, 6, 5]


def test_only_real_coin_buys_wealth_which_pays_from_the_next_downtime(party):
    party.fails("do invest Ansa --price 2", 1)
    party("do invest Wick --price 6 --wealth 2")
    assert purses(party, "Wick") == (0, 14)
    party("open")
    assert purses(party, "Wick") == (2, 14)


@pytest.mark.parametrize(
    ("dice", "band"),
    [
        ("6,6,1", "critical"),
        ("6,5,5", "great"),
        ("5,5,1", "mixed"),
        ("4,1,1", "mixed"),
        ("3,3,3", "fail"),
    ],
)
def test_the_highest_die_counts(party, dice, band):
    roll = party.json(f"do carouse Wick --skill stealth --dice {dice}")["rolls"][0]
    assert roll["result"] == band


@pytest.mark.parametrize(
    ("options", "dice"),
    [("", 1), ("--attribute wits --skill stealth", 4), ("--skill 2 --coin 2 --bonus 1", 6)],
)
def test_the_pool_is_one_die_plus_attribute_skill_coin_and_bonus(party, options, dice):
    assert len(party.json(f"do research Wick {options}")["rolls"][0]["faces"]) == dice
    assert "The pool is" in party.fails(f"do research Wick {options} --dice 1,1,1", 2)


def test_with_no_dice_the_lower_of_two_counts_and_nothing_is_critical(party):
    line = "do carouse Wick --bonus -1 --dice"
    assert party.json(f"{line} 6,3")["rolls"][0]["result"] == "fail"
    assert party.json(f"{line} 6,6")["rolls"][0]["result"] == "great"


@pytest.mark.parametrize("action", TOKEN)
@pytest.mark.parametrize("band", ["critical", "great", "mixed", "fail"])
def test_each_gathering_action_in_each_band(party, action, band):
    party(f"do {action} Wick --coin 2 --result {band}")
    locked = band == "fail" and action in ("carouse", "research")
    tokens = {"critical": 2, "great": 2, "mixed": 1, "fail": 0 if locked else 1}[band]
    assert party.stat("Wick", TOKEN[action]) == tokens
    tome = (action, band) == ("research", "critical")
    assert party.stat("Wick", "coin") == (19 if band == "critical" and not tome else 18)
    assert party.holdings("Wick") == ({"Rare tome": 1} if tome else {})
    assert (len(party.open_threads()), actions(party, "Wick")) == (locked, 1)
    assert len(party.json("status")["choices"]) == (band == "fail" and not locked)


@pytest.mark.parametrize(("coin", "left"), [(0, (2, 1)), (2, (1, 1)), (3, (0, 1))])
def test_a_critical_gives_a_coin_back_to_the_purse_that_paid(party, coin, left):
    party(f"do spy Ansa --coin {coin} --result critical")
    assert purses(party, "Ansa") == left


@pytest.mark.parametrize(
    ("action", "use"), [("carouse", "call-in-favor"), ("research", "spout-lore")]
)
def test_a_locked_token_is_freed_by_resolving_its_thread(party, action, use):
    party(f"do {action} Wick --result fail --complication Trouble")
    assert "(thread 7)" in party("sheet Wick").text
    party.fails(f"do {use} Wick x", 1)
    party.play("close\nthread resolve Trouble")
    assert party.stat("Wick", TOKEN[action]) == 1
    assert "Locked" not in party("sheet Wick").text


def test_a_caught_spy_loses_a_relationship_named_then_or_later(party):
    party("do spy Wick --result fail --faction Watch")
    party("do spy Wick --result mixed --faction Watch")
    party.play("do spy Ansa --result fail\nfaction add Reeve\nchoose Ansa Reeve")
    assert party.sheet("Wick")["standings"] == {"Watch": -1}
    assert party.sheet("Ansa")["standings"] == {"Reeve": -1}


def test_a_caught_thief_pays_or_loses_an_action_now_or_next_time(party):
    party("do larceny Ansa --result fail --choose fine")
    assert (purses(party, "Ansa"), actions(party, "Ansa")) == ((1, 1), 1)
    party.play("do larceny Ansa --result fail\ndo larceny Wick --result fail --choose jail")
    assert "Ansa has a choice waiting" in party("close").text
    party.play("choose Ansa jail\nopen")
    assert (actions(party, "Ansa"), actions(party, "Wick")) == (1, 2)
    party("open")
    assert actions(party, "Ansa") == 2


def test_a_fine_that_cannot_be_paid_never_takes_back_the_roll(party):
    party.faces = [1]
    assert "roll stands" in party("do larceny Gorm --choose fine").text
    assert "Gorm has 0" in party.fails("choose Gorm fine", 1)
    party.play("transfer Wick Gorm coin=1\nchoose Gorm fine")
    assert (party.stat("Gorm", "packages"), party.stat("Gorm", "coin")) == (1, 0)


@pytest.mark.parametrize(
    ("use", "token", "cost", "gains"),
    [
        ("know-a-guy Wick Marl", "favors", 1, {"holdings": "Marl"}),
        ("call-in-favor Wick Marl", "favors", 1, {}),
        ("blackmail Wick Watch", "secrets", 1, {"standings": "'Watch': -1"}),
        ("know-a-secret Wick door", "secrets", 1, {}),
        ("agent-xp Wick 4", "secrets", 1, {"stats": "'xp': 4"}),
        ("open-package Wick Rope", "packages", 1, {"holdings": "Rope"}),
        ("open-package Wick Lens --worth 3", "packages", 3, {"holdings": "Lens"}),
        ("spout-lore Wick wights", "knowledge", 1, {}),
        ("reason-untruth Wick alibi", "knowledge", 1, {}),
    ],
)
def test_every_use_of_a_token_works_between_downtimes(gm, use, token, cost, gains):
    gm.play(f"{SHEETS}\nset Wick {token}={cost - 1}")
    gm.fails(f"do {use}", 1)
    gm.play(f"set Wick {token}={cost}\ndo {use}")
    sheet = gm.sheet("Wick")
    assert sheet["stats"][token] == 0
    assert all(gain in str(sheet[part]) for part, gain in gains.items())


def test_the_sheet_shows_the_slots_that_packages_fill(party):
    party("do larceny Wick --result great")
    assert "Packages fill 2 slots" in party("sheet Wick").text


@pytest.mark.parametrize(("band", "ticks"), TICKS)
def test_the_first_healing_roll_is_free_and_a_fail_blocks_nothing(party, band, ticks):
    party(f"do recover Gorm --result {band}")
    assert (clock(party, "Healing Gorm"), actions(party, "Gorm")) == ((ticks, 6, "open"), 2)


def test_the_healing_clock_lasts_across_downtimes_and_clears_all_wounds(party):
    party.play("do recover Gorm --result mixed\ndo recover Gorm --result fail")
    assert (actions(party, "Gorm"), party.stat("Gorm", "wounds")) == (1, 2)
    party.play("open\ndo recover Gorm --healer Wick --skill stealth --dice 1,2,6")
    assert (actions(party, "Gorm"), party.stat("Gorm", "wounds")) == (2, 0)
    party.play("adjust Gorm wounds=+1\ndo recover Gorm --result great")
    assert (clock(party, "Healing Gorm"), actions(party, "Gorm")) == ((3, 6, "open"), 1)


def test_recovering_without_a_roll_takes_an_action_and_refills(party):
    party.play("set Ansa stamina=0 spells=1\ndo recover Ansa")
    assert [party.stat("Ansa", it) for it in ("stamina", "spells")] == [5, 3]
    assert (actions(party, "Ansa"), party.json("projects")) == (1, [])


def test_the_first_recovery_of_the_wounded_is_free_even_without_a_healer(party):
    party("do recover Gorm --no-healer")
    assert (actions(party, "Gorm"), party.json("projects")) == (2, [])
    party("do recover Gorm --result mixed")
    assert (actions(party, "Gorm"), clock(party, "Healing Gorm")) == (1, (2, 6, "open"))


@pytest.mark.parametrize(("kind", "heading"), [("ability", "Abilities"), ("spell", "Spells")])
def test_an_ability_or_a_spell_is_trained_like_a_feat(party, kind, heading):
    party(f"do start-training Wick Blink --kind {kind} --level 9")
    assert (clock(party, "Blink"), party.stat("Wick", "coin")) == ((0, 12, "open"), 17)
    party.play("project tick Blink +8\ndo train Wick Blink --result critical")
    assert party.sheet("Wick")["layout"][heading] == ["Blink"]


def test_a_refusal_says_what_is_short(party):
    assert "costs 1, and Gorm has 0 Favors." in party.fails("do know-a-guy Gorm Marl", 1)
    assert "costs 2 Packages, and" in party.fails("do open-package Gorm Rope --worth 2", 1)
    assert "Adding 2 dice costs 2 coin" in party.fails("do carouse Gorm --coin 2", 1)


def test_the_partys_sheet_gains_neither_xp_nor_temporary_coin(party):
    assert "`all`" in party.fails("do goals party --once 1", 1)
    assert "Only a character's own wealth" in party("do invest party --price 0").text


@pytest.mark.parametrize(
    ("first", "options", "segments", "fee"),
    [
        ("", "skill", 2, 1),
        ("set Wick trained=1", "skill", 2, 1),
        ("set Wick trained=3", "skill", 6, 2),
        ("", "language", 6, 2),
        ("", "language --related", 4, 1),
        ("", "language --fee 0", 6, 0),
        ("", "feat", 8, 2),
        ("", "feat --level 3", 8, 2),
        ("", "feat --level 10", 16, 4),
        ("", "feat --level 11", 20, 5),
        ("rules set feat-clock=printed", "feat --level 10", 12, 3),
        ("rules set feat-clock=printed", "feat --level 11", 16, 4),
    ],
)
def test_a_training_clocks_size_and_fee(party, first, options, segments, fee):
    party.play(f"{first}\ndo start-training Wick Study --kind {options}")
    assert clock(party, "Study") == (0, segments, "open")
    assert (party.stat("Wick", "coin"), actions(party, "Wick")) == (20 - fee, 2)


@pytest.mark.parametrize(("band", "ticks"), TICKS)
@pytest.mark.parametrize(
    ("start", "work"),
    [("start-training Wick X --kind feat", "train"), ("blueprint Wick X --kind uncommon", "craft")],
)
def test_a_clock_ticks_4_3_2_2_and_a_fail_blocks_it(party, start, work, band, ticks):
    party.play(f"do {start}\ndo {work} Wick X --result {band}")
    assert clock(party, "X") == (ticks, 8, "blocked" if band == "fail" else "open")
    assert actions(party, "Wick") == 1


@pytest.mark.parametrize("way", ["do unblock Wick Elvish", "thread resolve 8"])
def test_a_lost_trainer_is_replaced_or_comes_back(party, way):
    party.play("do start-training Wick Elvish --kind language\ndo train Wick Elv --result fail")
    assert "needs a trainer" in party.fails("do train Wick Elvish --result great", 1)
    party.play(f"{way}\ndo train Wick Elvish --result critical")
    assert (party.holdings("Wick"), party.open_threads()) == ({"Elvish": 1}, [])
    assert party.stat("Wick", "coin") == 18


def test_a_fail_that_fills_the_clock_completes_it(party):
    party.play("do start-training Wick Stealth --kind skill\ndo train Wick Stealth --result fail")
    assert (clock(party, "Stealth"), party.open_threads()) == ((2, 2, "done"), [])
    party.play("project reopen Stealth\nproject tick Stealth -1\nproject tick Stealth +1")
    assert [party.stat("Wick", it) for it in ("stealth", "trained")] == [3, 1]


def test_two_characters_learn_the_same_thing_on_clocks_of_their_own(party):
    party.play("""
        do start-training Wick Elvish --kind language --related
        do start-training Ansa Elvish --kind language --related
        do train Ansa Elvish --result critical
    """)
    assert (party.holdings("Ansa"), clock(party, "Elvish")) == ({"Elvish": 1}, (0, 4, "open"))
    assert "personal to Wick" in party.fails("do train Gorm Elvish --result great", 1)
    assert "do train" in party.fails("do craft Wick Elvish --result great", 2)


def test_a_skill_cannot_be_named_for_a_token_and_a_secret_one_stays_secret(party):
    assert "--skill" in party.fails("do start-training Wick Knowledge --kind skill", 2)
    party("do start-training Wick Poisons --kind skill --secret")
    party("do train Wick Poisons --result great")
    assert party.holdings("Wick") == {"Poisons": 1}
    assert "poisons" not in party("sheet Wick --public").text.lower()


@pytest.mark.parametrize(
    ("options", "segments", "coin"),
    [
        ("masterwork", 8, 2),
        ("uncommon", 8, 3),
        ("rare", 10, 5),
        ("legendary", 12, 10),
        ("custom --segments 5 --cost 7", 5, 7),
    ],
)
def test_the_blueprints(party, options, segments, coin):
    party(f"do blueprint Wick Blade --kind {options}")
    assert clock(party, "Blade") == (0, segments, "open")
    assert (party.stat("Wick", "coin"), actions(party, "Wick")) == (20 - coin, 2)


def test_ruined_materials_cost_a_coin_and_a_full_clock_gives_the_item(party):
    party.play("do blueprint Wick Cup --kind custom --segments 4\ndo craft Wick Cup --result fail")
    party.fails("do craft Wick Cup --result mixed", 1)
    party.play("do unblock Wick Cup\ndo craft Wick Cup --result mixed")
    assert (party.holdings("Wick"), party.stat("Wick", "coin")) == ({"Cup": 1}, 19)
    party.fails("do unblock Wick Cup", 1)


@pytest.mark.parametrize(
    ("gift", "option"),
    [('"Rare material"', ""), ("Ore --kind rare-material", ""), ("Ore", "--material Ore")],
)
def test_a_rare_item_uses_up_one_rare_material(party, gift, option):
    party.play('give Wick "Rare tome"\ndo blueprint Wick Blade --kind rare')
    assert "needs Rare material" in party.fails("do craft Wick Blade --result great", 1)
    party.play(f"give Wick {gift} --count 2\ndo craft Wick Blade --result great {option}")
    party("do craft Wick Blade --result great")
    assert list(party.holdings("Wick").values()) == [1, 1]


def test_a_legendary_item_takes_an_expert_too(party):
    party.play("give Wick Star\ndo blueprint Wick Crown --kind legendary --material Star")
    assert party.holdings("Wick") == {}
    assert "--expert" in party.fails("do craft Wick Crown --result great", 1)
    party.play("do craft Wick Crown --expert Hild --result great\ndo craft Wick Crown --dice 6")
    assert clock(party, "Crown") == (6, 12, "open")


def test_voiding_the_free_healing_roll_makes_the_next_one_free(party):
    party.play("do recover Gorm --result critical\ndo recover Gorm --result mixed")
    assert party.json("void 7 --yes")["restated"] == [8]
    assert (actions(party, "Gorm"), party.stat("Gorm", "wounds")) == (2, 2)
    assert clock(party, "Healing Gorm") == (2, 6, "open")


def test_voiding_an_earlier_action_moves_jail_time_back_into_that_downtime(party):
    party.play("do spy Wick --result great\ndo larceny Wick --result fail --choose jail\nopen")
    assert actions(party, "Wick") == 1
    party("void 7 --yes")
    assert actions(party, "Wick") == 2
    party("verify")


def test_amending_a_result_to_a_fail_locks_a_token_that_was_spent(party):
    party.play("do carouse Wick --result mixed\ndo know-a-guy Wick Marl")
    assert [it["entry"] for it in party.json("amend 7 result=fail")["conflicts"]] == [8]


def test_the_example_campaign(gm):
    gm(["run", EXAMPLES / "nkog.downtime", "-c", "example.campaign"])
    sheets = {it["name"]: it["stats"] for it in gm.json("sheet")}
    assert {name: (it["xp"], it["coin"]) for name, it in sheets.items()} == {
        "Wick": (3, 2 + 4),
        "Ansa": (3, 3 + 4 - 4),
        "Gorm": (8, 4 + 4 - 5 - 1 - 1),
    }
    assert [sheets["Wick"][it] for it in TOKEN.values()] == [1, 0, 1, 0]
    assert (sheets["Gorm"]["wounds"], sheets["Ansa"]["knowledge"]) == (0, 1)
    assert clock(gm, "Wightbane axe") == (9, 10, "open")
    assert gm.holdings("Ansa") == {"Old Goblin": 1}
    assert "restated" in gm("demo --game nkog").text


@pytest.mark.parametrize("in_turn", [False, True])
def test_four_skills_cost_the_same_together_as_in_turn(party, in_turn):
    party("set Wick trained=1")
    sizes = []
    for skill in ("Climbing", "Riding", "Sailing", "Fencing"):
        party(f"do start-training Wick {skill} --kind skill")
        sizes.append(party.project(skill)["target"])
        if in_turn:
            party(f"project tick {skill} {sizes[-1]}")
    assert (sizes, party.stat("Wick", "coin")) == ([2, 4, 6, 8], 20 - (1 + 1 + 2 + 2))


def test_only_ones_own_skills_still_to_be_gained_enlarge_a_clock(party):
    party.play("""
        do start-training Wick Climbing --kind skill
        project tick Climbing 2
        project reopen Climbing
        do start-training Wick Riding --kind skill
        project abandon Riding
        do start-training Wick Elvish --kind language
        do start-training Ansa Sailing --kind skill
        do start-training Wick Fencing --kind skill
    """)
    assert party.project("Fencing")["target"] == 2


def test_players_are_not_told_of_a_secret_skill_in_training(party):
    party("do start-training Wick Poisons --kind skill --secret")
    assert "1 other skill" in party("do start-training Wick Riding --kind skill").text
    assert "other skill" not in party("show 8 --public").text
