"""Derived stats, words, tracks, and the stats of the party and of factions, wherever they show."""

import csv
from pathlib import Path

import pytest

from ledger.text.amounts import read_coins
from ledger.text.names import sentence

GAME = """
[game]
title = "Heists"
actions = 2

[stats]
edge = { group = "Skills", derived = "climb + sneak + backing" }
climb = { group = "Skills", whole = true }
sneak = { group = "Skills", whole = true }
half = { on = [], derived = "floor(edge / 2)" }
stress = { size = 9 }
mood = { words = ["calm", "cross", "furious"] }
debt = { visible = "owner" }
burden = { derived = "debt * 2" }
worry = { derived = "burden + 1" }
tier = { on = ["party", "faction"], whole = true }
hold = { on = ["party", "faction"], words = ["strong", "weak"] }
reach = { on = "faction", derived = "tier * 3" }
heat = { on = "party", size = 6 }
suspicion = { on = "party", visible = "gm" }

[values]
backing = "party.tier"
risk = "party.suspicion"

[actions.scout]
help = "Look around, whatever the debt."
options.skill = { type = "stat", required = true, among = ["Skills"] }
roll = { bonus = "skill" }
bands.any = {}

[actions.hide]
help = "Lie low."
roll = { bonus = "0 - risk" }
bands.any = {}

[actions.fall]
help = "Get hurt."
effects = [
    { condition = "Sprain", kind = "harm", level = 2 },
    { choice = { prompt = "Cry out?", picks = { yes = "Yes", no = "No" } } },
    { choice = { prompt = "Get up", picks = { now = "Now", later = "Later" } } },
]
"""


@pytest.fixture
def crew(gm):
    Path("heists.toml").write_text(GAME)
    gm("init Crew --game blank")
    gm("rules add heists.toml")
    gm.play("""
        character add Ash climb=2 sneak=1 stress=5 mood=cross debt=40 --player Sam
        character add Bo --player Jo
        faction add Eels
        set Eels tier=2 hold=weak
        set party tier=1 heat=4 suspicion=3
        open
    """)
    return gm


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_sheet_works_out_derived_stats_and_sizes_its_tracks(crew):
    assert "Edge 4 · Climb 2 · Sneak 1" in (text := crew("sheet Ash").text)
    assert "Stress 5/9 · Mood cross" in text
    assert "Half" not in text
    stats = crew.sheet("Ash")["stats"]
    assert (stats["edge"], stats["half"], stats["mood"]) == (4, 2, 1)
    assert crew.stat("Ash", "edge", "--at 3") == 3


def test_the_party_has_its_sheet_from_the_start(gm):
    gm("init Crows --game blades")
    text = gm("sheet").text
    assert "Heat 0/9" in text
    assert "No characters yet" in text
    assert gm.json("why party heat")["value"] == 0


def test_factions_and_status_give_the_game_s_stats_in_words(crew):
    assert "Tier 2 · Hold weak · Reach 6" in crew("factions").text
    assert crew.json("factions")[0]["stats"] == {"tier": 2, "hold": 1, "reach": 6}
    assert "Party Tier 1 · Hold strong · Heat 4/6" in crew("status").text
    assert "Suspicion" not in crew("status --as Sam").text


def test_why_gives_a_derived_stat_s_expression_and_what_it_comes_from(crew):
    assert crew("why Ash edge").text == (
        "Ash, edge: 4 Worked out as climb + sneak + backing Climb 2 Sneak 1 Tier 1 Party"
    )
    found = crew.json("why Ash half")
    assert (found["value"], found["formula"]) == (2, "floor(edge / 2)")
    assert [(it["stat"], it["value"]) for it in found["inputs"]] == [("edge", 4)]
    assert "Eels, hold: weak" in crew("why Eels hold").text


def test_receipts_give_words_and_levels(crew):
    text = crew("set Ash mood=Furious").text
    assert "mood to furious" in text
    assert "mood cross → furious" in text
    text = crew("do fall Ash").text
    assert "Sprain (harm) at level 2" in text
    assert "waits, as does another" in text
    assert "Cry out? yes" in text
    assert "Get up. now" in text
    assert "Sprain (level 2)" in crew("status").text
    assert crew.sheet("Ash")["layout"]["Harm"] == ["Sprain (level 2)"]


