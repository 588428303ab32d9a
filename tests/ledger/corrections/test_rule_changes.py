"""Correcting entries that an earlier release's rules decided, and hiding entries again."""

import pytest

from ledger import Ledger
from ledger.engine import effects
from ledger.games import load_game
from ledger.games.r10 import healing


@pytest.fixture
def upgraded(gm, monkeypatch):
    """Entries 4 and 5 took Mara from 5 Wounds to 2 and to 1. Today a success would heal one."""
    gm.play("""
        init Crew --game r10
        character add Mara wounds=5 --player Sam
        open --weeks 2
        do heal Mara --facility 2 --medicine 2 --result success
        do heal Mara --facility 2 --medicine 2 --result success
    """)
    monkeypatch.setitem(healing.HEALED, "success", (lambda wounds: 1, "One heals."))
    monkeypatch.setattr(load_game("r10"), "version", load_game("r10").version + 1)
    yield gm
    gm("verify")


def test_an_entry_records_the_version_of_its_rules(upgraded):
    upgraded("note Today")
    with Ledger.open("crew.campaign") as ledger:
        old, new = (ledger.history.entry(it).outcome.rules for it in (5, 6))
    assert new == old + 1


@pytest.mark.parametrize(
    "amend",
    ["4 why=typo", "4 by=Sam", "4 secret=yes", "2 secret=yes", "2 player=Jo", "2 name=Mira"],
)
def test_words_and_secrecy_move_no_number(upgraded, amend):
    for line in (f"amend {amend} --yes", "void 6 --yes"):
        receipt = upgraded.json(line)
        assert [it for it in receipt["changes"] if "wounds" in str(it)] == []
        assert upgraded.json("sheet")[0]["stats"]["wounds"] == 1
        assert receipt["warnings"] == []


def test_an_entry_hidden_under_newer_rules_is_hidden(upgraded):
    upgraded("amend 2 secret=yes --yes")
    assert "heals" not in upgraded("log --all --public").text


def test_a_complication_is_reworded_in_place(gm, monkeypatch):
    gm.play("""
        init Crew --game r10
        character add Mara
        project add Ship --target 9
        open --weeks 1
        do work Mara Ship --result costly-success --complication Dbet
    """)
    advance = effects.advance_project
    monkeypatch.setattr(effects, "advance_project", lambda p, it, by, *a: advance(p, it, 5, *a))
    before = gm.project("Ship")["progress"]
    gm("amend 5 complication=Debt --yes")
    assert (gm.project("Ship")["progress"], gm.open_threads()) == (before, ["Debt"])


@pytest.mark.parametrize("line", ["amend 4 result=failure", "amend 4 result=critical-success"])
def test_a_restatement_under_newer_rules_says_so_in_its_preview(upgraded, line):
    assert any(it["entry"] == 4 and "newer" in it["text"] for it in upgraded.json(line)["remarks"])
    assert "The rules have changed" in upgraded(line).text


def test_a_restatement_under_the_same_rules_does_not(gm):
    gm.play("init Crew --game r10\ncharacter add Mara\nadjust Mara xp=+1")
    assert "rules" not in gm("amend 3 xp=2").text


@pytest.mark.parametrize("fields", ["secret=yes text=Yarrow", "secret=yes"])
def test_an_amend_hides_a_revealed_entry_again(gm, fields):
    gm.play("init Crew --game r10\nnote Xanthe --secret\nreveal 2")
    gm(f"amend 2 {fields} --yes")
    for reading in ("", "--as-recorded"):
        said = gm(f"log --all --public {reading}").text
        assert "Yarrow" not in said
        assert "Xanthe" not in said
    gm("reveal 2")
    assert "(secret)" not in gm("show 2 --public").text


@pytest.mark.parametrize("field", ["text", "why"])
def test_a_secret_amend_puts_no_words_on_a_public_entry(gm, field):
    gm.play("init Crew --game r10\nnote Xanthe")
    assert "secret=yes" in gm.fails(f"amend 2 {field}=Yarrow --secret --yes", 2)
    gm(f"amend 2 {field}=Yarrow secret=yes --secret --yes")
    assert "Yarrow" not in gm("log --all --public").text


def test_a_secret_amend_of_a_number_says_that_the_entry_stays_public(gm):
    gm.play("init Crew --game r10\ncharacter add Mara xp=1")
    assert "stays public" in gm("amend 2 xp=2 --secret --yes").text
