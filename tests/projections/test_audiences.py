"""Secrets that some players see."""

import shutil
from pathlib import Path

import pytest

PLAYERS = ("Sam", "Alex", "Jo")


@pytest.fixture
def gm(gm):
    gm("init Quay --game r10")
    for name, player in zip(("Mara", "Tov", "Ines"), PLAYERS, strict=True):
        gm(f"character add {name} --player {player}")
    return gm


def who_reads(gm, word, line="log --all"):
    assert word not in gm.attempt(f"{line} --public").text
    return [it for it in PLAYERS if word in gm.attempt(f"{line} --as {it}").text]


def test_an_audience_sees_the_entry_and_what_it_made(gm):
    assert "Alex and Sam see it all" in gm("give Mara Dagger --seen-by sam,AL").text.replace(
        "Sam and Alex", "Alex and Sam"
    )
    for line in ("log", "sheet Mara", "show 5", "replay", "sheet Mara --at 5 --as-recorded"):
        assert who_reads(gm, "Dagger", line) == ["Sam", "Alex"]


def test_a_name_that_plays_nobody_writes_nothing(gm):
    assert "Did you mean Sam?" in gm.fails("note Plot --seen-by Samm", 2)
    assert "whom Sam plays" in gm.fails("note Plot --seen-by Mara", 2)
    assert "names no player" in gm.fails(["note", "Plot", "--seen-by", ""], 2)
    assert gm.head() == 4
    gm("character add Spy --player Kim --seen-by Kim")
    assert "Spy" in gm("sheet --as Kim").text


def test_what_stems_from_two_secrets_needs_both(gm):
    gm("project add Mutiny --target 6 --seen-by Sam,Alex")
    said = gm("project tick Mutiny +1 --why Whispers --seen-by Alex,Jo").text
    assert "Alex sees it all" in said
    assert "Jo cannot see it all, as it concerns secret entry 5" in said
    assert who_reads(gm, "Whispers") == ["Alex"]
    assert "Mutiny" not in gm.fails("why --project Mutinx --as Jo", 2)


def test_reveal_to_lists_what_they_will_see_and_tells_nobody_else(gm):
    gm("project add Mutiny --target 6 --secret")
    gm("project tick Mutiny +1 --why Whispers")
    assert gm.json("reveal 5 --to sam --dry-run")["revealed"] == [5, 6]
    assert "Sam will now see" in gm("reveal 5 --to sam").text
    assert who_reads(gm, "Whispers") == who_reads(gm, "revealed") == ["Sam"]
    assert "already" in gm.fails("reveal 5 --to Sam", 1)
    gm("undo")
    assert who_reads(gm, "Whispers") == []
    gm("redo")
    gm("void 7 --yes")
    assert who_reads(gm, "Whispers") == []
    # Entry 7, the voided reveal, tells of nothing secret any more.
    assert gm.json("reveal 5")["revealed"] == [5, 6, 7]


def test_reveal_to_shows_hidden_progress_to_them_alone(gm):
    gm("project add Storm --target 8 --hide-progress")
    gm("project tick Storm +3")
    assert "3 of 8" in gm("reveal 5 --to Jo").text
    assert who_reads(gm, "3/8", "projects") == ["Jo"]


def test_an_amend_replaces_the_audience(gm):
    gm("note Plot")
    gm("amend 5 seen-by=Sam --yes")
    gm("reveal 5 --to Jo")
    assert who_reads(gm, "Plot") == ["Sam", "Jo"]
    assert "Alex sees it all" in gm("amend 5 seen-by=alex --yes").text
    assert who_reads(gm, "Plot") == ["Alex"]
    gm("amend 5 seen-by= --yes")
    assert who_reads(gm, "Plot") == []
    gm("undo")
    assert who_reads(gm, "Plot") == ["Alex"]
    gm("void 8 --yes")
    assert who_reads(gm, "Plot") == ["Sam", "Jo"]


def test_work_is_credited_only_for_those_who_saw_it(gm):
    gm("project add Wall --target 9")
    gm("project tick Wall +2 --who Mara")
    gm("project tick Wall +3 --who Tov --seen-by Alex")
    for finish in ("note Rain", "project tick Wall +4"):
        gm(finish)
        shares = [gm.json(f"projects --as {it}")[0]["contributions"] for it in ("Sam", "Alex")]
        assert shares == [{"Mara": 2}, {"Mara": 2, "Tov": 3}]


def test_a_merge_carries_audiences_to_their_new_numbers(gm):
    Path("away").mkdir()
    copy = shutil.copy(next(Path().glob("*.campaign")), "away/copy.campaign")
    for line in ("note Plot --seen-by Sam", "reveal 5 --to Jo", "note Ruse --secret"):
        gm(f"{line} -c {copy}")
    gm(f"amend 7 seen-by=Alex --yes -c {copy}")
    gm("note Feud --secret")
    gm(f"merge {copy} --yes")
    seen = [who_reads(gm, it) for it in ("Plot", "Ruse", "Feud")]
    assert seen == [["Sam", "Jo"], ["Alex"], []]
