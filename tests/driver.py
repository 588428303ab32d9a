"""Drives the command line in this process, as a GM would type it."""

import io
import json
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from commands.cli.main import run

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
# For tests that need a process of their own.
PROGRAM = [sys.executable, "-m", "commands"]


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def text(self):
        """Both streams, with line breaks and alignment taken out."""
        return " ".join(f"{self.out} {self.err}".split())

    @property
    def json(self):
        return json.loads(self.out)


class Keyboard(io.TextIOWrapper):
    def __init__(self, text, terminal):
        super().__init__(io.BytesIO(text.encode()), encoding="utf-8")
        self.terminal = terminal

    def isatty(self):
        return self.terminal


class GM:
    """`gm(line)` expects success. `gm.faces` are what the ledger's dice will show, in turn."""

    def __init__(self):
        self.faces = []

    def attempt(self, line, stdin="", terminal=False):
        words = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
        out, err = io.StringIO(), io.StringIO()
        with (
            redirect_stdout(out),
            redirect_stderr(err),
            patch("sys.stdin", Keyboard(stdin, terminal)),
        ):
            status = run(words)
        assert "\ufdd0" not in out.getvalue() + err.getvalue(), "a message was not rendered"
        return Result(status, out.getvalue(), err.getvalue())

    def __call__(self, line, **keyboard):
        result = self.attempt(line, **keyboard)
        assert result.status == 0, f"{line}\n{result.out}{result.err}"
        return result

    def fails(self, line, status, **keyboard):
        """Returns the message, having checked that no campaign here has changed."""
        before = {path: path.read_bytes() for path in Path().glob("*.campaign") if path.is_file()}
        result = self.attempt(line, **keyboard)
        assert result.status == status, f"{line}\n{result.out}{result.err}"
        assert result.err
        assert {path: path.read_bytes() for path in before} == before
        return result.text

    def play(self, script):
        return self("run -", stdin=script)

    def json(self, line):
        return self(f"{line} --json").json

    def sheet(self, who, options=""):
        return self.json(f"sheet {shlex.quote(who)} {options}")

    def stat(self, who, stat, options=""):
        return self.sheet(who, options)["stats"][stat]

    def holdings(self, who):
        return {it["name"]: it["count"] for it in self.sheet(who)["holdings"]}

    def conditions(self, who):
        return [it["name"] for it in self.sheet(who)["conditions"]]

    def project(self, name, options=""):
        return [it for it in self.json(f"projects {options}") if it["name"] == name][-1]

    def open_threads(self):
        return [it["text"] for it in self.json("threads") if it["status"] == "open"]

    def head(self):
        return self.json("status")["entry"]
