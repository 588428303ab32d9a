"""Exact decimals, coins, and `stat define`."""

import csv
import re

import pytest
from openpyxl import load_workbook

COINS = "--coins pp=10,gp=1,sp=0.1,cp=0.01"


@pytest.fixture
def mara(gm):
    gm.play("init Crew --game r10\ncharacter add Mara gold=14")
    yield gm
    gm("verify")


def test_decimals_are_exact_and_whole_amounts_stay_integers(mara):
    mara("adjust Mara gold=-1.5")
    assert '"gold": 12.5' in mara("sheet Mara --json").out
    mara.play("adjust Mara gold=+0.1\n" * 5)
    assert '"gold": 13}' in mara("sheet Mara --json").out


def test_decimals_survive_corrections_and_snapshots(mara):
    mara.play("adjust Mara gold=+0.0001\n" * 110)
    mara.play("amend 2 gold=1.25 --yes\nvoid 3 --yes\nundo")
    assert mara.stat("Mara", "gold") == 1.261
    assert mara.json("why Mara gold")["rows"][-1]["balance"] == 1.261


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("wounds=1.5", "whole"), ("gold=0.00001", "4 decimals"), ("gold=3sp", "--coins")],
)
def test_what_a_stat_cannot_hold_is_refused(mara, typed, cause):
    assert cause in mara.fails(f"adjust Mara {typed}", 2)


@pytest.mark.parametrize(
    ("typed", "gold", "shown"),
    [
        ("-3sp", 13.7, "13 gp 7 sp"),
        ("'+1gp 5sp'", 15.5, "15 gp 5 sp"),
        ("'-1gp 5sp'", 12.5, "12 gp 5 sp"),
        ("'2 PP -1cp'", 33.99, "33 gp 9 sp 9 cp"),
        ("-14", 0, "0 gp"),
    ],
)
def test_coins_are_read_and_shown(mara, typed, gold, shown):
    mara(f"stat define gold {COINS}")
    mara(f"adjust Mara gold={typed}")
    assert mara.stat("Mara", "gold") == gold
    assert f"Gold {shown}" in mara("sheet Mara").text


def test_a_defined_bound_refuses_until_overridden(mara):
    mara("stat define gold --least 0")
    mara("stat define gold --label Purse")
    assert "14 Purse" in mara.fails("adjust Mara gold=-15", 1)
    mara("adjust Mara gold=-15 --override 'on credit'")
    assert mara.stat("Mara", "gold") == -1


def test_a_defined_stat_is_not_shown_as_a_trigger(gm):
    gm.play("init Wing --game lancer\nstat define manna --group Purse\ncharacter add Doc manna=900")
    assert gm.sheet("Doc")["layout"]["Purse"] == ["Manna 900"]


def test_an_adjust_below_zero_warns(mara):
    assert "below zero: -1" in mara("adjust Mara gold=-15").err


@pytest.fixture
def purse(mara):
    mara(f"stat define gold {COINS}")
    return mara


def test_receipts_and_why_speak_in_coins(purse):
    assert "gold 14 gp → 12 gp 5 sp" in purse("adjust Mara gold=-1.5").text
    why = purse("why Mara gold").text
    assert "gold: 12 gp 5 sp" in why
    assert "-1 gp 5 sp" in why


@pytest.mark.parametrize(
    "line",
    [
        "show 4",
        "replay",
        "diff 3",
        "why Mara gold",
        "sheet",
        "adjust Mara gold=+1",
        "amend 4 why=rent --yes",
        "void 5 --yes",
        "undo",
    ],
)
def test_json_has_amounts_as_numbers(purse, line):
    purse.play("adjust Mara gold=-1.5\nadjust Mara gold=+0.5\nadjust Mara gold=-0.5")
    out = purse(f"{line} --json").out
    assert not re.search(r'": ("-?\d+\.\d+"|-?\d+\.0\b)', out)
    assert line.startswith("amend") or re.search(r'": 12\.5\b', out)


def test_a_refusal_at_a_bound_speaks_in_coins(purse):
    purse("stat define gold --least 0 --most 20")
    assert "has 14 gp, and this takes 14 gp 5 sp" in purse.fails("adjust Mara gold=-14.5", 1)
    assert "would be 20 gp 1 cp; it stops at 20 gp" in purse.fails("set Mara gold=20.01", 1)


@pytest.mark.parametrize("name", ["tables", "book.xlsx"])
def test_an_exported_roster_reads_back_with_its_decimals(mara, name):
    mara("set Mara gold=1.261")
    mara(f"export {name}")
    source = name if "." in name else f"{name}/characters.csv"
    mara("init Other --game blank -c other.db")
    mara(f"import roster {source} --decimal point --yes -c other.db")
    assert mara.json("sheet Mara -c other.db")["stats"]["gold"] == 1.261


