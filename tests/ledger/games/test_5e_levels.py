import pytest

from tests.ledger.games.test_continue import claims

# The Character Advancement table, from level 2 to level 20.
THOUSANDS = (
    0.3,
    0.9,
    2.7,
    6.5,
    14,
    23,
    34,
    48,
    64,
    85,
    100,
    120,
    140,
    165,
    195,
    225,
    265,
    305,
    355,
)


@pytest.fixture
def bree(gm):
    gm.play("init Vale --game 5e\ncharacter add Bree level=1 gold=100 hp=7 max-hp=10")
    return gm


def test_each_level_takes_its_xp(bree):
    for level, thousands in enumerate(THOUSANDS, 2):
        bree(f"set Bree xp={round(thousands * 1000) - 1}")
        bree.fails("do level-up Bree", 1)
        bree.play("adjust Bree xp=+1\ndo level-up Bree")
        assert bree.stat("Bree", "level") == level
    assert "highest" in bree.fails("do level-up Bree", 1)


def test_a_level_that_is_due_is_told_until_it_is_taken(bree):
    bree("set Bree xp=300")
    assert "Bree has the xp for level 2" in bree("status").out
    assert "Bree has the xp for level 2" in bree("sheet Bree").out
    assert "reaches level 2" in bree("do level-up Bree --hit-points 6").out
    assert (bree.stat("Bree", "hp"), bree.stat("Bree", "max-hp")) == (13, 16)
    assert "has the xp" not in bree("status").out


def test_with_milestones_xp_counts_for_nothing(bree):
    bree.play("rules set levelling=milestones\ndo level-up Bree\nset Bree xp=9000")
    assert bree.stat("Bree", "level") == 2
    assert "has the xp" not in bree("status").out


def test_hidden_xp_is_not_told(bree):
    bree.play("stat define xp --visible gm\nset Bree xp=300")
    assert "has the xp" not in bree("status --public").out


def test_several_potions_take_a_day_and_25_gp_each(bree):
    bree.play("open\ndo brew Bree --count 3")
    assert bree.holdings("Bree") == {"Potion of Healing": 3}
    assert (bree.stat("Bree", "gold"), bree.sheet("Bree")["days_left"]) == (25, 4)


def test_words_and_other_names(bree):
    bree('set Bree class=Wizard race=Elf Strength=9 "Hit Points=3" Experience=20')
    assert bree.sheet("Bree")["details"] == {"class": "Wizard", "species": "Elf"}
    assert [bree.stat("Bree", it) for it in ("str", "hp", "xp")] == [9, 3, 20]


@pytest.mark.parametrize(
    ("levelling", "fields", "is_claim"),
    [("xp", {}, False), ("xp", {"hit_points": 6}, True), ("milestones", {}, True)],
)
def test_a_level_is_a_claim_unless_xp_has_earned_it(bree, levelling, fields, is_claim):
    bree(f"rules set levelling={levelling}")
    assert bool(claims("do level-up", who="Bree", **fields)) == is_claim
