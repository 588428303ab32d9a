import pytest

from tests.driver import EXAMPLES

SHEETS = """
    init Crew --game repaircrew
    character add Kessa tec=4D kno=3D droids=2 stamina=2 willpower=1 credits=5000
    character add Brann str=3D
    set Kessa resolve=1 max-resolve=12 max-force-points=2
"""


@pytest.fixture
def afloat(gm):
    """No period is open."""
    gm.play(SHEETS)
    return gm


@pytest.fixture
def crew(gm):
    """The next entry is 8."""
    gm.play(f"""{SHEETS}
        open --tier extended
        project add Drone --target 2
        project add Base --target 16
    """)
    return gm


def pools(gm):
    return [gm.stat("Kessa", it) for it in ("resolve", "knowledge-points", "force-points")]


def progress(gm, name):
    return gm.project(name)["progress"]


def waiting(gm):
    return [it["prompt"] for it in gm.json("status")["choices"]]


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


@pytest.mark.parametrize(("total", "points"), [(3, 1), (14, 1), (15, 2), (20, 2), (21, 3)])
def test_a_check_earns_points_or_500_credits_for_each(crew, total, points):
    crew(f"do work Kessa Base --total {total}")
    crew(f"do earn Brann --total {total}")
    assert progress(crew, "Base") == points
    assert crew.stat("Brann", "credits") == 500 * points


def test_a_check_is_the_attributes_dice_plus_the_skill(crew):
    line = "do work Kessa Base --attribute tec --skill dro"
    assert "4d6 + 2 Droids: 4 dice" in crew.fails(f"{line} --dice 4,4,4", 2)
    assert "cannot show 7" in crew.fails(f"{line} --dice 4,4,4,7", 2)
    crew.faces = [3, 3, 3, 4]
    assert "4d6 [3 3 3 4] + 2 Droids = 15" in crew(line).text
    assert progress(crew, "Base") == 2


def test_an_untrained_skill_adds_nothing_and_a_slip_is_caught(crew):
    line = "do earn Brann --attribute str --dice 5,5,4 --skill"
    assert "adds nothing" in crew(f"{line} juggling").text
    assert crew.stat("Brann", "credits") == 500
    assert "droids" in crew.fails(f"{line} drods", 2)
    assert "not a skill" in crew.fails(f"{line} credits", 2)


def test_the_ledger_does_not_guess_at_a_pool(crew):
    assert "--attribute" in crew.fails("do work Kessa Base", 2)
    assert "no dice in MEC" in crew.fails("do work Kessa Base --attribute mec", 2)


def test_attributes_stop_at_6d_and_skills_at_plus_6(crew):
    crew.fails("set Kessa tec=7", 1)
    crew.fails("set Kessa droids=7", 1)
    crew("set Kessa juggling=7")
    assert "stop at +6" in crew.fails("do earn Kessa --skill juggling --total 9", 1)


def test_several_characters_contribute_and_the_reward_comes_once(crew):
    crew.play("""
        project add Still --target 3 --reward "Copper still"
        do work Kessa Still --total 15
        do work Brann Still --total 1
    """)
    assert crew.project("Still")["contributions"] == {"Kessa": 2, "Brann": 1}
    assert crew.project("Still")["status"] == "done"
    crew.play("project reopen Still\nproject tick Still -1\nproject tick Still +1")
    assert crew.holdings("party") == {"Copper still": 1}


@pytest.mark.parametrize("how", ["--overflow", "--choose"])
def test_spare_points_go_to_a_project_or_to_credits(crew, how):
    crew(f"do work Brann Drone --total 21 {how} Base")
    crew("project add Party --target 1")
    crew(f"do work Brann Party --total 21 {how} credits")
    assert (progress(crew, "Base"), crew.stat("Brann", "credits"), waiting(crew)) == (1, 1000, [])


