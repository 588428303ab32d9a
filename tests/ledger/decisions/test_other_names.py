from pathlib import Path

import pytest

from ledger.text.amounts import read_coins


@pytest.fixture
def table(gm):
    """Entry 4 adds Ada, and 5 is the last."""
    gm("init Keep --game blank")
    gm.play("""
        stat define hp --also "Hit Points,health"
        stat define gold --also cash --coins gp=1,sp=0.1
        character add Ada "Hit Points=5" "Max Health=9" cash=10
        character add Bo
    """)
    return gm


def test_another_name_works_wherever_a_stat_is_named(table):
    table.play("""
        adjust Ada health=+1
        transfer Ada Bo cash=2
        shop add Hat --price cash=3
        amend 8 price=cash=1 --yes
        buy Ada Hat
        amend 6 hit-points=+2 --yes
        schedule add Wage --every 1 --do "adjust Ada cash=+5"
        advance --days 1
    """)
    assert table.sheet("Ada")["stats"] == {"hp": 7, "max-hp": 9, "gold": 12}
    assert table.json("why Ada 'Hit Points'")["value"] == 7


def test_headings(table):
    Path("crew.csv").write_text("Name,Hit Points,Cash\nCy,4/8,3\n")
    Path("log.csv").write_text("Who,What,Cash\nCy,Found,2\n")
    table("import roster crew.csv --yes")
    table("import log log.csv --yes")
    assert table.sheet("Cy")["stats"] == {"hp": 4, "max-hp": 8, "gold": 5}


def test_one_stat_is_not_given_under_two_names(table):
    assert "hp is given twice" in table.fails("set Ada hp=1 health=2", 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hp --also gold", "already a stat"),
        ("hp --also cash", "another name for Gold"),
        ("hp --also sp", "a coin of Gold"),
        ("hp --also max-hp", "on Ada's sheet"),
        ("hp --also player", "not a stat"),
        ("favours --coins cash=1", "another name for Gold"),
    ],
)
def test_a_clash_is_refused(table, line, cause):
    assert cause in table.fails(f"stat define {line}", 2)


def test_a_clash_in_homebrew_is_refused(table):
    Path("more.toml").write_text('[stats.str]\nalso = ["cash"]\n')
    assert "another name for Gold" in table.fails("rules add more.toml", 2)


def test_a_stray_stat_keeps_its_name_until_it_is_mended(table):
    Path("more.toml").write_text('[stats.str]\nalso = ["Strength"]\n')
    table.play("set Ada strength=14\nrules add more.toml")
    assert "strength=0 str=VALUE" in table("adjust Ada strength=+1").text
    assert "also a stat on Ada's sheet" in table.fails("adjust Ada,Bo strength=+1", 2)
    table.play("set Ada strength=0 str=15\nadjust Ada strength=+1")
    stats = table.sheet("Ada")["stats"]
    assert stats["str"] == 16
    assert "strength" not in stats


def test_a_stray_number_gives_way_to_words(table):
    Path("more.toml").write_text("[stats.class]\ntext = true\n")
    table.play("set Ada class=3\nrules add more.toml")
    assert table.stat("Ada", "class") == 3
    table("set Ada class=Bard")
    sheet = table.sheet("Ada")
    assert sheet["details"] == {"class": "Bard"}
    assert "class" not in sheet["stats"]


@pytest.mark.parametrize(
    ("coins", "typed", "shown"),
    [
        ("gc=240,ss=12,bp=1", "2gc 5ss", "2 gc 5 ss"),
        ("gc=240,ss=12,bp=1", "0", "0 bp"),
        ("crown=10,mark=5,penny=1", "16", "1 crown 1 mark 1 penny"),
        ("pp=10,gp=1,ep=0.5,sp=0.1", "2pp 1ep", "20 gp 5 sp"),
        ("gp=100,sp=10,cp=1", "-123", "-1 gp 2 sp 3 cp"),
    ],
)
def test_a_purse_is_shown_in_its_coins(coins, typed, shown):
    purse = read_coins(coins)
    assert purse.spell(purse.read(typed)) == shown
