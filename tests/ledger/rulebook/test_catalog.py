import subprocess

import pytest

from ledger.games import game_ids
from ledger.rulebook.rulebook import Rulebook
from tests.driver import PROGRAM


@pytest.mark.parametrize("game", game_ids())
def test_each_decision_is_listed_under_its_own_command(game):
    decisions = Rulebook.of_game(game).decisions
    assert list(decisions) == [kind.command for kind in decisions.values()]


def test_a_command_loads_no_other_games_or_actions(gm):
    gm("init Crew --game lancer")
    code = "import sys, commands.cli.main as it; it.run(['note', 'Hi']); print(*sys.modules)"
    loaded = subprocess.check_output([PROGRAM[0], "-c", code], text=True).split()
    assert "ledger.games.lancer" in loaded
    actions = ("power", "stalling", "information", "drinking", "scrounging")
    unwanted = {
        "ledger.games.r10",
        "ledger.homebrew.language",
        *(f"ledger.games.lancer.{it}" for it in actions),
    }
    assert not unwanted & set(loaded)
