import pytest


def progress(gm, name):
    return gm.project(name)["progress"]


def waiting(gm):
    return [it["prompt"] for it in gm.json("status")["choices"]]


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


def test_a_project_check_without_a_pool_offers_a_total(crew):
    assert "Or give --total N. With --attribute" in crew.fails("do work Kessa Base", 2)
