"""Look-up tables, costs, needs, house rules and effects that are written once."""

from pathlib import Path

import pytest

MARKET = """
[settings]
markup = { default = 2, help = "What prices are multiplied by." }
[stats]
gold = { least = 0, coins = "gp=1,sp=0.1,cp=0.01" }
level = {}
rank = { words = ["novice", "expert"] }
[values]
fee = "markup * 5cp"
[lookups]
price = { rope = "1gp 5sp", lamp = 0.25, else = 9 }
[lookups.wage]
"0 or less" = { novice = 0, expert = "1cp" }
1-4 = { novice = "2sp", expert = "3sp" }
"5+" = { novice = 1, expert = 2 }
[effects]
pay = [{ stat = "gold", by = "sum" }]
[actions.earn]
help = "Earn."
options.times = { type = "number", default = 1 }
effects = [{ do = "pay", with.sum = "wage(level, rank) * times" }]
[actions.order]
help = "Order."
options.thing = { required = true }
cost.gold = "price(thing) / 2 + fee"
[actions.tip]
help = "Tip."
options.sum = { type = "amount", required = true }
options.friend = { type = "character", required = true }
effects = [{ stat = "gold", on = "friend", by = "sum" }]
"""


def gold(gm, who="Ada"):
    return str(gm.stat(who, "gold"))


@pytest.mark.parametrize(
    ("sheet", "earned"),
    [("level=-1 rank=1", "0.03"), ("level=1", "0.6"), ("level=4 rank=1", "0.9"), ("level=5", "3")],
)
def test_a_table_by_range_and_word(gm, game, sheet, earned):
    game(MARKET, sheet)
    gm("do earn Ada --times 3")
    assert gold(gm) == earned


def test_a_cost_follows_options_and_house_rules_and_refuses(gm, game):
    game(MARKET, "gold=5")
    gm("do order Ada Rope")
    assert gold(gm) == "4.15"
    gm.fails("do order Ada Anvil", 1)
    gm.play("rules set markup=0\ndo order Ada lamp")
    assert gold(gm) == "4.025"


def test_options_offers_an_action_that_takes_an_amount(gm, game):
    game(MARKET, "gold=50")
    listed = gm("options Ada").text
    assert "do tip Ada" in listed
    assert "Not now" not in listed


def test_actions_are_imported(gm, game):
    game(MARKET, "level=5")
    rows = "Character,Action,Times,Sum,Friend\nAda,earn,2,,\nAda,tip,,1gp 5sp,Bo\n"
    Path("rows.csv").write_text(rows)
    gm("import actions rows.csv --yes")
    assert (gold(gm), gold(gm, "Bo")) == ("2", "1.5")


COUNTING = """
[stats.score]
[actions.count]
help = "Count."
options.n = { type = "number" }
requires = [{ option = "n", most = 8 }]
effects = [
    { stat = "score", by = 10, when = { option = "n", least = 5 } },
    { stat = "score", by = 1, when = { option = "n", most = 1 } },
    { clock = "Fuse", size = "n", by = 0, filled = [{ stat = "score", by = 100 }] },
]
"""


@pytest.mark.parametrize(("n", "score"), [(7, 10), (5, 10), (3, 0), (1, 1)])
def test_a_need_goes_by_an_options_value(gm, game, n, score):
    game(COUNTING)
    gm(f"do count Ada --n {n}")
    assert gm.stat("Ada", "score") == score
    assert "--n is 9, and this needs 8 or less" in gm.fails("do count Ada --n 9", 1)


def test_a_clock_of_no_size_is_not_started(gm, game):
    game(COUNTING)
    assert '"Fuse" would have a size of 0, and is not started' in gm("do count Ada").text
    assert (gm.stat("Ada", "score"), gm.json("projects")) == (1, [])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('cost.gold = "2 * levle"', 'cost.gold: in "2 * levle", at character 5: there is no'),
        ('let.x = "1 + wage(1)"', 'let.x: in "1 + wage(1)", at character 5: wage takes 2'),
        ('effects = [{ budget = "(1" }]', 'effects[1].budget: in "(1", at its end'),
        ('options.by = { type = "number" }', "options.by: the name is taken"),
        ('options.s = { type = "stat", default = "levle" }', "options.s: there is no stat"),
    ],
)
def test_a_mistake_has_its_key_and_place(gm, add, line, said):
    gm("init Ours --game blank")
    text = f'{MARKET}[actions.bad]\nhelp = "Bad."\n{line}'
    assert f"actions.bad.{said}" in gm.fails(add(text), 2)
