"""Rolls, with the odds of each worked out by hand."""

import pytest

DEGREES = """
[stats]
skill = {}
coin = { least = 0 }
[actions.try]
help = "Try."
summary = "{who} tries"
options.dc = { type = "number", default = 15 }
options.edge = { type = "number", least = -1 }
options.pay = { type = "number" }
options.with = { type = "stat", default = "skill" }
cost.coin = "pay"
roll.sides = 20
roll.bonus = "with"
roll.advantage = "edge"
roll.natural = { 20 = 1, 1 = -1 }
roll.shift = "pay"
bands.fumble = {}
bands.failure = { least = "dc - 9" }
bands.success = { least = "dc" }
bands.triumph = { least = "dc + 10" }
"""


def action(roll, split, effects=""):
    return f"""
        [stats.score]
        [actions.try]
        help = "Try."
        roll = {{ {roll} }}
        bands.low = {{ most = {split - 1} }}
        bands.high = {{ least = {split} }}
        effects = [{effects or '{ stat = "score", to = "total" }'}]
    """


@pytest.mark.parametrize(
    ("typed", "band"),
    [
        ("--dice 10", "Success"),
        ("--dice 9", "Failure"),
        ("--dc 20 --dice 5", "Fumble"),
        ("--dc 5 --dice 10", "Triumph"),
        ("--dc 30 --dice 20", "Success"),
        ("--dc 5 --dice 1", "Failure"),
        ("--dc 30 --total 25", "Success"),
        ("--edge 1 --dice 3,10", "Success"),
        ("--edge -1 --dice 3,10", "Failure"),
        ("--with 0 --dice 10", "Failure"),
        ("--result triumph", "Triumph"),
    ],
)
def test_four_degrees_of_success(gm, game, typed, band):
    game(DEGREES, "skill=5")
    assert f"Ada tries: {band}" in gm(f"do try Ada {typed}").text


def test_odds_of_bands_that_are_expressions(game, odds):
    game(DEGREES, "skill=5 coin=1")
    # d20 + 5 against 15: a 1 drops to a fumble, 2 to 9 fail, 10 to 19 succeed, and 20 makes 25.
    assert odds("try Ada") == {
        "triumph": "1/20", "success": "1/2", "failure": "2/5", "fumble": "1/20",
    }  # fmt: skip
    # The higher of two is 20 in 39 of 400 ways, and 9 or less in 81.
    assert odds("try Ada --edge 1") == {
        "triumph": "39/400", "success": "7/10", "failure": "1/5", "fumble": "1/400",
    }  # fmt: skip
    assert odds("try Ada --pay 1") == {
        "triumph": "11/20", "success": "2/5", "failure": "1/20", "fumble": "0/1",
    }  # fmt: skip


def test_a_shift_that_is_paid_for_is_told(gm, game):
    game(DEGREES, "skill=5 coin=3")
    told = gm("do try Ada --pay 2 --dice 9").text
    assert "Ada tries: Triumph, raised from Failure" in told
    assert "Failure is raised to Triumph." in told
    assert gm.stat("Ada", "coin") == 1


def test_a_corrected_stat_moves_the_band(gm, game):
    game(DEGREES, "skill=5")
    gm("do try Ada --dice 10")
    assert "Ada tries: Failure" in gm("amend 3 skill=4 --yes").text


def test_mixed_dice(gm, game, odds):
    game(action("sides = 4, also = [{ sides = 8 }]", 11))
    gm("do try Ada --dice 4,7")
    assert gm.stat("Ada", "score") == 11
    assert odds("try Ada")["high"] == "3/32"


def test_several_checks_in_one_action(gm, game):
    further = """{ roll = { sides = 8 }, label = "Again", bands.no = { most = 4 }, bands.yes = \
{ least = 5, effects = [{ stat = "score", by = "10 * total" }] } },
{ stat = "score", by = "total" }"""
    game(action("sides = 6", 4, further))
    assert "Again: Yes." in gm("do try Ada --dice 2,7").text
    assert gm.stat("Ada", "score") == 72


def test_dice_that_explode(gm, game, odds):
    game(action("sides = 8, also = [{ sides = 6 }], keep = 1, explode = true, bonus = 1", 10))
    # The d8 is 8 + 3, and the d6 is 6 + 6 + 1.
    gm("do try Ada --dice 8,6,3,6,1")
    assert gm.stat("Ada", "score") == 14
    gm.faces = [8, 2, 8, 5]
    gm("do try Bo")
    assert gm.stat("Bo", "score") == 22
    assert "A d8 has exploded" in gm.fails("do try Ada --dice 8,2", 2)
    # 9 or more: 1 in 8 on the d8, and 1/6 * 4/6 on the d6. Both miss in 7/8 * 8/9.
    assert odds("try Ada")["low"] == "7/9"


def test_exploded_dice_are_read_again_by_a_correction(gm, game):
    game(action('sides = 4, explode = true, bonus = "score"', 5), "score=1")
    gm("do try Ada --dice 4,4,2")
    gm("amend 3 score=5 --yes")
    assert gm.stat("Ada", "score") == 15


def test_a_die_explodes_nine_times_at_most(gm, game):
    game(action("sides = 2, explode = true", 5))
    gm.faces = [2] * 12
    gm("do try Ada")
    assert gm.stat("Ada", "score") == 20


def test_hits_that_explode(gm, game, odds):
    game(action('read = "hits", sides = 10, hit = 8, explode = true', 2))
    gm("do try Ada --dice 10,10,8")
    assert gm.stat("Ada", "score") == 3
    assert odds("try Ada")["high"] == "3/100"


def test_dice_to_beat(gm, game, odds):
    game(action('bonus = "score", against = { dice = 2, sides = 10, cap = 10 }', 2), "score=6")
    # Scores of 7, 8, 9, 10, 10 and 10 beat both in 36, 49, 64, 81, 81 and 81 of 100 ways.
    assert odds("try Ada")["high"] == "49/75"
    assert "held to 10, against 2d10 [10 9]: beats 1" in gm("do try Ada --dice 6,10,9").text
    assert "cannot give 3" in gm.fails("do try Ada --total 3", 2)


def test_faces_can_be_read_even_by_a_choice_that_waits(gm, game):
    choice = '{ choice.picks.go.text = "Go", choice.effects = [{ stat = "score", by = "%s" }] }'
    game(action("dice = 3", 9, choice % "10 * showing(1) + face(2)"))
    gm.play("do try Ada --dice 1,5,1\nchoose Ada go")
    assert gm.stat("Ada", "score") == 25