def test_spare_points_wait_and_can_be_split(crew):
    crew.play("project tick Drone +1\ndo work Brann Drone --total 21")
    assert "2 spare" in waiting(crew)[0]
    assert "done" in crew.fails("choose Brann Drone", 1)
    crew("choose Brann Base,credits")
    assert (progress(crew, "Base"), crew.stat("Brann", "credits"), waiting(crew)) == (1, 500, [])


@pytest.mark.parametrize("then", [" --overflow Errand", "\nchoose Brann Errand"])
def test_points_that_overflow_twice_wait_again(crew, then):
    crew.play("project tick Drone +1\nproject add Errand --target 1")
    crew.play(f"do work Brann Drone --total 21{then}")
    crew("choose Brann credits")
    assert (crew.project("Errand")["status"], crew.stat("Brann", "credits")) == ("done", 500)


def test_an_answer_that_cannot_be_used_never_takes_back_the_roll(crew):
    crew.faces = [6, 6, 6, 6]
    assert "roll stands" in crew("do work Kessa Drone --attribute tec --choose Drone").text
    assert (progress(crew, "Drone"), len(waiting(crew))) == (2, 1)


def test_spare_points_lapse_when_the_period_closes(crew):
    crew("do work Brann Drone --total 21")
    assert "Brann's choice from entry 8 lapses, with 1 Project Point" in crew("close").text
    assert (waiting(crew), crew.stat("Brann", "credits")) == ([], 0)


def test_the_warning_of_lapsed_points_names_the_way_back(crew):
    crew("do work Brann Drone --total 21")
    assert "`downtime void 9`" in crew("close").text
    crew.play("void 9 --yes\nchoose Brann credits")
    assert crew.stat("Brann", "credits") == 500


def test_overflow_into_a_secret_project_stays_secret(crew):
    crew("project add Mutiny --target 4 --secret")
    crew("do work Brann Drone --total 21 --overflow Mutiny")
    assert "Mutiny" not in crew("show 9 --public --json").text + crew("replay --public").text


@pytest.mark.parametrize(
    ("size", "pairs"),
    [
        (2, "item-lead KNO Galaxy,party PER Persuade,forgery TEC Computers,beast KNO Survival"),
        (4, "manhunt STR Intimidate,drone TEC Droids,malware TEC Computers"),
        (4, "informants KNO Streetwise"),
        (8, "route MEC Astrogation,vaccine TEC Xenology,signal KNO Sensors,droid TEC Droids"),
        (16, "settlement TEC Survival,spy-ring KNO Galaxy,headquarters TEC Tactics"),
        (16, "leverage PER Deceive"),
    ],
)
def test_the_templates(afloat, size, pairs):
    for name, attribute, skill in map(str.split, pairs.split(",")):
        afloat(f"project add {name} --template {name}")
        made = afloat.project(name)
        assert (made["target"], made["scope"]) == (size, f"{attribute} + {skill}")


def test_a_template_gives_the_usual_check_and_any_other_will_do(crew):
    crew("project add Butler --template droid")
    assert "4d6 [1 1 1 1] + 2 Droids" in crew("do work Kessa Butler --dice 1,1,1,1").text
    assert "(STR + Droids)" in crew("do work Brann Butler --attribute str --dice 1,1,1").text
    assert "--template" in crew.fails("project add Vague", 2)


@pytest.mark.parametrize(
    ("grade", "fee", "dice", "bonuses"),
    [
        ("worker", 250, 3, [2]),
        ("expert", 500, 4, [3, 2]),
        ("master", 750, 4, [6, 3]),
        ("legend", 1000, 5, [6, 6]),
    ],
)
def test_the_four_grades(crew, grade, fee, dice, bonuses):
    skills = ["slicing", "piloting"][: len(bonuses)]
    crew(f"do hire Kessa --grade {grade} --attribute mec --skills {','.join(skills)} --extended")
    assert crew.stat("Kessa", "credits") == 5000 - 2 * fee
    for skill, bonus in [*zip(skills, bonuses, strict=True), ("droids", 0)]:
        crew.faces = [1] * dice
        assert (
            crew.json(f"do earn Kessa --npc --skill {skill}")["rolls"][0]["total"] == dice + bonus
        )
    assert crew.sheet("Kessa")["actions_left"] == 2 - len(bonuses)
    before = crew.stat("Kessa", "credits")
    crew(f"do hire Kessa --grade {grade}")
    assert crew.stat("Kessa", "credits") == before - fee


