"""The options that many commands share, wherever on the line they stand."""

from pathlib import Path

import pytest

from commands.cli.dispatch import Everywhere

DISGUISE = """
[actions.pose]
help = "Pass for someone else."
summary = "{who} poses as {as} before {seen-by}"
options.as = { help = "The disguise." }
options.seen-by = { help = "The witness." }
effects = [{ stat = "xp", by = 1 }]
"""


@pytest.fixture
def gm(gm):
    gm.play("""
        init Quay --game r10
        character add Mara --player Sam
        character add Odo --player Ana
    """)
    return gm


def seen(gm, view):
    return [it["name"] for it in gm.json(f"projects {view}")]


@pytest.mark.parametrize(
    ("words", "location", "json"),
    [
        (["-c", "a", "--json", "status"], "a", True),
        (["do", "-ca", "heal", "--json"], "a", True),
        (["do", "heal", "Mara", "--campaign=a b"], "a b", False),
        (["status", "-c", "a", "-c", "-b"], "-b", False),
        (["note", "x", "--why", "--json", "--by", "-c"], None, False),
        (["give", "Mara", "Axe", "--note", "-scratched"], None, False),
        (["note", "-c is no option here"], None, False),
        (["note", "--", "--json"], None, False),
        (["--json", "status", "-c"], None, True),
    ],
)
def test_the_campaign_and_json_are_found_first(words, location, json):
    assert Everywhere.of(words)[:2] == (location, json)


@pytest.mark.parametrize("line", ["note x -c b", "-c b note x", "do --campaign=b heal Mara"])
def test_a_line_of_a_script_names_no_campaign(gm, line):
    assert "line 2: A script works on one campaign" in gm.fails("run -", 2, stdin=f"open\n{line}")


def test_an_error_has_a_code_and_data(gm):
    error = gm.attempt("run - --json", stdin="note x\nseal").json
    assert error["code"] == "not-a-line"
    assert error["data"] == {"command": "seal", "line": 2, "remedy": None}


def test_lines_fall_back_on_the_audience_of_their_script(gm):
    script = """
        project add Heist --target 3
        project add Trap --target 3 --secret
        project add Gift --target 3 --seen-by Ana
    """
    gm("run - --seen-by Sam", stdin=script)
    views = ("--as Sam", "--as Ana", "--public")
    assert [seen(gm, it) for it in views] == [["Heist"], ["Gift"], []]


def test_an_empty_audience_is_not_taken_for_everyone(gm):
    assert "names no player" in gm.fails("note x --seen-by ''", 2)


def test_homebrew_keeps_the_names_of_its_options(gm):
    Path("disguise.toml").write_text(DISGUISE)
    gm.play("rules add disguise.toml\nopen")
    gm("odds pose Mara --as guard --seen-by Warden")
    gm("do pose Mara --as guard --seen-by Warden")
    assert "Mara poses as guard before Warden" in gm("log --public").text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("why --as Sam --project ", ["Heist"]),
        ("why --as=Ana --project ", []),
        ("status --as S", ["Sam"]),
        ("note x --seen-by Sam,", ["Sam,Ana"]),
    ],
)
def test_completion_knows_the_players(gm, monkeypatch, line, words):
    gm("project add Heist --target 3 --seen-by Sam")
    monkeypatch.setenv("_DOWNTIME_LINE", f"downtime {line}")
    assert [it.split("\t")[0] for it in gm("completion fish").out.splitlines()[1:]] == words
