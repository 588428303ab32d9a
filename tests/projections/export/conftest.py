import pytest

from tests.projections.export.player import Player

# Everything secret here is called Zephyr, or moves by 777 or 613.
STORY = """
character add Mara wounds=5 max-wounds=9 --player Sam
character add Inés medicine=2 --player Zoë
faction add "Dock Union"
faction add Customs
session start "Landfall"
standing all Customs -2 --why "ran the cordon"
open --weeks 2
project add Refit --target 6
do heal Mara --facility 2 --physician Inés --result success --why "night in the clinic"
do heal Mara --facility 2 --physician Inés --result success
do work Inés Refit --risk 1 --result success --successes 2
give Mara Rope --count 3
session start "Fair winds"
standing Inés Dock +1200
standing Inés Dock +5 --why "a slip of the pen"
thread add "The yard boss wants a favour"
character add "Zephyr the spy" zephyr-rank=777 --secret
faction add "Zephyr Cabal" --secret
standing Mara Zephyr +777 --why "Zephyr pays well"
project add "Zephyr rising" --target 777 --secret
project add Storm --target 1000
project edit Storm --hide-progress
project tick Storm +613 --why "Zephyr again"
thread add "Zephyr is watching" --secret
give Inés "Zephyr token" --secret
adjust Mara xp=+4 --secret --why "a bribe from Zephyr"
note "Zephyr" --secret
"""
CORRECTIONS = (
    'amend 10 result=failure --why "misread the dice" --yes',
    "void 16 --yes",
    "standing Mara Customs +1 --before 14 --yes",
    'amend 28 text="Zephyr strikes" --yes',
)


@pytest.fixture
def played(gm):
    """A GM with 32 entries behind them, secrets and corrections among them."""
    gm('init "Tern Quay" --game r10')
    gm.play(STORY)
    for line in CORRECTIONS:
        gm(line)
    return gm


@pytest.fixture
def player(played, browser):
    reader = Player(played, browser)
    yield reader
    reader.close()
    # A script's error would be here, and so would any attempt to fetch something.
    assert reader.problems == []
