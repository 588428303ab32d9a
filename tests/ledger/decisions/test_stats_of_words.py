import csv
import shutil
from pathlib import Path

import openpyxl
import pytest


@pytest.fixture
def table(gm):
    """Entry 4 adds Ada, and 5 is the last."""
    gm("init Keep --game blank")
    gm.play("""
        stat define class --text
        stat define scars --many --words Cold,Soft,Haunted
        character add Ada class=Wizard gold=5 --player Sam
        character add Bo --player Kim
    """)
    return gm


def details(gm, options="", who="Ada"):
    return gm.sheet(who, options)["details"]


def test_a_word_is_on_the_sheet_and_has_a_history(table):
    table("set Ada class='Wild Mage' gold=1.5")
    sheet = table.sheet("Ada")
    assert (sheet["details"], sheet["stats"]) == ({"class": "Wild Mage"}, {"gold": 1.5})
    item = sheet["sections"][0]["items"][0]
    assert (item["kind"], item["stat"], item["value"]) == ("detail", "class", "Wild Mage")
    why = table.json("why Ada class")
    assert why["text"] == "Wild Mage"
    assert [(it["entry"], it["text"]) for it in why["rows"]] == [(4, "Wizard"), (6, "Wild Mage")]


@pytest.mark.parametrize("word", ["007", "3D", "1.50", "=1+1", "a, b", "{who}", "2d6", "-x"])
def test_words_stay_as_typed(table, word):
    table(["set", "Ada", f"class={word}"])
    table("amend 6 gold=2 --yes")
    assert details(table) == {"class": word}
    table("verify")


@pytest.mark.parametrize("typed", ["class=", "class=-"])
def test_a_word_is_cleared(table, typed):
    table(f"set Ada {typed}")
    assert details(table) == {}
    table("undo --yes")
    assert details(table) == {"class": "Wizard"}


def test_a_list_is_added_to_and_taken_from(table):
    table.play("set Ada scars=cold,soft\nset Ada scars=+haunt\nset Ada scars=-Cold")
    assert details(table)["scars"] == "Soft, Haunted"
    table("amend 6 scars=Cold --yes")
    assert details(table)["scars"] == "Haunted"
    assert "Choose from Cold, Soft or Haunted" in table.fails("set Ada scars=Jolly", 2)


@pytest.mark.parametrize(
    "line",
    [
        "adjust Ada class=1",
        "adjust Ada class=Bard",
        "adjust Ada class=+1d6",
        "transfer Ada Bo class=1",
        "shop add Hat --price class=1",
    ],
)
def test_words_are_no_amount(table, line):
    assert "Class holds words" in table.fails(line, 2)


def test_a_stat_changes_kind_only_while_nothing_would_be_lost(table):
    assert "is a number on a sheet" in table.fails("stat define gold --text", 2)
    assert "has words on a sheet" in table.fails("stat define class --reset text", 2)
    assert "holds words" in table.fails("stat define class --least 0", 2)
    assert table.attempt("void 2 --yes").status != 0
    assert "stat define motto --text" in table.fails("set Ada motto=Onward", 2)


def test_corrections(table):
    table("set Ada class=Bard")
    table("amend 4 class=Monk --yes")
    assert details(table) == {"class": "Bard"}
    table("void 6 --yes")
    assert details(table) == {"class": "Monk"}
    assert [it["wrote"] for it in table.json("why Ada class")["struck"]] == ["Bard"]
    assert table.json("why Ada class --as-recorded")["rows"][-1]["text"] == "Monk"
    table("verify")


def test_a_merge_brings_words(table):
    shutil.copy("keep.campaign", "theirs.copy")
    table("--campaign theirs.copy set Bo class=Rogue")
    table("set Ada class=Bard")
    table("merge theirs.copy --yes")
    assert (details(table), details(table, who="Bo")) == ({"class": "Bard"}, {"class": "Rogue"})


def all_that_is_read(gm, viewer):
    lines = ["log", "sheet Ada", "status", "recap", "why Ada class", "why Ada scars", "diff 1"]
    lines += [f"show {it}" for it in range(4, gm.head() + 1)]
    lines += [f"sheet Ada --at {it} --as-recorded" for it in range(4, gm.head() + 1)]
    lines += ["log --as-recorded", "why Ada class --as-recorded"]
    read = [gm.attempt(f"{it} {viewer} --json") for it in lines]
    assert not [it.text for it in read if "option" in it.text.lower() and it.status]
    gm(f"export read{gm.head()} {viewer}")
    files = [it.read_text("utf-8") for it in Path(f"read{gm.head()}").iterdir()]
    return " ".join([*(it.text for it in read), *files])


