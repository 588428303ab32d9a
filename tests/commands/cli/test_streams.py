"""The program's own process, with standard streams that are closed, full or in another encoding."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from commands.cli import streams
from tests.driver import PROGRAM

needs_a_full_disk = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
needs_sh = pytest.mark.skipif(os.name == "nt", reason="closes a stream with sh")


@pytest.fixture
def gm(gm):
    gm.play("init Quay --game r10\ncharacter add Mara")
    return gm


def sh(line, stdin=""):
    program = ["sh", "-c", f'exec "$@" {line}', "sh", *PROGRAM]
    return subprocess.run(program, input=stdin, capture_output=True, text=True, check=False)


def test_piped_output_is_utf8_whatever_the_system_prefers(gm, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    lines = "adjust Mara xp=+1\nsheet Zoë".encode()
    done = subprocess.run([*PROGRAM, "shell"], input=lines, capture_output=True, check=True)
    assert "0 → 1".encode() in done.stdout
    assert "Zoë".encode() in done.stderr


def test_an_encoding_that_was_asked_for_is_used(gm, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert b"caf\xe9" in subprocess.check_output([*PROGRAM, "note", "café"])


@needs_a_full_disk
@pytest.mark.parametrize(
    ("line", "entries"),
    [("note x", 3), ("note x --json", 3), ("void 2 --yes", 3), ("run -", 4), ("shell", 4)],
)
def test_a_stored_entry_is_a_success_though_its_receipt_is_lost(gm, line, entries):
    done = sh(f"{line} >/dev/full", "note a\nnote b")
    assert (done.returncode, gm.head()) == (0, entries)
    assert "The work is done, but its output could not be written" in done.stderr


@needs_a_full_disk
def test_an_export_is_a_success_with_both_streams_full(gm):
    assert sh("export a.jsonl >/dev/full 2>&1").returncode == 0
    assert Path("a.jsonl").stat().st_size


@needs_a_full_disk
@pytest.mark.parametrize("line", ["log", "log --json", "--help", "note x --dry-run", "void 2"])
def test_a_read_whose_output_is_lost_fails(gm, line):
    done = sh(f"{line} >/dev/full")
    assert done.returncode == 3
    assert done.stderr.startswith("Cannot write the output: No space left on device.")


@needs_sh
@pytest.mark.parametrize(
    ("line", "status", "entries"),
    [
        ("note x --json <&- >&- 2>&-", 0, 3),
        ("adjust Mara wonds=+1 2>&-", 0, 3),
        ("sheet Nobody --json >&- 2>&-", 2, 2),
        ("shell <&-", 0, 2),
    ],
)
def test_closed_streams_leave_the_work_and_its_status_alone(gm, line, status, entries):
    done = sh(line)
    assert (done.returncode, done.stderr, gm.head()) == (status, "", entries)
    gm("verify")


@needs_sh
@pytest.mark.parametrize("redirection", ["<&-", "0>/dev/null"])
def test_input_that_cannot_be_read_is_empty(gm, redirection):
    done = sh(f"run - {redirection}")
    assert done.returncode == 2
    assert "Standard input holds no commands" in done.stderr


def test_help_that_nobody_reads_does_not_end_the_shell(gm):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        subprocess.run([*PROGRAM, "shell"], input=b"help\nnote x", stdout=pipe, check=True)
    assert gm.head() == 3


def test_a_closed_pipe_on_windows_is_no_loss(tmp_path):
    class ClosedPipe(io.FileIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    with streams.Outlet(ClosedPipe(tmp_path / "pipe", "w"), "utf-8") as outlet:
        outlet.write("Mara")
        assert streams.loss(outlet) is None
        assert streams.has_ended(outlet)
