"""Whatever a Python game refuses with reads on a page as well as in a terminal."""

import re

import pytest

from ledger.dice.checks import Band, Sum
from ledger.dice.rolling import RollNeeded
from ledger.games import game_ids, load_game
from ledger.messages.media import PLAIN
from ledger.messages.parts import Field

TYPED = re.compile(r"`|--[a-z]|\[default|STAT=|with commas|\x08")


@pytest.mark.parametrize("game_id", game_ids())
def test_help_names_no_option_or_command(game_id):
    game = load_game(game_id)
    texts = [game.blurb, *(rule.help for rule in game.house_rules)]
    for target in game.commands.values():
        module, name = target.split(".")
        kind = getattr(__import__(f"{type(game).__module__}.{module}", fromlist=[name]), name)
        texts += [kind.__doc__, *(info.description for info in kind.model_fields.values())]
    assert [text for text in texts if TYPED.search(PLAIN.render(text or ""))] == []


def test_a_roll_that_is_needed_points_at_the_field_to_fill():
    banded = RollNeeded(Sum((6,), (Band("miss", "Miss"), Band("hit", "Hit", 4))))
    assert banded.hint == "Roll at the table and add --result with one of: hit, miss."
    assert PLAIN.render(banded.advice) == "Roll at the table and pick the “Result”."
    assert banded.remedy == Field("result")
    assert RollNeeded(Sum((6,))).remedy == Field("dice")
