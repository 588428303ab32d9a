"""A trigger with `every` fires on the days that are its multiples, however time is cut up."""

from pathlib import Path

import pytest

FILE = """
[stats]
fired = {}
[triggers.weekly]
on = "day"
every = 7
effects = [{ stat = "fired", by = 1 }]
"""


@pytest.mark.parametrize("steps", [[6, 1, 1, 5, 1, 1], [3, 3, 3, 3, 3], [8, 12, 1]])
def test_a_weekly_trigger_has_fired_once_for_each_whole_week(gm, steps):
    Path("house.toml").write_text(FILE, "utf-8")
    gm("init Ours --game blank")
    gm.play("rules add house.toml\ncharacter add Mara")
    day = 0
    for days in steps:
        gm(f"advance --days {days}")
        day += days
        assert gm.json("why Mara fired")["value"] == day // 7, day