def test_the_plain_fee_covers_one_check_and_hirelings_leave_at_close(crew):
    assert "hired nobody" in crew.fails("do work Kessa Base --npc --total 9", 1)
    crew.play("do hire Kessa --grade expert\ndo work Kessa Base --npc --dice 3,3,3,3")
    assert progress(crew, "Base") == 2
    assert "made in entry 9" in crew.fails("do earn Kessa --npc --total 9", 1)
    crew("do repair Kessa Hull --npc --result success")
    crew("do hire Kessa --grade expert")
    assert "Expert 2, for Kessa," in crew("do earn Kessa --npc --total 9").text
    crew("close")
    assert crew.holdings("Kessa") == {}


def test_the_best_hireling_for_the_job_rolls_unless_one_is_named(crew):
    crew.play("""
        do hire Kessa --grade master --attribute mec --skills sensors --extended
        do hire Kessa --grade expert --attribute tec --skills droids --extended
    """)
    assert "Expert, for" in crew("do earn Kessa --npc --skill droids --total 9").text
    assert "Master, for" in crew("do earn Kessa --hireling mas --skill droids --total 9").text
    assert "not PER" in crew.fails("do earn Kessa --npc --attribute per --total 9", 1)


def test_one_hired_for_a_rest_repairs_or_treats_and_then_leaves(afloat):
    afloat.play("do hire Kessa --grade worker\ndo rest Kessa")
    assert "Success" in afloat("do treat Kessa --npc --difficulty 11 --dice 3,3,3").text
    lifted = afloat("do earn Kessa --npc --total 9 --override test --dry-run").text
    assert "only repairs or treats" in lifted
    afloat("do rest Kessa")
    assert afloat.holdings("Kessa") == {}
    afloat.play("do hire Kessa --grade worker\nopen")
    assert afloat.holdings("Kessa") == {}


def test_what_stops_a_hire(afloat):
    afloat("open --unavailable legend,slicing")
    assert "250 Credits, and Brann has 0" in afloat.fails("do hire Brann --grade worker", 1)
    assert "1 skill" in afloat.fails("do hire Kessa --grade worker --skills a,b", 2)
    assert "Extended" in afloat.fails("do hire Kessa --grade worker --extended", 1)
    assert "legend" in afloat.fails("do hire Kessa --grade legend", 1)
    assert "slicing" in afloat.fails("do hire Kessa --grade expert --skills slicing", 1)
    afloat.play("open\ndo hire Kessa --grade legend")


def test_a_sale_brings_a_fifth_rounded_down_and_needs_a_period(afloat):
    afloat("give Brann Baton")
    afloat.fails("do sell Brann Baton --value 999", 1)
    afloat.play("open\ndo sell Brann Baton --value 999")
    assert (afloat.stat("Brann", "credits"), afloat.holdings("Brann")) == (199, {})


def test_shopping_reaches_beyond_the_region_only_in_extended_downtime(afloat):
    afloat.fails("do buy Kessa Flare --price 10", 1)
    afloat.play("open\ndo buy Kessa Flare --price 10 --count 3")
    afloat.fails("do buy Kessa Speeder --price 4000 --imported", 1)
    afloat.play("open --tier extended\ndo buy Kessa Speeder --price 4000 --imported")
    afloat.fails("do buy Kessa Speeder --price 4000", 1)
    assert afloat.stat("Kessa", "credits") == 970
    assert afloat.holdings("Kessa") == {"Flare": 3, "Speeder": 1}


