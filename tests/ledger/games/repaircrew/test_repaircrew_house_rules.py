import pytest


@pytest.mark.parametrize("tier", ["downtime", "extended"])
def test_a_tiers_checks(afloat, tier):
    afloat.play(f"rules set {tier}-checks=5\nopen --tier {tier}")
    assert afloat.sheet("Kessa")["actions_left"] == 5


@pytest.mark.parametrize(
    ("rule", "line", "stat", "expected"),
    [
        ("credits-per-point=750", "do earn Kessa --total 15", "credits", 6500),
        (
            "credits-per-point=750",
            "do work Kessa Drone --total 21 --overflow credits",
            "credits",
            5750,
        ),
        ("sale-percent=50", "give Kessa Hat\ndo sell Kessa Hat --value 99", "credits", 5049),
        ("worker-fee=100", "do hire Kessa --grade worker", "credits", 4900),
        ("legend-fee=2,000", "do hire Kessa --grade legend --extended", "credits", 1000),
        ("extended-fees=3", "do hire Kessa --grade expert --extended", "credits", 3500),
        ("rest-dice=2", "set Kessa resolve=0\ndo rest Kessa --dice 3,4", "resolve", 9),
        (
            "rest-knowledge=2",
            "set Kessa knowledge-points=0\ndo rest Kessa --dice 1",
            "knowledge-points",
            3,
        ),
        ("milestone-minors=3", "do milestone Kessa", "minor-advancements", 3),
        ("milestone-majors=2", "do milestone Kessa", "major-advancements", 2),
    ],
)
def test_an_award_or_a_rate(crew, rule, line, stat, expected):
    crew.play(f"rules set {rule}\n{line}")
    assert crew.stat("Kessa", stat) == expected


def test_a_new_rate_leaves_earlier_entries_alone(crew):
    crew.play("do earn Brann --total 9\nrules set credits-per-point=100\ndo earn Brann --total 9")
    crew("note Prologue --before 2 --yes")
    assert crew.stat("Brann", "credits") == 600
