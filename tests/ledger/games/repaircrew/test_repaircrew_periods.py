import pytest

from tests.driver import EXAMPLES


def pools(gm):
    return [gm.stat("Kessa", it) for it in ("resolve", "knowledge-points", "force-points")]


def test_a_rest_gives_resolve_and_knowledge_up_to_their_maxima_and_no_force(afloat):
    afloat.faces = [3]
    assert "d6 [3] + 2 Stamina = 5" in afloat("do rest Kessa").text
    assert pools(afloat) == [6, 2, 0]
    afloat("do rest Kessa --dice 6")
    afloat("do rest Kessa --total 3")
    assert pools(afloat) == [12, 4, 0]
    assert "Knowledge Points 4/4" in afloat.sheet("Kessa")["layout"]["Pools"]


def test_a_set_maximum_replaces_one_plus_kno(afloat):
    afloat.play("set Kessa max-knowledge-points=7\nopen")
    assert pools(afloat) == [12, 7, 2]


def test_everyone_rests_in_one_entry_and_it_takes_no_check(crew):
    crew("set Kessa resolve=0")
    assert "nothing caps Resolve" in crew("do rest all --dice 1,5").text
    assert [crew.stat(it, "resolve") for it in ("Kessa", "Brann")] == [3, 5]
    assert crew.sheet("Kessa")["actions_left"] == 3
    assert "--dice" in crew.fails("do rest all --total 4", 2)


@pytest.mark.parametrize(
    ("options", "checks", "days"),
    [
        ("", 1, 7),
        ("--tier downtime --weeks 2", 1, 14),
        ("--tier extended", 3, 60),
        ("--tier extended --months 12 --actions 5", 5, 360),
    ],
)
def test_a_tier_gives_its_checks_and_refills_all_three_pools(afloat, options, checks, days):
    afloat(f"open {options}")
    assert afloat.sheet("Kessa")["actions_left"] == checks
    assert afloat.json("status")["period_days"] == days
    assert pools(afloat) == [12, 4, 2]


def test_downtime_has_one_check(afloat):
    afloat.fails("do earn Kessa --total 10", 1)
    afloat.play("open --tier downtime\ndo earn Kessa --total 10")
    assert "no downtime actions left" in afloat.fails("do earn Kessa --total 10", 1)


@pytest.mark.parametrize(
    ("tier", "stats", "by", "ceiling"),
    [
        ("minor", "dex", 1, 3),
        ("minor", "aim bluff climb dodge", 1, 1),
        ("minor", "aim bluff", 1, 3),
        ("minor", "aim", 2, 3),
        ("minor", "aim", 1, 6),
        ("major", "dex per", 1, 3),
        ("major", "dex", 1, 6),
        ("major", "aim bluff climb dodge", 1, 3),
        ("major", "aim bluff", 2, 3),
        ("major --edge Lucky", "aim", 1, 6),
    ],
)
def test_each_advancement_reaches_its_ceiling_and_no_further(crew, tier, stats, by, ceiling):
    first, *_ = keys = stats.split()
    line = f"do improve Brann {tier} " + " ".join(f"{key}=+{by}" for key in keys)
    crew.play(f"do milestone Brann\nset Brann {first}={ceiling - by + 1}")
    assert "stops at" in crew.fails(line, 1)
    crew.play(f"set Brann {first}={ceiling - by}\n{line}")
    assert [crew.stat("Brann", key) for key in keys] == [ceiling] + [by] * (len(keys) - 1)
    assert crew.holdings("Brann") == ({"Lucky": 1} if "edge" in tier else {})


def test_a_milestone_gives_two_different_minors_and_one_major_and_refills(crew):
    crew.fails("do improve Kessa major kno=+1", 1)
    crew.play("set Kessa resolve=0\ndo milestone Kessa\ndo improve Kessa minor dex=+1")
    assert pools(crew) == [12, 4, 2]
    assert "must differ" in crew.fails("do improve Kessa minor per=+1", 1)
    assert "not a major" in crew.fails("do improve Kessa major droids=+1", 2)
    crew.play("do improve Kessa minor droids=+1\ndo improve Kessa major kno=+1")
    assert pools(crew) == [12, 5, 2]
    crew.fails("do improve Kessa minor aim=+2", 1)
    assert "entry 9" in crew.fails("do milestone Kessa", 1)
    crew.play("open\ndo milestone Kessa\ndo improve Kessa minor droids=+1")


def test_the_example_campaign(gm):
    gm(["run", EXAMPLES / "repaircrew.downtime", "-c", "example.campaign"])
    credits = {it["name"]: it["stats"]["credits"] for it in gm.json("sheet")}
    assert credits == {"Kessa": 1200 - 250, "Brann": 400 + 99 - 300 + 1500, "Tuli": 2500 - 2300}
    assert {it["name"]: it["progress"] for it in gm.json("projects")} == {
        "Scout drone": 4,
        "Dockside ears": 4,
        "Sallow Run": 7,
    }
    assert gm.holdings("party") == {"Scout drone": 1, "Freighter + Baffled exhausts": 1}
    assert "MEC 3D · TEC 4D" in gm("sheet Kessa").text
    assert "amended" in gm("demo --game repaircrew").text


@pytest.mark.parametrize(
    ("options", "noted"),
    [("downtime --days 6", True), ("downtime --days 7", False), ("extended --weeks 1", True)],
)
def test_a_period_too_short_for_its_tier_opens_with_a_note(afloat, options, noted):
    assert ("usually takes" in afloat(f"open --tier {options}").text) == noted


def test_without_kno_nothing_caps_knowledge_points_and_the_entry_says_so(afloat):
    afloat("set Brann willpower=2")
    assert "no KNO or max-knowledge-points" in afloat("do rest Brann --dice 1").text
    assert afloat.stat("Brann", "knowledge-points") == 1 + 2
    assert "no KNO or max-knowledge-points" in afloat("open").text
