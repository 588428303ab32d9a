import pytest


@pytest.fixture
def party(gm):
    gm.play("init Party --game nkog\ncharacter add Wick coin=20 wounds=1 trained=2")
    return gm


def test_actions_and_their_price(party):
    party.play(
        "rules set actions-per-downtime=3 action-price=4\nopen\ndo buy-action Wick --count 2"
    )
    assert (party.sheet("Wick")["actions_left"], party.stat("Wick", "coin")) == (5, 12)


def test_xp_for_goals(party):
    party.play("rules set goal-xp=2 repeated-goal-xp=7\ndo goals Wick --once 2 --repeated 1")
    assert party.stat("Wick", "xp") == 11


def test_a_shorter_healing_clock(party):
    party.play("rules set healing-segments=3\nopen\ndo recover Wick --result great")
    assert party.stat("Wick", "wounds") == 0


@pytest.mark.parametrize(
    ("rule", "kind", "segments", "fee"),
    [
        ("skill-segments=5", "skill", 10, 3),
        ("language-segments=9", "language", 9, 3),
        ("related-segments=2", "language --related", 2, 1),
        ("segments-per-coin=3", "feat", 8, 3),
    ],
)
def test_the_size_and_fee_of_training(party, rule, kind, segments, fee):
    party.play(f"rules set {rule}\ndo start-training Wick Riddles --kind {kind}")
    assert (party.project("Riddles")["target"], party.stat("Wick", "coin")) == (segments, 20 - fee)
