"""A definition is an entry: it has versions, and corrections see the one that was in force."""

from pathlib import Path

import pytest

WAGE = """
[stats.coin]
[actions.toil]
help = "Work for pay."
effects = [{{ stat = "coin", by = {0} }}]
choice.picks.tip = {{ text = "Take a tip", effects = [{{ stat = "coin", by = {0}0 }}] }}
"""


def test_a_new_version_leaves_old_entries_and_waiting_choices_as_they_were(gm, brew):
    gm(brew(WAGE.format(1)))
    opened = gm.json("open --actions 2")["entry"]
    gm("do toil Ada")
    gm(brew(WAGE.format(2)))
    gm("do toil Bo --choose tip")
    assert "No longer among the actions: toil" in gm(brew("[stats.coin]")).text
    Path("house.toml").unlink()
    gm("choose Ada tip")
    gm.fails("do toil Ada", 2)
    assert gm.json(f"amend {opened} actions=3 --yes")["conflicts"] == []
    assert (gm.stat("Ada", "coin"), gm.stat("Bo", "coin")) == (11, 22)
    assert gm(f"rules show house --at {opened}").out == WAGE.format(1)
    gm("verify")


def test_amending_the_file_restates_what_was_played_under_it(gm, brew):
    added = gm.json(brew(WAGE.format(1)))["entry"]
    gm.play("open\ndo toil Ada --choose tip")
    brew(WAGE.format(3))
    gm(f"amend {added} file=house.toml --yes")
    assert gm.stat("Ada", "coin") == 33
    assert [it["entry"] for it in gm.json(f"void {added}")["conflicts"]] == [added + 2]


def test_rules_lists_homebrew_and_undo_takes_it_away(gm, brew):
    gm(brew(WAGE.format(1)))
    assert gm.json("rules")["homebrew"] == [
        {"name": "house", "actions": {"toil": "Work for pay."}, "stats": ["coin"], "tables": []}
    ]
    assert "toil Work for pay." in gm("do --help").text
    gm("undo")
    assert gm.json("rules")["homebrew"] == []
    gm(brew(WAGE.format(1)) + " --dry-run")
    assert "no actions" in gm.fails("do toil Ada", 2)


def test_secret_homebrew_and_its_uses_stay_secret_until_it_is_revealed(gm, brew):
    added = gm.json(brew(WAGE.format(1)) + " --secret")["entry"]
    gm.play("open\ndo toil Ada")
    for line in ("rules", "log", "status", f"show {added}", "replay"):
        assert "toil" not in gm(f"{line} --public --json").out
    gm(f"reveal {added}")
    assert "toil" in gm("log --public").text


def test_a_game_that_counts_days(gm, brew):
    text = '[game]\ndays = 10\n[actions.rest]\nhelp = "Rest."\ncost.days = 4\n'
    gm("open")
    assert "a period is open" in gm.fails(brew(text), 1)
    gm("close")
    gm(brew(text + "effects = [{ budget = -1 }]"))
    gm.play("open\ndo rest Ada")
    assert gm.sheet("Ada")["days_left"] == 5


def test_a_table_that_calls_for_itself_comes_to_an_end(gm, brew):
    text = """
        tables.more.rows = [{ text = "More", effects = [{ give = "Pebble" }, { table = "more" }] }]
        actions.dig = { help = "Dig.", effects = [{ table = "more" }] }
    """
    gm.play(f"{brew(text)}\nopen\ndo dig Ada")
    assert gm.holdings("Ada") == {"Pebble": 20}


@pytest.mark.parametrize(("dice", "found"), [("1,1", "Dust"), ("3,4", "Tin"), ("6,6", "Gold")])
def test_a_table_with_spans_and_options_that_python_has_words_for(gm, brew, dice, found):
    text = """
        [tables.seam]
        dice = 2
        sides = 6
        rows = [
            { least = 12, text = "Gold", effects = [{ give = "Gold", on = "party" }] },
            { most = 6, text = "Dust", effects = [{ give = "Dust", on = "party" }] },
            { least = 7, most = 11, text = "Tin", effects = [{ give = "Tin", on = "party" }] },
        ]
        [actions.dig]
        help = "Dig."
        options.for = { type = "character" }
        options.command = { type = "word", words = ["slow", "fast"] }
        effects = [{ table = "seam" }, { condition = "Told to go {command}", on = "for" }]
    """
    gm.play(f"{brew(text)}\nopen\ndo dig Ada --for Bo --command fa --dice {dice}")
    assert (gm.holdings("party"), gm.conditions("Bo")) == ({found: 1}, ["Told to go fast"])


CARDS = """
[stats.coin]
[tables.luck]
rows = ["A brawl.", "A debt."]
[actions.bet]
help = "Play cards."
options.place = { required = true }
options.stake = { type = "number", least = 2 }
roll = { dice = 2 }
bands.lose = { label = "Cleaned out", most = 6, effects = [{ table = "luck" }] }
bands.win = { least = 7, effects = [{ stat = "coin", by = "stake" }] }
"""


def test_an_action_needs_no_summary_and_a_number_no_default(gm, brew):
    gm.play(f"{brew(CARDS)}\nopen")
    assert "Ada takes the action bet (Docks): Win" in gm("do bet Ada Docks --total 7").text
    assert gm.stat("Ada", "coin") == 2


def test_a_correction_names_the_table_that_it_needs_a_roll_on(gm, brew):
    gm.play(f"{brew(CARDS)}\nopen")
    entry = gm.json("do bet Ada Docks --dice 6,6")["entry"]
    assert "d2 on the luck table" in gm.fails(f"amend {entry} dice=1,1 --yes", 2)
    gm(f"amend {entry} dice=1,1,2 --yes")
    assert "Luck: A debt." in gm(f"show {entry}").text