def test_a_rest_is_enough_to_install_on_a_weapon_but_not_on_a_vehicle(afloat):
    afloat.play("""
        give Kessa Scope --kind quality --count 2
        give Kessa Rifle --kind weapon --count 2
        give party Skiff --kind vehicle
        do install Kessa Scope --on Rifle
    """)
    assert afloat.holdings("Kessa") == {"Scope": 1, "Rifle": 1, "Rifle + Scope": 1}
    afloat.fails("do install Kessa Scope --on Skiff --owner party", 1)
    afloat.play("open\ndo install Kessa Scope --on Skiff --owner party")
    assert afloat.holdings("party") == {"Skiff + Scope": 1}


def test_a_quality_comes_off_only_in_extended_downtime_and_on_a_success(afloat):
    afloat.play("""
        give Kessa Scope --kind quality
        give Kessa Rifle
        do install Kessa Scope --on Rifle
        transfer Kessa Brann Rifle
        open --tier downtime
    """)
    line = "do remove-quality Brann sco --from Rifle --salvage --result"
    assert "Extended" in afloat.fails(f"{line} success", 1)
    afloat.play(f"open --tier extended\n{line} failure")
    assert afloat.holdings("Brann") == {"Rifle + Scope": 1}
    afloat(f"{line} success")
    assert afloat.holdings("Brann") == {"Rifle": 1, "Scope": 1}


def test_repairs_and_treatment_use_materials_and_clear_a_condition(afloat):
    afloat.play("""
        condition add party Holed
        condition add Brann Burnt
        give Kessa Kit
        do repair Kessa Skiff --owner party --damage Holed --kit Kit --cost 50 --result failure
    """)
    assert (afloat.conditions("party"), afloat.holdings("Kessa")) == (["Holed"], {})
    assert afloat.stat("Kessa", "credits") == 4950
    assert "--difficulty" in afloat.fails("do treat Kessa --attribute kno", 2)
    afloat("do repair Kessa Skiff --owner party --damage Holed --result success")
    afloat("do treat Kessa --patient Brann --injury Bur --difficulty 12 --total 11")
    assert afloat.conditions("Brann") == ["Burnt"]
    afloat("do treat Kessa --patient Brann --injury Bur --difficulty 12 --total 12")
    assert afloat.conditions("party") == afloat.conditions("Brann") == []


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


def test_a_correction_moves_the_one_check_that_a_fee_covers(crew):
    crew.play("do hire Kessa --grade worker\ndo earn Kessa --npc --total 9")
    late = crew.json("do work Kessa Base --npc --total 9 --before 9")
    assert [it["entry"] for it in late["conflicts"]] == [9]
    crew.play("void 9 --yes\ndo work Kessa Base --npc --total 9")
    assert (crew.stat("Kessa", "credits"), progress(crew, "Base")) == (4750, 1)


def test_amending_a_grade_reads_the_same_faces_with_the_new_skill(crew):
    crew.play("do hire Kessa --grade expert\ndo work Kessa Base --npc --dice 4,4,4,3")
    assert crew.json("amend 8 grade=master --yes")["restated"] == [9]
    assert (progress(crew, "Base"), crew.stat("Kessa", "credits")) == (3, 4250)


def test_voiding_early_work_takes_back_a_later_overflow(crew):
    crew.play("""
        do work Kessa Drone --total 9
        do work Brann Drone --total 21 --overflow Base
        project edit Base --name Fortress
    """)
    crew("void 8 --yes")
    assert progress(crew, "Fortress") == 1
    crew("amend 9 overflow=credits --yes")
    assert (progress(crew, "Fortress"), crew.stat("Brann", "credits")) == (0, 500)
    crew("verify")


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


def test_a_project_check_without_a_pool_offers_a_total(crew):
    assert "Or give --total N. With --attribute" in crew.fails("do work Kessa Base", 2)
