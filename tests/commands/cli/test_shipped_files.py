from pathlib import Path

import pytest

from ledger.games import shipped_text

OLDER = '\n[actions.brood]\nhelp = "Stare at the rain."\n'


@pytest.mark.parametrize("game", ["blades", "5e"])
def test_a_shipped_file_needs_no_campaign_of_its_game_and_starts_a_hack(gm, game):
    assert gm(f"rules show {game}").out == shipped_text(game)
    gm("init Hack --game blank")
    Path("hack.toml").write_text(gm(f"rules show {game}").out, "utf-8")
    gm("rules add hack.toml")
    assert "train" in gm("do --help").out


def test_a_campaign_shows_its_own_version_until_it_is_upgraded(gm):
    gm("init Crew --game blades")
    assert "already" in gm.fails("rules upgrade", 1)
    Path("blades.toml").write_text(shipped_text("blades") + OLDER, "utf-8")
    gm("rules add blades.toml")
    assert gm("rules show blades").out.endswith(OLDER)
    assert gm("rules show blades --shipped").out == shipped_text("blades")
    assert "No longer among the actions: brood" in gm("rules upgrade").text
    assert gm("rules show blades").out == shipped_text("blades")
    gm("undo")
    assert gm("rules show blades").out.endswith(OLDER)


def test_a_game_with_no_file_has_none_to_show_or_upgrade(gm):
    gm("init Crew --game lancer")
    assert "not a file" in gm.fails("rules upgrade", 1)
    assert "blades" in gm.fails("rules show lancer --shipped", 2)


def test_the_schema_needs_no_campaign(gm):
    assert "actions" in gm("rules schema").json["properties"]
