"""`roll`, and dice in amounts and schedules."""

from pathlib import Path

import pytest

TAVERN = 'schedule add Tavern --every 30 --do "adjust Ada gold=+2d6 × 10"'


@pytest.fixture
def inn(gm):
    """Ada is entry 2, and Bo entry 3."""
    gm.play("init Inn --game 5e\ncharacter add Ada gold=20 --player Sam\ncharacter add Bo gold=20")
    yield gm
    gm("verify")


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("2d6 + 1", [3, 4], 8),
        ("2d20kh1", [5, 17], 17),
        ("2d20KL", [5, 17], 5),
        ("4d6kl3", [6, 1, 2, 3], 6),
        ("d100", [73], 73),
        ("2d6*10", [3, 4], 70),
        ("2d6x10", [3, 4], 70),
        ("(d4+1) × 10", [2], 30),
        ("d6-d4-1", [1, 4], -4),
    ],
)
def test_a_roll_is_recorded_with_its_total(inn, dice, faces, total):
    inn.faces = list(faces)
    assert inn.json(f"roll {dice} --who Ada")["total"] == total
    said = inn.json(f"roll {dice} --dice {','.join(map(str, faces))}")
    assert (said["total"], said["changes"], said["rolls"][0]["source"]) == (total, [], "dice")


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("7", "no dice"),
        ("101d6", "100 dice"),
        ("60d6+60d6", "limit is 100"),
        ("d1001", "1000 sides"),
        ("999d6kh1", "100 dice"),
        ("2d6kh3", "1 to 2"),
        ("d6*d6", "whole numbers"),
        ("dice(1000000000,6)", "whole numbers"),
        ("d6*0", "nothing"),
        ("d6*1000000000000", "10^12"),
        ("2d6*10 --total 7", "steps of 10"),
    ],
)
def test_dice_that_cannot_be_rolled_say_why(inn, dice, cause):
    assert cause in " ".join(inn.fails(f"roll {dice}", 2).split())


@pytest.mark.parametrize(
    ("amount", "gold"),
    [
        ("gold=+2d6*10", 90),
        ("'gold=2d6 × 10'", 90),
        ("'gold=2d6 sp'", 20.7),
        ("sp=2d6", 20.7),
        ("gold=-2d6", 13),
        ("gold=-(2d6+1)", 12),
    ],
)
def test_an_amount_can_be_dice(inn, amount, gold):
    inn.faces = [3, 4]
    inn(f"adjust Ada {amount}")
    assert inn.stat("Ada", "gold") == gold


def test_each_character_rolls_each_stat(inn):
    inn("adjust Ada,Bo gold=d6 xp=d4*100 --dice 5,1,6,2")
    assert [inn.stat(who, it) for who in ("Ada", "Bo") for it in ("gold", "xp")] == [
        25,
        100,
        26,
        200,
    ]


def test_a_preview_gives_the_range_and_rolls_nothing(inn):
    inn.faces = [3, 4]
    roll = inn.json("adjust Ada gold=+2d6*10 --dry-run")["roll"]
    assert roll["range"] == [20, 120]
    assert [roll["outcomes"][it][0]["after"] for it in ("lowest", "highest")] == [40, 140]
    assert inn.faces == [3, 4]


def test_dice_that_could_be_refused_are_refused_before_they_are_rolled(inn):
    inn.faces = [1, 1]
    assert "could come to" in inn.fails("adjust Ada gold=-2d6*10", 1)
    assert inn.faces == [1, 1]
    inn("adjust Ada gold=-2d6*10 --dice 1,1")
    assert inn.stat("Ada", "gold") == 0


def test_an_amend_keeps_the_faces_or_replaces_them(inn):
    inn.faces = [3, 4]
    inn("adjust Ada gold=+2d6*10")
    inn("amend 4 gold=+2d6*100 --yes")
    assert inn.stat("Ada", "gold") == 720
    inn("amend 4 who=Bo --yes")
    assert (inn.stat("Ada", "gold"), inn.stat("Bo", "gold")) == (20, 720)
    inn("amend 4 dice=1,1 --yes")
    assert inn.stat("Bo", "gold") == 220
    assert [(it["result"], it["new_result"]) for it in inn.json("audit")["rerolls"]] == [
        ("70", "200")
    ]


def test_the_roll_for_a_private_stat_is_private(inn):
    inn("stat define gold --visible owner")
    inn("adjust Bo gold=+2d6*10 --dice 3,4")
    assert inn.json("show 5")["rolls"]
    assert not inn.json("show 5 --as Sam")["rolls"]


