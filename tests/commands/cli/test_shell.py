import json
import subprocess
import sys
from contextlib import closing
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from commands.cli.context import Context
from commands.cli.main import cli
from commands.cli.shell.prompt import Tab
from commands.cli.write.scripts import split_line
from tests.driver import PROGRAM, Keyboard

CTRL_C, CTRL_D = "\x03", "\x04"


@pytest.fixture
def gm(gm, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    gm.play('init Quay --game r10\ncharacter add Mara wounds=3\ncharacter add "O\'Neil Jr"')
    return gm


def typed(gm, keys):
    if sys.platform == "win32":
        pytest.skip("the line editor needs a console there")
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys)
        return gm("shell", terminal=True)


def test_errors_and_blank_lines_do_not_end_it(gm):
    lines = 'sheet Nobody\n\nfrob\nnote "open\nlog --frob\nshell\n# hm\nadjust Mara wounds=-1\n'
    said = gm("shell", stdin=lines).text
    for cause in ("no character", "no command", "never closed", "No such option", "shell already"):
        assert cause in said
    assert gm.stat("Mara", "wounds") == 2


def test_exit_leaves_and_help_explains(gm):
    said = gm("shell", stdin="help do heal\nexit\nnote late\n").out
    assert "--facility" in said
    assert gm.head() == 3


def test_lines_as_windows_saves_them(gm):
    gm("shell", stdin="\ufeffcharacter add Inés\r\ndowntime set ines xp=2")
    assert gm.stat("Inés", "xp") == 2


def test_a_folders_last_backslash_does_not_swallow_the_end_of_the_line(gm):
    gm("shell", stdin="note maps\\\r\n")
    assert gm.json("log")[-1]["summary"] == "maps\\"


def test_tab_keeps_the_backslashes_of_a_path(gm):
    Path(r"old\week.txt").parent.mkdir(exist_ok=True)
    Path(r"old\week.txt").write_text("note x")
    typing = Document(r"run old\we")
    with closing(Context()) as context:
        [offer] = Tab(cli, context).get_completions(typing, CompleteEvent())
    line = typing.text[: offer.start_position] + offer.text
    assert split_line(line) == ["run", r"old\week.txt"]


def test_on_windows_redirected_output_leaves_out_the_line_editor(gm, monkeypatch):
    system = SimpleNamespace(platform="win32", stdin=Keyboard("note x", True), stdout=StringIO())
    monkeypatch.setattr("commands.cli.shell.loop.sys", system)
    assert "Tab completes" not in gm("shell", terminal=True).out
    assert gm.head() == 4


def test_json_holds_for_its_line_alone(gm):
    out = gm("shell", stdin="sheet Mara --json\nsheet Nobody --json\nsheet Mara\n").out.splitlines()
    assert json.loads(out[0])["name"] == "Mara"
    assert "Nobody" in json.loads(out[1])["error"]
    assert out[2] == "Mara"


def test_json_given_to_the_shell_holds_for_every_line(gm):
    out = gm("shell --json", stdin="sheet Mara\nfrob\nnote hello\n").out.splitlines()
    sheet, failure, note = map(json.loads, out)
    assert (sheet["name"], "error" in failure, note["summary"]) == ("Mara", True, "hello")


def test_another_campaign_on_a_line_does_not_stick(gm):
    gm("shell", stdin="init Other --game r10\n-c other.campaign note there\nnote here\n")
    assert gm.json("log -c other.campaign")[-1]["summary"] == "there"
    assert [it["summary"] for it in gm.json("log -c quay.campaign")[3:]] == ["here"]


def test_an_interrupted_command_does_not_end_it(gm, monkeypatch):
    def interrupted(sides):
        raise KeyboardInterrupt

    monkeypatch.setattr("ledger.ledger.roll_die", interrupted)
    lines = "rules set dice=stand-in\nopen\ndo heal Mara\nnote after\n"
    assert "Stopped" in gm("shell", stdin=lines).err
    assert (gm.head(), gm.sheet("Mara")["actions_left"]) == (6, 3)


def test_it_sees_other_writers_and_holds_no_lock(gm):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "shell", "--json"], text=True, **pipes) as shell:

        def ask(line):
            print(line, file=shell.stdin, flush=True)
            return json.loads(shell.stdout.readline())

        assert ask("adjust Mara wounds=+1")["entry"] == 4
        gm("adjust Mara wounds=+1")
        assert ask("sheet Mara")["stats"]["wounds"] == 5
        Path("own.toml").write_text('actions.nap = { help = "Nap.", cost = { actions = 0 } }')
        gm("rules add own.toml")
        assert ask("do nap Mara --override tired")["entry"] == 7
    assert shell.returncode == 0


def test_without_a_campaign_it_says_so(gm):
    assert "missing.campaign" in gm.fails("shell -c missing.campaign", 3)


def test_ctrl_c_drops_the_line_and_history_stays_out_of_the_folder(gm):
    from commands.cli.shell.prompt import PromptHistory

    typed(gm, f"note dropped{CTRL_C}note kept\rnote https://example.invalid\r{CTRL_D}")
    assert gm.head() == 5
    assert list(PromptHistory().load_history_strings()) == ["note kept"]
    assert [path.name for path in Path().iterdir()] == ["quay.campaign"]


def test_it_works_where_history_cannot_be_kept(gm, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", "quay.campaign")
    typed(gm, "note kept\rexit\r")
    assert gm.head() == 4


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("sheet o", 'sheet "O\'Neil Jr" '),
        ("sheet \"O'Neil J", 'sheet "O\'Neil Jr" '),
        ("set Mara wo", "set Mara wounds="),
        ("help do he", "help do heal "),
        ("exi", "exit "),
        ("-c qu", "-c quay.campaign "),
    ],
)
def test_tab_at_the_prompt(gm, line, completed):
    from prompt_toolkit.completion import CompleteEvent
    from prompt_toolkit.document import Document

    from commands.cli.context import Context
    from commands.cli.shell.prompt import Tab

    context = Context()
    [found] = Tab(cli, context).get_completions(Document(line), CompleteEvent())
    context.close()
    assert line[: found.start_position] + found.text == completed
