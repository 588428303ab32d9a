from pathlib import Path

import pytest

READS = [
    "status",
    "sheet",
    "projects",
    "factions",
    "threads",
    "log --all",
    "replay",
    "audit",
    "diff 1",
]


@pytest.fixture
def table(gm):
    gm.play("""
        init Crew --game r10
        character add Mara wounds=5
        open --weeks 2
    """)
    return gm


def public_text(gm):
    shows = [f"show {number}" for number in range(1, gm.head() + 1)]
    texts = [gm(f"{it} --at {gm.head() - 1} --public --as-recorded --json").out for it in READS]
    for reading in ("--public", "--public --as-recorded"):
        for line in [*READS, *shows, "why Mara wounds"]:
            texts += [gm(f"{line} {reading}").out, gm(f"{line} {reading} --json").out]
        gm(f"export out {reading}")
        texts += [path.read_text("utf-8") for path in Path("out").iterdir()]
    return "\n".join(texts)


@pytest.mark.parametrize(
    "script",
    [
        "note Viper --secret",
        "thread add Viper --secret\nthread resolve 4",
        "faction add Viper --secret\nstanding Mara Viper +3",
        "character add Viper --secret\ndo award-act\nclose",
        "character rename Mara Viper --secret",
        "give Mara Viper --secret --count 2\ntransfer Mara party Vip\ntake Mara Vip",
        "condition add Mara Viper --secret\ncondition remove Mara Vip",
        "project add Viper --target 1 --item Viper --secret\ndo work Mara Vip --result costly",
        "project add Plot --target 1 --item Viper --earliest-day 15 --secret\n"
        "project tick Plot\nopen\nclose",
        "do heal Mara --result costly --complication Viper --secret --override Viper",
        "session start Viper --secret",
        "thread add Viper\nthread resolve 4\nundo\namend 4 secret=yes --yes",
        "give Mara Viper --secret\nreveal 4\ntake Mara Viper\nundo\nundo",
        "note Viper --secret\nundo --why Viper",
        "note Viper --secret\nvoid 4 --why Viper --yes",
        "character rename Mara Viper\namend 4 secret=yes --yes",
        "project add Plot --target 2\nproject edit Plot --note Viper\namend 5 secret=yes --yes",
        "project add Plot --target 9\nproject edit Plot --hide-progress\n"
        "project tick Plot --why Viper\nvoid 4 --drop 5,6 --yes",
        "note Plain --secret\namend 4 text=Viper --yes",
        "give Mara Viper --secret\nvoid 4 --yes",
        "project add Viper --target 2 --secret\nundo",
        "give Mara Viper\namend 4 secret=yes --yes",
        "faction add Viper\namend 4 secret=yes --yes",
        "adjust Mara wounds=+1 --why Viper --secret --before 3 --yes",
    ],
)
def test_a_secret_reaches_no_public_view(table, script):
    table.play(script)
    assert "Viper" in table("replay").text + table("replay --as-recorded").text
    assert "viper" not in public_text(table).lower()


def test_a_secret_entry_shows_the_number_and_not_the_reason(table):
    table("adjust Mara wounds=+2 --why Poison --secret")
    found = table.json("why Mara wounds --public")
    assert (found["value"], found["rows"][1]["change"]) == (7, 2)
    assert found["rows"][1]["reason"] == "(secret)"
    assert "wounds 5 → 7" in table("show 4 --public").text


def test_errors_and_filters_know_no_secrets(table):
    table.play("project add Viper --target 2 --secret\nnote Viper --who Mara --secret")
    assert "Viper" not in table.fails("why --project Vipr --public", 2)
    assert "Viper" not in table.fails("log --project Vip --public", 2)
    assert table.json("log --text viper --public") == []
    assert [it["entry"] for it in table.json("log --who Mara --public")] == [2, 3]


def test_reveal_makes_an_entry_and_what_it_made_public(table):
    table.play("project add Viper --target 2 --secret\ndo work Mara Viper --result success")
    assert "reveal 4" in table.fails("reveal 5", 1)
    table("reveal 4")
    assert table.project("Viper", "--public --at 5")["progress"] == 1
    assert "works on Viper" in table("log --public").text
    assert "public already" in table.fails("reveal 4", 1)
    table("undo")
    assert table.json("projects --public") == []


def test_a_project_can_show_its_name_and_hide_its_progress(table):
    table.play("""
        project add Doom --target 900
        project tick Doom +777
        project edit Doom --hide-progress
        do work Mara Doom --result success
    """)
    assert table.project("Doom", "--public")["progress"] is None
    assert table.project("Doom")["progress"] == 778
    assert not any(number in public_text(table) for number in ("777", "778"))
    assert "hidden" in table.fails("why --project Doom --public", 2)
    table("reveal 4")
    assert table.project("Doom", "--public")["progress"] == 778
