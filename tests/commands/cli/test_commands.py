"""What all commands share, and the ones that every game has."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.driver import PROGRAM


@pytest.fixture
def table(gm):
    gm.play("""
        init "Long Haul" --game r10
        character add Mara wounds=3 --player Sam
        character add Marat
        character add "Zoë Ångström"
        faction add "Dock Union"
    """)
    return gm


def test_init_names_the_file_and_never_overwrites(gm):
    assert gm.json("init 'Café: Nights!' --game R10")["entry"] == 1
    assert os.listdir() == ["cafe-nights.campaign"]
    assert "already exists" in gm.fails("init 'cafe nights' --game r10", 2)
    gm.fails("init Other --game chess", 2)
    gm("init Other --game r10 --dry-run")
    assert os.listdir() == ["cafe-nights.campaign"]


def test_init_with_a_key_can_be_retried(gm):
    assert [gm.json("init Crew --game r10 --key start")["entry"] for _ in range(2)] == [1, 1]


def test_counts_and_standings_keep_within_the_limit(table):
    for line in ("give Mara Sand --count 1000000000000", "standing Mara Dock 1000000000000"):
        table(line)
        assert "10^12" in table.fails(line, 2)


def test_which_campaign(table, monkeypatch):
    table("-c other.campaign init Other --game r10")
    assert "2 campaigns" in table.fails("status", 2)
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", "other.campaign")
    assert table.json("status")["name"] == "Other"
    for line in (
        "--json -c long-haul.campaign status",
        "status --campaign=long-haul.campaign --json",
    ):
        assert table(line).json["name"] == "Long Haul"


def test_init_makes_the_campaign_that_the_environment_awaits(gm, monkeypatch):
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", "ours.campaign")
    gm("init First --game r10")
    gm("init Second --game r10")
    gm("demo")
    assert gm.json("status")["name"] == "First"
    assert sorted(os.listdir()) == ["demo-r10", "ours.campaign", "second.campaign"]
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", str(Path("later.campaign").absolute()))
    gm("demo")
    assert not Path("later.campaign").exists()


def test_with_no_campaign_help_still_reads(gm):
    assert "downtime init" in gm.fails("do heal Mara", 2)
    assert "downtime init" in gm.fails("character add Mara", 2)
    assert "--player" in gm("character add --help").out
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("typed", "name"), [("mara", "Mara"), ("MARAT", "Marat"), ("zoe ang", "Zoë Ångström")]
)
def test_names_match_loosely_and_an_exact_one_wins(table, typed, name):
    assert table.sheet(typed)["name"] == name


def test_a_miss_suggests_and_an_ambiguous_name_lists(table):
    assert "Did you mean Mara" in table.fails("adjust Mraa xp=+1", 2)
    assert "Mara or Marat" in table.fails("adjust mar xp=+1", 2)
    assert "is taken" in table.fails("character add MARA", 2)
    table("character add Mar")


def test_an_exact_name_wins_even_when_finished_long_ago(table):
    table.play("project add Fence --target 1\nproject tick Fence\nproject add Fences --target 5")
    table.play("note Rain\n" * 120)
    assert "Fence is done" in table.fails("project tick fence +1", 1)
    table.play("project add Fence --target 3\nproject tick fence +2")
    assert [it["progress"] for it in table.json("projects")] == [1, 0, 2]


def test_stats_have_one_spelling_and_take_dice_notation(table):
    table.play("set Mara 'Max HP=10' dex=3D combat=d8 gold=1,200\nadjust Mara max_hp=-2")
    assert table.sheet("Mara")["stats"] == {
        "wounds": 3, "xp": 0, "max-hp": 8, "dex": 3, "combat": 8, "gold": 1200,
    }  # fmt: skip


@pytest.mark.parametrize("slip", ["wonds", "wuonds", "woundss", "woands"])
def test_a_slip_in_a_stats_name_is_warned_of(table, slip):
    assert 'meant "wounds"' in table(f"adjust Mara {slip}=+1").err


@pytest.mark.parametrize("line", ["adjust Mara wonds=+1 --dry-run", "run -"])
def test_the_warning_of_a_slip_names_its_entry_which_may_not_be_the_newest(table, line):
    assert "`downtime void 6`" in table(line, stdin="adjust Mara wonds=+1\nnote Later").err


def test_several_characters_at_once(table):
    table.play("character retire Marat\nadjust all xp=+2\nstanding mara,zoe Dock -5")
    assert [it["stats"]["xp"] for it in table.json("sheet")] == [2, 0, 2]
    assert table.json("factions")[0]["standings"] == {"Mara": -5, "Zoë Ångström": -5}


def test_a_list_may_be_given_by_repeating_its_option(table):
    table("do award-act --to Mara --to zoe")
    table.play("do award-act --to Mara --to zoe")
    assert [it["stats"]["xp"] for it in table.json("sheet")] == [10, 0, 10]


def test_things_and_stats_move_between_sheets(table):
    table.play("""
        give Mara Rope --count 3 --kind gear
        set Mara credits=100
        transfer Mara Marat rop --count 2
        transfer Mara Marat credits=40
        take Marat rope
        condition add all Wanted
        condition remove Mara want
    """)
    assert (table.holdings("Mara"), table.holdings("Marat")) == ({"Rope": 1}, {"Rope": 1})
    assert [it["change"] for it in table.json("why Marat rope")["rows"]] == [2, -1]
    assert table.sheet("Marat")["holdings"][0]["kind"] == "gear"
    assert (table.stat("Mara", "credits"), table.stat("Marat", "credits")) == (60, 40)
    assert (table.conditions("Mara"), table.conditions("Marat")) == ([], ["Wanted"])
    assert "has 60" in table.fails("transfer Mara Marat credits=61", 1)
    assert "has 1 of Rope" in table.fails("take Mara Rope --count 2 --override yes", 1)


def test_a_newcomer_gets_the_periods_full_budget(table):
    table.play("open --weeks 2\ncharacter add Odo\ngrant Odo --actions 2")
    assert table.sheet("Odo")["actions_left"] == 8
    assert "still open" in table.fails("advance --days 3", 1)
    table.play("close\nadvance --weeks 1")
    assert table.json("status")["day"] == 21


def test_a_projects_life(table):
    def after(line):
        table(line)
        [project] = table.json("projects")
        return project["progress"], project["status"]

    assert after("project add Heat --target 4") == (0, "open")
    assert after("project tick Heat +3") == (3, "open")
    assert after("project tick Heat -1") == (2, "open")
    table.fails("project tick Heat -3", 1)
    table.fails("project edit Heat --target 1", 1)
    assert after("project abandon Heat") == (2, "abandoned")
    assert after("project reopen Heat") == (2, "open")
    assert after("project edit Heat --target 2 --name Cold") == (2, "done")


def test_threads_resolve_by_id_or_by_text(table):
    table.play("thread add 'Owes Pell'\nthread add 'Watched'\nthread resolve owes")
    assert table.open_threads() == ["Watched"]
    table(f"thread resolve {table.json('threads')[1]['id']}")
    assert "already resolved" in table.fails("thread resolve 7", 1)


def test_a_write_reports_its_entry_and_events(table):
    table("open")
    assert table.json("do heal Mara --result success --dry-run")["entry"] is None
    receipt = table.json("do heal Mara --result success --by Sam")
    assert receipt["entry"] == 7
    assert [it["type"] for it in receipt["events"]] == ["ActionSpent", "RollMade", "WoundsHealed"]
    assert [it["by"] for it in table.json("log -n 2")] == ["GM", "Sam"]


def test_with_json_an_error_is_one_value_too(table):
    result = table.attempt("sheet Nobody --json")
    assert (result.status, "Nobody" in result.json["error"], "Nobody" in result.err) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("project add Job --target -1", "1 or more"),
        ("project add Job --target 0", "1 or more"),
        ("project add Job --target many", "not a whole number"),
        ("project add Job", "--target"),
        ("character add ' '", "empty"),
        ("character add all", "whole crew"),
        ("character add \u200b", "empty"),
        ("character add Odo wounds", "NAME=VALUE"),
        ("set Mara xp=1.5", "not a whole number"),
        ("set Mara xp=1 XP=2", "twice"),
        ("set Mara player=2", "not a stat"),
        ("rules set healing=soft", "standard"),
        ("do heel Mara", "Did you mean heal"),
        ("shet Mara", "sheet"),
        ("sheet --bogus", "--help"),
        ("note \udcff", "not text"),
        (f"character add {'x' * 201}", "limit is 200"),
        (f"note {'x' * 20_001}", "limit is 20,000"),
        (f"note x --why {'x' * 20_001}", "limit is 20,000"),
        ("set Mara xp=1000000000001", "10^12"),
        (f"set Mara xp={'9' * 5000}", "10^12"),
        ("adjust Mara wounds=+1000000000000", "10^12"),
        ("advance --days 36501", "100 years"),
        (f"do heal Mara --dice {'1,' * 101}", "limit of 100"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_bad_input_names_its_cause(table, line, said):
    assert said in table.fails(line, 2)


def test_a_pool_past_the_limit_is_refused(table):
    table.play("open\nrules set dice=stand-in\nset Mara wounds=1000000000000")
    assert "limit is 100" in table.fails("do heal Mara", 2)


def test_users_text_stays_text(table):
    table(["note", "\x1b[2J[bold]hi[/bold] {0} %s", "--why", "-5 for \x07rudeness"])
    table(["note", "- a bullet"])
    printed = table("log").out + table("show 6").out
    assert not {"\x1b", "\x07"} & set(printed)
    assert "[bold]hi[/bold] {0} %s" in printed
    assert "- a bullet" in printed


@pytest.mark.parametrize("columns", [40, 80])
def test_views_fit_the_terminal(gm, monkeypatch, columns):
    gm("demo")
    monkeypatch.chdir("demo-r10")
    monkeypatch.setenv("COLUMNS", str(columns))
    for line in ("status", "sheet", "projects", "threads", "log", "replay", "why Mara wounds"):
        assert max(map(len, gm(line).out.splitlines())) <= columns, line


def test_a_closed_pipe_is_no_error(table):
    table.play(f"note {'word' * 500}\n" * 200)
    with subprocess.Popen(
        [*PROGRAM, "log", "--all"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as log:
        log.stdout.readline()
        log.stdout.close()
        assert (log.stderr.read(), log.wait()) == (b"", 0)


def unread(*words, stdin=""):
    """The exit status of a command whose output nobody reads."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run(
            [*PROGRAM, *words], input=stdin.encode(), stdout=pipe, stderr=pipe, check=False
        )
    return done.returncode


