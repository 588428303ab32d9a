"""`correct FILE`: corrections that are judged as one."""

import shutil
from pathlib import Path

import pytest

from tests.driver import EXAMPLES

# With 2 Successes in place of the 3, the ship lacks one.
SHIP = """
init Yard --game r10
character add Mara --player Sam
character add Odo --player Jo
project add Ship --target 4 --item Heron
open --weeks 1
do work Mara Ship --result critical --successes 3
do work Mara Ship --result success
transfer Party Odo Heron
"""
RULING = ["amend 6 result=success successes=2", "project tick Ship +1 --before 7"]


@pytest.fixture
def yard(gm):
    gm.play(SHIP)
    return gm


def script(*lines):
    Path("ruling.txt").write_text("\n".join(lines))
    return "correct ruling.txt"


def kept_the_ship(gm, options=""):
    things = [it["name"] for it in gm.sheet("Odo", options)["holdings"]]
    return things == ["Heron"] and gm.project("Ship", options)["progress"] == 4


def test_alone_the_hand_over_can_only_be_dropped_and_the_hint_names_correct(yard):
    for said in (yard(RULING[0]).text, yard.fails(f"{RULING[0]} --yes", 1)):
        assert "Entry 8 can only be dropped: give --drop 8" in said
        assert "downtime correct FILE" in said
    yard.fails("project tick Ship +1 --before 8 --yes", 1)


@pytest.mark.parametrize("lines", [RULING, RULING[::-1]])
def test_they_keep_the_ship_whatever_the_order(yard, lines):
    preview = yard.json(script(*lines))
    assert (preview["status"], preview["conflicts"], preview["entries"]) == ("preview", [], [])
    assert yard.head() == 8
    made = yard.json("correct ruling.txt --yes --why ruling")
    assert (made["entry"], made["entries"]) == (10, [9, 10])
    assert made["changes"] == preview["changes"]
    assert kept_the_ship(yard)
    assert kept_the_ship(yard, "--as-recorded")
    assert [it["change"] for it in yard.json("why --project Ship")["rows"]] == [2, 1, 1]
    assert [it["why"] for it in yard.json("audit")["corrections"]] == ["ruling"] * 2
    for line in (
        "verify",
        "log",
        "show 6",
        "show 9",
        "show 10",
        "why --project Ship --as-recorded",
    ):
        yard(line)


def test_undo_and_redo_take_it_as_one(yard):
    yard(script(*RULING) + " --yes")
    assert "Undoes entries 9 to 10" in yard("undo").text
    assert [it["change"] for it in yard.json("why --project Ship")["rows"]] == [3, 1]
    yard("redo")
    assert [it["change"] for it in yard.json("why --project Ship")["rows"]] == [2, 1, 1]
    yard("verify")


def test_one_line_can_be_voided_later(yard):
    yard(script(*RULING) + " --yes")
    assert [it["entry"] for it in yard.json("void 10")["conflicts"]] == [8]
    yard("void 10 --drop 8 --yes")
    assert (yard.project("Ship")["progress"], yard.holdings("Odo")) == (3, {})
    yard("verify")


def test_the_end_results_conflicts_are_settled_as_for_any_correction(yard):
    line = script(RULING[0], "note Misread --before 7")
    assert "entry 8" in yard.fails(f"{line} --yes", 1)
    assert "Written as entries 9 to 10" in yard(line, stdin="k\nd\ny\n", terminal=True).text
    assert yard.json("show 8")["status"] == "voided"
    yard("verify")


def test_a_line_may_name_what_a_later_line_adds(yard):
    yard("correct - --yes", stdin="amend 8 to=Ilse\ncharacter add Ilse --before period:1")
    assert yard.holdings("Ilse") == {"Heron": 1}
    yard("verify")


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("note Hello", 2, "is no correction"),
        ("undo", 2, "cannot be a line of `correct`"),
        ("void 99", 2, "no entry 99"),
        ("void", 2, "Missing argument"),
        ("void 8 -c other.campaign", 2, "one campaign"),
        ("void 8 --dry-run", 2, "dry run"),
        ("amend 6 result=failure", 2, "amended twice"),
        ("do work Odo Ship --before 6 --ability 2", 2, ""),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_written(yard, line, status, said):
    message = yard.fails(script(RULING[0], line) + " --yes", status)
    assert "ruling.txt, line 2" in message
    assert said in message


def test_a_key_makes_it_once(yard):
    yard(script(*RULING) + " --yes --key ship")
    assert yard.json("correct ruling.txt --yes --key ship")["repeat"]
    assert yard.head() == 10


def test_a_secret_line_stays_secret(yard):
    line = script("give Mara Poison --secret --why Zorp --before 6", *RULING)
    assert "Poison" in yard(line).text
    yard(f"{line} --yes")
    for read in ("log --all", "replay", "show 9", "show 11", "audit", "sheet"):
        for reading in ("", "--as-recorded"):
            text = yard(f"{read} {reading} --public").text
            assert "Poison" not in text
            assert "Zorp" not in text


@pytest.mark.parametrize("lines", [RULING, RULING[::-1]])
def test_a_merge_judges_them_as_one_and_so_their_undoing(yard, lines):
    ours = next(Path().glob("*.campaign"))
    shutil.copy(ours, "laptop")
    yard("note Meanwhile")
    yard(script(*lines) + " --yes -c laptop")
    assert yard.json("merge laptop --yes")["entries"] == [10, 11]
    assert [it["change"] for it in yard.json("why --project Ship")["rows"]] == [2, 1, 1]
    assert yard.json("merge laptop --yes")["entries"] == []
    yard("undo -c laptop")
    yard("merge laptop --yes")
    assert [it["change"] for it in yard.json("why --project Ship")["rows"]] == [3, 1]
    assert kept_the_ship(yard)
    yard("verify")


def test_before_takes_a_period_or_a_session(yard):
    yard.play("close\nsession start\nopen --weeks 1")
    assert "belongs before 11" in yard("note Between --before period:2").text
    assert "Session 1 starts" in yard("note Earlier --before session:1").text
    # No action can be taken between periods, so it goes at the end of the first.
    assert "belongs before 9" in yard("do other Odo rests --before period:2").text
    assert "no period 7" in yard.fails("note Late --before period:7", 2)


def test_undo_asks_before_taking_back_another_authors_entry(yard):
    yard("note Mine --by Sam")
    assert "Sam wrote this" in yard("undo", stdin="n\n", terminal=True).text
    assert yard.head() == 9
    assert "wrote this" not in yard("undo --yes", terminal=True).text
    assert "Undoes entry 8" in yard("undo", terminal=True).text


def test_amend_takes_choose_for_an_answers_options(gm):
    gm(["run", EXAMPLES / "lancer.downtime"])
    answer = next(it for it in gm.json("log --all") if it["command"] == "choose")["entry"]
    said = [gm.attempt(f"amend {answer} {it}=zzz").text for it in ("choose", "options")]
    assert said[0] == said[1]
    assert "no field" not in said[0]


def test_amend_says_how_to_replace_an_action(yard):
    assert "`downtime void 6`" in yard.fails("amend 6 action=heal", 2)
