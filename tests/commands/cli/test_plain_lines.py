"""The short cut that scripts take reads a line just as click does."""

import pytest

from commands.cli.write.plain_lines import read_plain
from commands.cli.write.scripts import split_line
from ledger.games import game_ids
from ledger.rulebook.rulebook import Rulebook
from tests.driver import EXAMPLES


@pytest.mark.parametrize("game", game_ids())
def test_an_example_plays_the_same_either_way(gm, monkeypatch, game):
    def played(name):
        printed = gm(["run", EXAMPLES / f"{game}.downtime", "-c", name]).out
        return printed, [it | {"time": ""} for it in gm.json(f"replay -c {name}")]

    short = played("short.campaign")
    monkeypatch.setattr("commands.cli.write.run.read_plain", lambda *_: None)
    assert played("long.campaign") == short


def test_a_plain_line_is_read():
    words = split_line("standing Mara Dock -5 --why '-c is no option here'")
    assert read_plain(Rulebook.of_game("r10").decisions, words) == (
        "standing",
        {"who": "Mara", "faction": "Dock", "change": "-5"},
        {"why": "-c is no option here"},
    )


@pytest.mark.parametrize(
    "line",
    ["do hea Mara", "do heal", "do heal Mara Odo", "do heal Mara --result", "do heal Mara --help",
     "do heal Mara --result=success", "note x --before 3", "note x --secret", "note -- x", "sheet"],
)  # fmt: skip
def test_any_other_is_left_to_click(line):
    assert read_plain(Rulebook.of_game("r10").decisions, split_line(line)) is None
