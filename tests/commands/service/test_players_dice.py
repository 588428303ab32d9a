"""A player may roll unasked, and never gives the faces."""

import pytest

from commands.service import Actor, Service
from ledger import Forbidden, Ledger


@pytest.fixture
def sam(gm):
    gm.play("init Inn --game 5e\ncharacter add Ada --player Sam\ncharacter add Bo --player Kit")
    with Service(Ledger.open("inn.campaign"), Actor("Sam", gm=False)) as service:
        yield service


@pytest.mark.parametrize("fields", [{"formula": "2d6+1"}, {"formula": "2d6+1", "who": "Ada"}])
def test_a_players_roll_is_recorded_at_once(gm, sam, fields):
    gm.faces = [3, 4]
    sam.submit("roll", fields)
    assert [it["total"] for it in gm.json("show 4")["rolls"]] == [8]


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("roll", {"formula": "d20", "dice": "20"}),
        ("roll", {"formula": "d20", "total": 20}),
        ("roll", {"formula": "d20", "who": "Bo"}),
        ("adjust", {"who": "Ada", "stats": {"gold": "d20"}, "dice": "20"}),
        ("adjust", {"who": "Ada", "stats": {"gold": "d20"}, "total": 20}),
    ],
)
def test_a_player_gives_no_faces_and_rolls_for_nobody_else(sam, command, fields):
    with pytest.raises(Forbidden):
        sam.submit(command, fields)
