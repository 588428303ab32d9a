"""Paths and quotes, as they are typed on any system."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands.cli.write.scripts import split_line
from ledger.messages.quoting import quoted
from tests.driver import PROGRAM

HOMEBREW = """
[stats.xp]
[actions.nap]
help = "Sleep."
effects = [{ stat = "xp", by = 1 }]
"""


@pytest.fixture
def home(gm, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    gm.play("init Quay --game lancer\ncharacter add Mara")
    return folder


@pytest.mark.parametrize("where", ["command line", "shell"])
def test_a_tilde_starts_a_path_at_home(gm, home, where):
    (home / "week.txt").write_text("rules add ~/house.toml\nimport roster ~/crew.csv --yes")
    (home / "house.toml").write_text(HOMEBREW)
    (home / "crew.csv").write_text("name\nOdo")
    for line in (
        *("run ~/week.txt", "export ~/a.jsonl", "backup ~/old/", "backup ~/b.campaign"),
        *("restore ~/a.jsonl -c ~/c.campaign", "--campaign=~/c.campaign do nap Odo --override x"),
    ):
        assert not (gm("shell", stdin=line) if where == "shell" else gm(line)).err
    assert os.listdir() == ["quay.campaign"]
    assert len(list(home.rglob("*.campaign"))) == 3
    assert gm.stat("Odo", "xp", "-c ~/c.campaign") == 1


def test_the_campaign_in_the_environment_may_be_at_home(gm, home, monkeypatch):
    shutil.move("quay.campaign", home)
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", "~/quay.campaign")
    assert gm.head() == 2


@pytest.mark.parametrize("text", ["~", "~/x", "*", "*.campaign", r"C:\maps\*"])
def test_what_is_no_path_stays_text(gm, home, text):
    gm(["note", text, "--why", text])
    gm.play(f"note {text} --why {text}")
    assert [(it["summary"], it["why"]) for it in gm.json("log")[-2:]] == [(text, text)] * 2


def test_a_pattern_stands_for_the_one_file_that_fits(gm, home):
    Path("week [1].txt").write_text("note one")
    gm(["run", "week [1]*"])
    assert gm.json("log")[-1]["summary"] == "one"
    Path("week 2.txt").write_text("note two")
    assert "*.txt fits 2 files" in gm.fails("run *.txt", 2)
    assert "Cannot read *.md" in gm.fails("run *.md", 2)


def test_a_pattern_names_every_pilot(gm, home):
    for name in ("a", "b"):
        (home / f"{name}.json").write_text("not a pilot")
    said = gm.fails("import compcon ~/*.json", 2)
    assert "a.json" in said
    assert "*" not in said


def test_an_export_never_lands_on_a_file_that_a_pattern_fits(gm, home):
    Path("old.html").write_text("mine")
    gm.attempt("export *.html")
    assert Path("old.html").read_text() == "mine"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are Unicode")
@pytest.mark.parametrize(
    "lines",
    [
        ["run NAME.txt"],
        ["rules add NAME.toml", "rules"],
        ["import roster NAME.csv --yes", "show 3", "export a.xlsx"],
        ["export NAME.xlsx", "import roster NAME.xlsx"],
        ["export NAME.html", "export NAME/out --json"],
        ["export NAME.jsonl", "restore NAME.jsonl -c NAME.campaign", "note x -c NAME.campaign"],
        ["backup NAME.campaign", "backup NAME/ -c NAME.campaign"],
    ],
    ids=lambda lines: lines[0],
)
def test_a_file_with_a_latin1_name_is_like_any_other(gm, home, lines):
    name = os.fsdecode(b"caf\xe9")
    for suffix, text in {"txt": "note x", "toml": HOMEBREW, "csv": "name\nOdo"}.items():
        Path(f"{name}.{suffix}").write_text(text)
    for line in lines:
        words = line.replace("NAME", name).split()
        done = subprocess.run([*PROGRAM, *words], capture_output=True, text=True, check=False)
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("Zoë", "Zoë"), ("Mara Voss", '"Mara Voss"'), ("O'Neil", '"O\'Neil"'), ("", '""')),
        *(("R&D", '"R&D"'), ("a,b", '"a,b"'), ("@ce", '"@ce"'), (r"C:\a b", r'"C:\a b"')),
    ],
)
def test_a_name_gets_the_quotes_that_every_shell_takes(name, typed):
    assert quoted(name) == typed


@pytest.mark.skipif(os.name == "nt", reason="quoted for a POSIX shell")
@given(st.text("a é'\"\\$`!#~*=“”—"))
def test_a_quoted_name_comes_back_from_sh_and_from_a_script(name):
    assert split_line(f"note {quoted(name)} x") == ["note", name, "x"]
    assert subprocess.check_output(["sh", "-c", f"printf %s {quoted(name)}"]).decode() == name


@pytest.mark.parametrize("name", ['Mara "Ace" Voss', "$5 Bill", "D:\\my games\\", r"\\nas\a b"])
def test_on_windows_no_name_gets_single_quotes(name, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoted(name) == subprocess.list2cmdline([name])
    assert split_line(quoted(name)) == [name]


def test_a_hint_can_be_pasted(gm, home):
    gm(["character", "add", "Odo O'Neil"])
    gm("open")
    said = gm("""do buy-time "Odo O'Neil" Siege --total 9""").text
    assert '''downtime choose "Odo O'Neil"''' in said
    assert "Odo O'Neil" in shlex.split(said.partition("downtime choose")[2].partition("…")[0])
