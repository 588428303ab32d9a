import pytest


@pytest.fixture
def crew(gm):
    gm.play("init Crew --game r10\ncharacter add Mara --player Sam")
    return gm


@pytest.mark.parametrize(("length", "actions"), [("", 2), ("--weeks 2", 4), ("--days 2", 1)])
def test_two_actions_a_week(crew, length, actions):
    crew.play(f"rules set actions-per-week=2\nopen {length}")
    assert crew.sheet("Mara")["actions_left"] == actions


def test_an_award_follows_the_rule_in_force_when_it_was_made(crew):
    crew.play("do award-act\nrules set act-xp=4 nomination-xp=1")
    assert "4 XP" in crew("do award-act").text
    crew.play("do nominate Mara --from GM\nnote Prologue --before 2 --yes")
    assert crew.stat("Mara", "xp") == 5 + 4 + 1


def test_a_missions_worth(crew):
    crew("rules set mission-xp-max=8")
    assert "mission-xp-min, 10, is above" in crew.fails("do award-mission", 1)
    crew("rules set mission-xp-min=6")
    assert "6 to 8 XP, not 10" in crew.fails("do award-mission --xp 10", 1)
    crew.play("do award-mission\ndo award-mission --xp 8")
    assert crew.stat("Mara", "xp") == 6 + 8


@pytest.mark.parametrize("value", ["0", "two", "2.5", "101"])
def test_a_rate_out_of_range_is_refused(crew, value):
    assert "1 to 100" in crew.fails(f"rules set actions-per-week={value}", 2)
