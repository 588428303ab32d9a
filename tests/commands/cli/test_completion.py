import os
import select
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from commands.cli.shell.completion import INSTALL
from tests.driver import EXAMPLES, PROGRAM

AWKWARD = 'Zed: $(x) "z"!'


@pytest.fixture
def gm(gm):
    gm.play(f"""
        init Quay --game r10
        character add Mara wounds=3 intellect=2
        character add Inés medicine=2
        character add '{AWKWARD}'
        give Mara "Boarding axe"
        condition add Mara Limping
        faction add "Dock Union"
        project add "Refit the tug" --target 5
        project add "Rob the bank" --target 5 --secret
        thread add "A favour is owed"
        open
        do heal Mara --result failure
    """)
    return gm


@pytest.fixture
def offered(gm, monkeypatch):
    def ask(line, rest=""):
        with monkeypatch.context() as patch:
            patch.setenv("_DOWNTIME_LINE", f"downtime {line}")
            patch.setenv("_DOWNTIME_REST", rest)
            result = gm("completion fish")
        assert result.err == ""
        kind, *words = result.out.splitlines()
        return [it.split("\t")[0] for it in words] if kind == "words" else kind

    return ask


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sta", ["stat", "standing", "status"]),
        ("do aw", ["award-act", "award-mission"]),
        ("--json odds w", ["work"]),
        ("project t", ["tick"]),
        ("do heal ", ["Mara", "Inés", AWKWARD]),
        ("do hea ines", ["Inés"]),
        ("do heal --facility 2 M", ["Mara"]),
        ("do heal Mara --f", ["--facility"]),
        ("do heal Mara --facility 2 --f", []),
        ("do heal Mara --result cr", ["critical", "critical-failure"]),
        ("do heal Mara --result=s", ["--result=success"]),
        ("do heal Mara --why ", []),
        ("do work Mara ", ["Refit the tug", "Rob the bank"]),
        ("do work Mara 'refit t", ["Refit the tug"]),
        ("do work Mara Refit --ability i", ["intellect"]),
        ("why --public --project R", ["Refit the tug"]),
        ("why Inés m", ["medicine"]),
        ("log --faction ", ["Dock Union"]),
        ("standing a", ["all"]),
        ("standing Mara,I", ["Mara,Inés"]),
        ("adjust Mara -5 w", ["wounds="]),
        ("take mar ", ["Boarding axe"]),
        ("condition remove Mara ", ["Limping"]),
        ("thread resolve ", ["10"]),
        ("rules set he", ["healing="]),
        ("rules set healing=g", ["healing=gritty"]),
        ("amend 12 res", ["result="]),
        ("amend 12 result=s", ["result=success"]),
        ("init X --game r1", ["r10"]),
        ("completion z", ["zsh"]),
        ("run ", "paths"),
        ("sheet -c ", "paths"),
        ("rules add ", "paths"),
        ("import roster ", "paths"),
        ("import compcon a.json ", "paths"),
        ("export ", "paths"),
        ("restore ", "paths"),
        ("frob ", []),
        ("take Nobody ", []),
        ("amend 999 ", []),
        ("amend 99999999999999999999999 ", []),
    ],
)
def test_what_is_offered(offered, line, words):
    assert offered(line) == words


def test_homebrew_and_the_answers_to_a_waiting_choice(gm, offered, monkeypatch):
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", "gull.campaign")
    gm("init Gull --game blank")
    gm(["rules", "add", EXAMPLES / "low-tide.toml"])
    gm.play("character add Wren coin=1\nproject add Tunnel --target 8\nopen")
    gm("do work Wren Tunnel --result botched")
    assert offered("do li") == ["lie-low"]
    assert offered("do work Wren T") == ["Tunnel"]
    assert offered("choose Wren ") == ["pay", "shrug"]


def test_a_campaign_named_anywhere_on_the_line_is_the_one_asked(gm, offered, monkeypatch):
    gm("init Other --game r10")
    gm("-c other.campaign character add Odo")
    monkeypatch.setenv("HOME", str(Path.cwd()))
    assert offered("-c other.campaign sheet ") == ["Odo"]
    assert offered("sheet --campaign=other.campaign ") == ["Odo"]
    assert offered("sheet ", " -c ~/other.campaign") == ["Odo"]


def test_a_campaign_that_cannot_be_read_is_passed_over_in_silence(offered):
    Path("broken.campaign").write_text("not a campaign")
    for campaign in ("", "-c broken.campaign ", "-c missing.campaign "):
        assert offered(f"{campaign}sheet ") == []
        assert offered(f"{campaign}she") == ["shell", "sheet"]
    assert not Path("missing.campaign").exists()


@pytest.mark.parametrize(
    "start", ["bash --norc", "zsh -f", "fish --no-config"], ids=lambda it: it.split()[0]
)
def test_tab_in_a_real_shell_gives_a_line_that_works(gm, unavailable, tmp_path_factory, start):
    pty = pytest.importorskip("pty")
    name = start.split()[0]
    if not shutil.which(name):
        unavailable(f"{name} is not installed")
    home = tmp_path_factory.mktemp("home")
    (home / "downtime").write_text(f'#!/bin/sh\nexec {shlex.join(PROGRAM)} "$@"\n')
    (home / "downtime").chmod(0o755)
    own = {"HOME": str(home), "PATH": f"{home}:{os.environ['PATH']}", "TERM": "dumb"}
    keys = [
        INSTALL[name][1],
        "downtime adjust Z\twou\t4",
        'downtime project tick "Refit t\t--who=ma\t',
        "downtime project tick tu\t--who=ma\t",
    ]
    keyboard, screen = pty.openpty()
    ends = {"stdin": screen, "stdout": screen, "stderr": screen}
    shell = subprocess.Popen(
        start.split(),
        env=os.environ | own,
        start_new_session=True,
        preexec_fn=lambda: os.close(os.open(os.ttyname(0), os.O_RDWR)),
        **ends,
    )
    try:
        for step, line in enumerate(keys):
            os.write(keyboard, f"{line}; echo done'-'{step}\n".encode())
            seen = b""
            while f"done-{step}".encode() not in seen:
                assert select.select([keyboard], [], [], 60)[0], seen
                seen += os.read(keyboard, 4096)
    finally:
        shell.kill()
        shell.wait()
        os.close(keyboard)
        os.close(screen)
    assert gm.stat(AWKWARD, "wounds") == 4
    assert gm.project("Refit the tug")["contributions"] == {"Mara": 2}