def test_a_secret_word_stays_covered_until_it_is_revealed(table):
    table.play("set Ada class=Warlock scars=+Haunted --secret\nset Ada scars=+Cold")
    assert details(table) == {"class": "Warlock", "scars": "Haunted, Cold"}
    assert details(table, "--as Sam") == {"class": "Wizard", "scars": "Cold"}
    assert "Warlock" not in all_that_is_read(table, "--as Sam")
    table("reveal 6")
    assert details(table, "--public") == details(table)


def test_a_public_word_does_not_tell_of_the_secret_one_before_it(table):
    table.play("set Ada class=Warlock --secret\nset Ada class=Bard")
    assert "Warlock" not in all_that_is_read(table, "--public")
    table("void 7 --yes")
    assert "Warlock" not in all_that_is_read(table, "--public")


def test_a_word_that_is_made_secret_later_is_covered(table):
    table("set Ada class=Warlock")
    table("amend 6 secret=yes --yes")
    assert details(table, "--public") == {"class": "Wizard"}
    assert "Warlock" not in all_that_is_read(table, "--public")


def test_a_word_that_is_undone_is_withheld(table):
    table("set Ada class=Warlock")
    table("undo --yes")
    assert "Warlock" not in all_that_is_read(table, "--public")


def test_each_audience_sees_its_own_word(table):
    table.play("set Ada class=Warlock --seen-by Sam\nset Ada class=Lich --secret")
    seen = [details(table, it)["class"] for it in ("", "--as Sam", "--as Kim")]
    assert seen == ["Lich", "Warlock", "Wizard"]


def test_a_private_word(table):
    table("stat define class --visible owner")
    assert details(table, "--as Sam") == {"class": "Wizard"}
    assert "Wizard" not in all_that_is_read(table, "--as Kim")


def test_exports_hold_words_as_text(table):
    table(["set", "Bo", "class==<b>1</b>"])
    table.play("faction add Guild\nset Guild class=Cabal\nset party class=Heroes")
    table("export out")
    rows = list(csv.DictReader(Path("out/characters.csv").read_text("utf-8-sig").splitlines()))
    assert [it["class"] for it in rows] == ["Wizard", "'=<b>1</b>"]
    assert "Cabal" in Path("out/factions.csv").read_text("utf-8")
    assert "Heroes" in Path("out/party.csv").read_text("utf-8")
    table("export page.html")
    page = Path("page.html").read_text("utf-8")
    assert all(it in page for it in ("Wizard", "Cabal", "Heroes"))
    assert "<b>1</b>" not in page


def test_an_edited_workbook_brings_words_back(table):
    table("set Bo class=007")
    table("export book.xlsx --gm")
    book = openpyxl.load_workbook("book.xlsx")
    sheet = book["Characters"]
    assert [it.value for it in sheet["C"][1:]] == ["Wizard", "007"]
    sheet["C2"], sheet["C3"] = "Bard", "-"
    book.save("book.xlsx")
    table("import workbook book.xlsx --yes")
    assert (details(table), details(table, who="Bo")) == ({"class": "Bard"}, {})


def test_a_roster_fills_words_and_never_undoes_play(table):
    Path("crew.csv").write_text('Name,Class,Scars,Gold\nCy,Rogue,"cold, soft",3\nBo,Monk,,1\n')
    table("import roster crew.csv --yes")
    assert details(table, who="Cy") == {"class": "Rogue", "scars": "Cold, Soft"}
    table("set Bo class=Bard")
    head = table.head()
    table("import roster crew.csv --yes")
    assert (table.head(), details(table, who="Bo")) == (head, {"class": "Bard"})


def test_homebrew_reads_and_writes_words(table):
    Path("oaths.toml").write_text("""
[stats.oath]
text = true
[actions.swear]
help = "Swear an oath."
effects = [
  { write = "oath", to = "Oath of the {class}" },
  { write = "scars", add = "cold" },
  { stat = "gold", by = "10 if scars == 'Cold' and class == 'wizard' else 0" },
]
""")
    table.play("set Ada class=Warlock --secret\nrules add oaths.toml\nopen\ndo swear Ada")
    assert details(table, "--public") == {
        "class": "Wizard",
        "oath": "Oath of the Wizard",
        "scars": "Cold",
    }
    assert table.stat("Ada", "gold") == 15


def test_words_are_found_by_their_label_and_by_a_beginning(table):
    table.play("stat define class --label 'Walk of life'\nset Ada 'Walk of life=Bard'")
    assert table.json("why Ada 'walk of life'")["text"] == "Bard"
    assert table.json("why Ada cla")["text"] == "Bard"
