"""Whole campaigns: the chapter's own example, and ours."""

from tests.driver import EXAMPLES


def test_the_chapters_two_cycles(gm):
    gm.play("""
        character add Pilot credits=20000 piloting=2
        character add Spy credits=20000 hp=3 max-hp=12 energy=1 max-energy=8
        character add Tech credits=20000 engineering=2 intellect=d8
        give Tech "Basic Components" --count 20
        open --cycles 2
        do spend Pilot 3000 --on "ship repairs" --days 7
        do train-skill Pilot piloting --cost 3000 --days 7 --override "an old friend teaches"
        do spend Pilot 200 --on "old comrades"
        do rest Spy --conditions full --cost 300 --days 7
        do augment Spy "Gunsight" --cost 9500
        do investigate Spy "The fleet" --background --td 8 --result success
        do craft Tech Ammunition --batch 10 --components 20 --days 7 --result success
        do mission Tech Guild --length standard --standing 8 --pay 1500
        do spend Tech 150 --on rent
        do event --dice 11
    """)
    assert [gm.days(it) for it in ("Pilot", "Spy", "Tech")] == [0, 0, 0]
    gm("close")
    changes = [gm.stat(it, "credits") - 20_000 for it in ("Pilot", "Spy", "Tech")]
    assert changes == [-6_200, -9_800, 1_350]
    assert gm.standing(who="Tech") == 8
    assert gm.stat("Pilot", "piloting") == 3
    assert (gm.stat("Spy", "hp"), gm.stat("Spy", "energy")) == (12, 8)
    assert "The fleet" in gm.holdings("Spy")
    assert gm.holdings("Tech") == {"Ammunition": 10}
    assert "old enemy" in gm.open_threads()[0]
    assert gm("audit").text.count("an old friend teaches") == 1
    assert [it["override"] for it in gm.json("log --all") if it["override"]] == [
        "an old friend teaches"
    ]


def test_the_example_campaign(gm, monkeypatch):
    gm(["run", EXAMPLES / "metronis.downtime", "-c", "example.campaign"])
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", "example.campaign")
    # Ansa's upkeep covers the three cycles away. Her studies still hold the two since.
    assert gm.stat("Ansa", "credits") == 52_000 - 150 - 1_500 - 36_000 - 300 + 4_000 - 5_000
    assert gm.stat("Bex", "credits") == 14_000 - 150 - 1_500 + 1_500 - 6_000 + 4_000 + 300 - 100
    assert gm.stat("Corvin", "credits") == 26_000 - 400 - 800 - 750 + 4_000 - 300 - 10_000 + 600
    assert (gm.stat("Ansa", "piloting"), gm.conditions("Ansa")) == (2, [])
    assert gm.sheet("Ansa")["standings"] == {"Old Squadron": 10}
    # By his day 44, Lantern has decayed on days 35 and 42, and Meridian on 21, 28, 35 and 42.
    assert gm.sheet("Corvin")["standings"] == {"Lantern Guild": 4, "Meridian Combine": 2}
    assert "Noodle stall" in gm.holdings("Bex")
    gm("verify")