def test_json_is_exact_to_fifteen_digits(mara):
    mara("set Mara gold=99999999999.9999")
    assert '"gold": 99999999999.9999' in mara("sheet Mara --json").out


def test_an_amend_and_a_schedule_take_coins(purse):
    purse.play("adjust Mara gold=-1\namend 4 gold=-3sp --yes")
    assert purse.stat("Mara", "gold") == 13.7
    purse("schedule add Rent --every 1 --do 'adjust Mara gold=-2cp'")
    purse("advance --days 2000")
    assert purse.stat("Mara", "gold") == -26.3


def test_a_maximum_is_worded_like_its_stat(purse):
    purse("set Mara max-gold=20.5")
    assert "Gold 14 gp/20 gp 5 sp" in purse("sheet Mara").text


def test_a_roster_may_hold_decimals_and_coins(purse, tmp_path):
    roster = tmp_path / "crew.csv"
    roster.write_text("name;gold;rep\nOdo;3,25;0,5\nPim;2 gp 5 sp;1\n")
    purse(f"import roster {roster} --yes")
    assert [purse.stat(who, "gold") for who in ("Odo", "Pim")] == [3.25, 2.5]
    assert purse.stat("Odo", "rep") == 0.5
    roster.write_text("name,wounds\nOdo,1.5\n")
    assert "whole number" in purse.fails(f"import roster {roster} --yes", 2)


def test_exports_keep_decimals(purse, tmp_path):
    purse.play("adjust Mara gold=-1.5\nadjust Mara gold=+0.5\nadjust Mara gold=-0.0001")
    for name in ("tables", "book.xlsx", "page.html"):
        purse(f"export {tmp_path / name}")
    with (tmp_path / "tables/changes.csv").open(encoding="utf-8-sig") as file:
        moves = [it["change"] for it in csv.DictReader(file) if it["field"] == "gold"]
    assert moves == ["14", "-1.5", "0.5", "-0.0001"]
    header, row = load_workbook(tmp_path / "book.xlsx")["Characters"].iter_rows()
    cell = row[[it.value for it in header].index("gold")]
    assert cell.value == 12.9999
    assert "0.0###" in cell.number_format
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    links = re.findall(r'href="#why-[^>]+>(.*?)</a>', page, re.DOTALL)
    assert "Gold 12 gp 9 sp 9.99 cp" in [re.sub("<[^>]+>", "", it).strip() for it in links]
    assert '"−1 gp 5 sp","12 gp 5 sp"' in page


def test_a_setting_is_listed_and_can_be_taken_back(purse):
    purse("stat define gold --least 0 --label Purse")
    purse("stat define gold --reset coins,least")
    assert purse.json("rules")["stats"] == {"gold": {"label": "Purse"}}
    assert "label Purse" in purse("rules").text
    purse("adjust Mara gold=-15")
    assert "Purse -1" in purse("sheet Mara").text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("actions", "not a stat"),
        ("wounds --least -3", "0 or more"),
        ("wounds --coins a=1,b=0.5", "whole numbers"),
        ("gold --least 3 --most 2", "above its most"),
        ("gold --least 3 --reset least", "both given and reset"),
        ("gold --reset colour", "colour"),
    ],
)
def test_a_definition_that_cannot_hold_is_refused(mara, typed, cause):
    assert cause in mara.fails(f"stat define {typed}", 2)


def test_a_new_bound_names_those_already_past_it(mara):
    assert "Mara has 14" in mara("stat define gold --most 10").err


def test_the_shop_is_exported_without_its_secrets(purse, tmp_path):
    purse.play("shop add Rope --price gold=15sp --stock 3\nshop add Venom --price gold=9 --secret")
    for name in ("tables", "book.xlsx", "page.html"):
        purse(f"export {tmp_path / name} --public")
    _, *rows = load_workbook(tmp_path / "book.xlsx")["Shop"].values
    assert [(it[0], *it[2:4]) for it in rows] == [("Rope", "1 gp 5 sp", 3)]
    for name in ("tables/shop.csv", "page.html"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert "1 gp 5 sp" in text
        assert "Venom" not in text


def test_standing_between_factions_is_exported(mara, tmp_path):
    mara.play("faction add Guild\nfaction add Watch\nstanding Guild Watch -2")
    for name in ("tables", "book.xlsx", "page.html"):
        mara(f"export {tmp_path / name}")
    assert "Guild,Watch,-2" in (tmp_path / "tables/standings.csv").read_text(encoding="utf-8")
    assert ("Guild", None, -2) in load_workbook(tmp_path / "book.xlsx")["Standings"].values
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert ">standing with Watch −2<" in page