@pytest.mark.parametrize(
    ("line", "status"),
    [("--help", 0), ("sheet Nobody", 2), ("sheet Nobody --json", 2), ("void 2 --yes", 1)],
)
def test_a_closed_pipe_leaves_the_exit_status_as_it_is(table, line, status):
    table("adjust Mara xp=+1")
    assert unread(*line.split()) == status


def test_a_warning_that_nobody_reads_does_not_cost_a_script_its_entries(table):
    assert unread("run", "-", stdin="adjust Mara wonds=+1\nadjust Mara xp=+2") == 0
    assert table.stat("Mara", "xp") == 2


def test_help_loads_neither_pydantic_nor_the_store(gm):
    program = [PROGRAM[0], "-X", "importtime", *PROGRAM[1:], "--help"]
    imported = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    assert "click" in imported
    assert "pydantic" not in imported
    assert "eventsourcing" not in imported


class TestRun:
    def test_a_script_is_all_or_none(self, table):
        script = "adjust Mara xp=+1  # fine\n\nadjust Nobody xp=+1"
        assert "line 3" in table.fails("run -", 2, stdin=script)

    def test_each_line_is_an_entry_with_the_scripts_options(self, table):
        Path("night.txt").write_text("note One\nnote Two --by Sam\n")
        assert table.json("run night.txt --by Jo --key night")["entries"] == [6, 7]
        assert [it["by"] for it in table.json("log -n 2")] == ["Jo", "Sam"]
        assert table.json("run night.txt --key night")["repeat"]
        assert table.json("run night.txt --dry-run")["entry"] is None
        assert table.head() == 7

    def test_a_scripts_key_outlives_a_line_with_its_own(self, table):
        for _ in range(2):
            table("run - --key night", stdin="note One --key first\nnote Two")
        assert table.head() == 7

    def test_late_entries_are_only_shown_without_yes(self, table):
        assert "--yes" in table("run - --before 3", stdin="adjust Mara xp=+1").text
        table("run - --before 3 --yes", stdin="adjust Mara xp=+1")
        assert table.stat("Mara", "xp", "--at 3") == 1

    def test_an_answer_that_does_not_fit_never_cancels_the_ledgers_roll(self, gm):
        gm.faces += [3]
        script = "init A --game lancer\ncharacter add Mo\nopen\ndo gather-information Mo Gov\n"
        assert "passed over" in gm.play(script + "choose Mo evidence").err
        assert [it["entry"] for it in gm.json("status")["choices"]] == [4]

    def test_a_failed_script_makes_no_campaign(self, gm):
        gm.fails("run -", 2, stdin="init New --game r10\nsheet Nobody")
        assert os.listdir() == []

    @pytest.mark.parametrize(
        "line", ["void 2", "run -", "export out", "init X --game r10", "note x -c y"]
    )
    def test_what_a_script_may_not_do(self, table, line):
        assert "line 2" in table.fails("run -", 2, stdin=f"note Hello\n{line}")


def test_the_demo_runs_twice_and_overwrites_nothing(gm):
    first = gm("demo")
    assert "Try next" in first.text
    before = {path: path.read_bytes() for path in Path("demo-r10").rglob("*") if path.is_file()}
    assert gm.json("demo")["folder"] == "demo-r10-2"
    assert {path: path.read_bytes() for path in before} == before
    assert sorted(os.listdir()) == ["demo-r10", "demo-r10-2"]


def test_a_bare_sheet_says_so(gm):
    gm.play("init Crew --game blank\ncharacter add Mara")
    assert gm("sheet Mara").text == "Mara Nothing on the sheet yet."


def test_an_unknown_action_says_where_all_are_listed(gm):
    gm("init Crew --game nkog")
    assert "`downtime do --help` lists them" in gm.fails("do xyzzy", 2)