@pytest.mark.parametrize(
    "line",
    [
        "set Ash edge=4",
        "adjust Ash edge=0",
        "character add Cy edge=1",
        "transfer Ash Bo edge=1",
        "split Ash all edge=2",
    ],
)
def test_a_derived_stat_cannot_be_moved(crew, line):
    text = crew.fails(line, 2)
    assert "Edge cannot be changed" in text
    assert "Change climb, sneak or party.tier instead" in text


def test_a_word_is_a_value_and_no_amount(crew):
    assert "is not calm, cross or furious" in crew.fails("set Ash mood=glad", 2)
    assert "downtime set WHO mood=cross" in crew.fails("adjust Ash mood=cross", 2)
    assert "no further than furious" in crew.fails("adjust Ash mood=+2", 1)


def test_a_file_s_private_stat_is_hidden_with_all_that_comes_from_it(crew):
    assert crew.stat("Ash", "worry", "--as Sam") == 81
    assert not {"debt", "burden", "worry"} & crew.sheet("Ash", "--as Jo")["stats"].keys()
    assert "hidden" in crew.fails("why Ash worry --as Jo", 2)
    assert "suspicion" not in crew.sheet("party", "--as Sam")["stats"]
    crew("stat define debt --visible all")
    assert crew.stat("Ash", "worry", "--as Jo") == 81


def test_only_a_roll_that_reads_a_private_stat_is_hidden(crew):
    crew("do scout Ash climb --dice 3")
    assert crew.json(f"show {crew.head()} --as Jo")["rolls"]
    crew("do hide Ash --dice 3")
    assert crew.json(f"show {crew.head()}")["rolls"]
    assert not crew.json(f"show {crew.head()} --as Sam")["rolls"]


def test_an_option_offers_the_stats_that_it_is_among(crew):
    assert "SKILL: climb, sneak hide" in crew("options Ash").text.replace(" (1 action)", "")


def test_exports_have_words_and_derived_stats_and_import_again(crew):
    crew("export out/")
    ash = rows("out/characters.csv")[0]
    assert (ash["edge"], ash["mood"]) == ("4", "cross")
    assert {"stat": "hold", "value": "strong"} in rows("out/party.csv")
    assert rows("out/factions.csv")[0]["reach"] == "6"
    crew("set Ash mood=calm climb=0")
    said = crew("import roster out/characters.csv --prefer file --yes").text
    assert "works it out: edge" in said
    assert (crew.stat("Ash", "mood"), crew.stat("Ash", "edge")) == (1, 4)
    assert "Sound" in crew("verify").text


def test_the_exported_page_explains_a_derived_stat(crew):
    crew("export page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "Worked out as floor" not in page
    assert "Worked out as climb + sneak + backing, from Climb 2, Sneak 1 and Party" in page
    assert "Hold weak" in page


def test_a_game_s_own_file_is_left_to_rules_show(gm):
    gm("init Crows --game blades")
    for line in ("show 1", "show 1 --json", "log --json", "replay --json"):
        assert len(gm(line).out) < 3000


@pytest.mark.parametrize(
    ("coins", "amount", "spelt"),
    [
        ("pp=10,gp=1,ep=0.5,sp=0.1,cp=0.01", "1.5", "1 gp 5 sp"),
        ("pp=10,gp=1,ep=0.5,sp=0.1,cp=0.01", "90pp 1ep", "900 gp 5 sp"),
        ("crown=1,half=0.5,bit=0.125", "1.625", "1 crown 1 half 1 bit"),
    ],
)
def test_change_skips_a_coin_between_two_that_are_ten_apart(coins, amount, spelt):
    purse = read_coins(coins)
    assert purse.spell(purse.read(amount)) == spelt


def test_a_sentence_ends_once():
    said = ["Pay", "Pay?", "Run!", 'Ask "why?"', "Done."]
    assert [sentence(it) for it in said] == ["Pay.", *said[1:]]
