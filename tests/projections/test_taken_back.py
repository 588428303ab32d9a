"""What players can read of an entry that has been undone or voided."""

from pathlib import Path

import pytest

from tests.projections.test_secrets import public_text

SLIPS = [
    "note Viper",
    "give Mara Viper --note Viper",
    "condition add Mara Viper",
    "project add Viper --target 4",
    "character add Viper",
    "faction add Viper",
    "thread add Viper --who Mara",
    "shop add Viper --price gold=1",
    "adjust Mara wounds=+1 --why Viper",
    "character rename Odo Viper",
    "amend 2 why=Viper --yes",
]


@pytest.fixture
def gm(gm):
    gm.play("""
        init Crew --game r10
        character add Mara wounds=3 gold=9 --player Sam
        character add Odo --player Jo
        rules set dice=stand-in
    """)
    return gm


@pytest.mark.parametrize("slip", SLIPS)
def test_an_undone_entry_leaves_no_words(gm, slip):
    gm(slip)
    gm("undo")
    assert "Viper" not in public_text(gm)
    gm("export page.html")
    assert "Viper" not in Path("page.html").read_text("utf-8")
    assert "Viper" in gm("log").text
    assert gm.json("show 5 --as Sam")["status"] == "undone"
    gm("redo")
    assert "Viper" in gm("log --public").text


def test_its_roll_stays_in_sight_and_its_author_reads_it_all(gm):
    gm("do heal Mara --facility 2 --dice 3,4,1,2,5,6 --override Flashback --why Viper --by Sam")
    gm("undo")
    seen = gm.json("show 5 --as Jo")
    assert [it["faces"] for it in seen["rolls"]] == [[3, 4, 1, 2, 5, 6]]
    assert (seen["summary"], seen["why"], seen["secret"]) == ("(taken back)", None, False)
    assert gm.json("show 5 --as Sam")["why"] == "Viper"


def test_a_secret_roll_does_not(gm):
    gm("do heal Mara --facility 2 --dice 3,4,1,2,5,6 --override Flashback --secret")
    gm("undo")
    assert gm.json("show 5 --as Jo")["rolls"] == []


@pytest.mark.parametrize("slip", SLIPS)
def test_a_voided_entry_says_that_it_can_be_read_and_can_be_hidden(gm, slip):
    gm(slip)
    assert "Players can still read entry 5" in gm("void 5 --yes").text
    assert "Viper" in gm("log --public").text
    gm("amend 5 secret=yes --yes")
    assert "Viper" not in public_text(gm)
    assert gm.json("show 5")["status"] == "voided"
    gm("verify")


def test_voiding_a_secret_has_nothing_to_say(gm):
    gm("note Viper --secret")
    assert "still_public" not in gm.json("void 5 --yes")


def test_an_undone_entry_can_be_hidden_from_its_author_too(gm):
    gm("note Viper --by Sam")
    gm("undo")
    gm("amend 5 secret=yes --yes")
    assert "Viper" not in gm("log --as Sam").text
    gm("verify")


def test_a_hidden_entry_comes_back_as_a_secret(gm):
    gm.play("give Mara Viper\nvoid 5 --yes\namend 5 secret=yes --yes\nvoid 6 --yes")
    assert gm.holdings("Mara") == {"Viper": 1}
    assert "Viper" not in public_text(gm)
    gm("verify")


def test_nothing_else_of_a_struck_entry_can_be_amended(gm):
    gm.play("note Viper\nvoid 5 --yes")
    assert "amend 5 secret=yes" in gm.fails("amend 5 text=Adder --yes", 1)
    assert "already says" in gm.fails("amend 5 secret=no --yes", 2)


def test_hiding_is_merged(gm):
    gm("backup other.db")
    for line in ("note Viper", "void 5 --yes", "amend 5 secret=yes --yes"):
        gm(f"{line} -c other.db")
    gm("note Ours")
    gm("merge other.db --yes")
    assert "Viper" in gm("log").text
    assert "Viper" not in public_text(gm)
