"""Campaigns as format 1 stored them. Every later version must open these, whole.

Never remake or edit the files here. A new format adds a folder beside the old ones, and so do new
games and new kinds of event within a format.
"""

import json
import shutil
from pathlib import Path

import pytest

from ledger.games import game_ids

HERE = Path(__file__).parent
CAMPAIGNS = sorted(HERE.glob("format-*/*.campaign"))
ARCHIVES = sorted(HERE.glob("format-*/*.jsonl"))


def known_part(found, expected):
    """Later versions may add keys."""
    if isinstance(expected, dict):
        return {key: known_part(found.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(known_part, found, expected))
    return found


@pytest.mark.parametrize(
    "path", [*CAMPAIGNS, *ARCHIVES], ids=lambda it: f"{it.parent.name}/{it.name}"
)
def test_it_opens_whole_and_can_be_played_on(gm, path):
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
    if path in ARCHIVES:
        gm(["restore", path])
    else:
        shutil.copyfile(path, "old.campaign")
    gm(f"verify --seal {expected.pop('seal')}")
    for line, answer in expected.items():
        assert known_part(gm.json(line), answer) == answer, line
    # This decides every entry again, under today's rules.
    assert gm.json("note Prologue --before 2 --yes")["changes"] == []
    gm("verify")


def test_every_game_has_one():
    assert {path.stem for path in CAMPAIGNS} >= set(game_ids())