def test_a_schedule_rolls_afresh_each_time(inn):
    inn.faces = [1, 2, 6, 6]
    inn(TAVERN)
    assert inn.json("advance --days 60 --dry-run")["roll"]["range"] == [20, 120]
    assert [it["total"] for it in inn.json("advance --days 60")["rolls"]] == [30, 120]
    inn("advance --days 30 --dice 2,2")
    assert inn.stat("Ada", "gold") == 210


def test_a_correction_that_moves_the_days_keeps_the_dice(inn):
    inn.faces = [1, 2, 6, 6]
    inn.play(f"advance --days 5\n{TAVERN}\nadvance --days 60")
    inn("amend 4 days=9 --yes")
    assert inn.stat("Ada", "gold") == 170


def test_one_more_time_needs_the_tables_dice(inn):
    inn.faces = [1, 2]
    inn.play(f"{TAVERN}\nadvance --days 30")
    assert "dice=" in inn.fails("amend 5 days=60 --yes", 2)
    assert "nobody made" in inn.fails("amend 4 every=15 --yes", 1)
    inn("amend 4 every=15 --keep 5 --yes")
    assert (inn.stat("Ada", "gold"), len(inn.json("threads"))) == (50, 1)
    inn("amend 5 dice=1,2,5,5 --yes")
    assert (inn.stat("Ada", "gold"), inn.json("threads")) == (150, [])


def test_a_scheduled_roll_stands_though_its_amount_is_refused(inn):
    inn.faces = [6]
    inn('schedule add Dues --every 7 --do "adjust Ada gold=-d6*10"')
    assert inn.json("advance --days 7")["total"] == 60
    assert inn.stat("Ada", "gold") == 20
    inn("amend 2 gold=100 --yes")
    assert inn.stat("Ada", "gold") == 40


def test_a_century_of_daily_dice_is_refused(inn):
    inn('schedule add Tips --every 1 --do "adjust Ada gold=d6"')
    assert "2,000" in inn.fails("advance --days 36500", 2)
    assert inn.stat("Ada", "gold") == 20


def test_a_schedule_takes_no_faces(inn):
    assert "takes no" in inn.fails('schedule add T --every 1 --do "adjust Ada gold=d6 --dice 6"', 2)


def test_a_secret_schedule_hides_its_dice(inn):
    inn(f"{TAVERN} --secret")
    assert "Tavern, day 30" in inn.json("advance --days 30")["rolls"][0]["working"]
    assert not inn.json("show 5 --as Sam")["rolls"]


def test_a_schedule_rolls_on_the_days_that_an_action_spends(inn):
    inn.play('schedule add Tips --every 1 --do "adjust Ada gold=d6"\nopen --days 30')
    inn.faces = [2, 3]
    assert "not counted" in " ".join(inn.json("do other Ada Rest --days 2 --dry-run")["notes"])
    inn("do other Ada Rest --days 2")
    assert inn.stat("Ada", "gold") == 25


def test_a_late_adjustment_is_rolled_once(inn):
    inn("adjust Ada gold=-20")
    inn.faces = [3, 4]
    inn("adjust Ada gold=+2d6 --before 4 --yes")
    assert inn.stat("Ada", "gold") == 7


def test_a_merge_keeps_the_dice_of_a_schedule_that_it_renumbers(inn):
    inn("backup copy.campaign")
    ours, theirs = "-c inn.campaign", "-c copy.campaign"
    inn(f"note Meanwhile {ours}")
    inn.faces = [1, 2, 6]
    inn(f"character add Cy {theirs}")
    inn(f"{TAVERN.replace('Ada', 'Cy')} {theirs}")
    inn(f"advance --days 30 {theirs}")
    inn(f"adjust Cy,Bo gold=d6 --dice 4,5 {theirs}")
    inn(f"merge copy.campaign --yes {ours}")
    Path("copy.campaign").unlink()
    assert (inn.stat("Cy", "gold"), inn.stat("Bo", "gold")) == (34, 25)


@pytest.mark.parametrize("faces", ["4", "9,9", "1,2,3"])
def test_faces_that_do_not_fit_a_schedules_dice_are_refused(gm, faces):
    gm.play("init Inn --game blank\ncharacter add Ada")
    gm('schedule add Tavern --every 7 --do "adjust Ada gold=+2d6*10"')
    assert "2d6" in gm.fails(f"advance --days 7 --dice {faces}", 2)
