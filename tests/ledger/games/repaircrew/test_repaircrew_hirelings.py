import pytest


def progress(gm, name):
    return gm.project(name)["progress"]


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


def total(gm, options, dice=4):
    return gm.json(f"do earn Kessa --npc {options} --dice {','.join('1' * dice)}")["rolls"][0][
        "total"
    ]


@pytest.mark.parametrize(
    ("grade", "dice", "bonuses"),
    [("worker", 3, [2, 0]), ("expert", 4, [3, 2]), ("master", 4, [6, 3]), ("legend", 5, [6, 6])],
)
def test_unnamed_skills_are_fixed_at_first_use_the_better_first(crew, grade, dice, bonuses):
    crew.play(f"open --tier extended --actions 4\ndo hire Kessa --grade {grade} --extended")
    skills = ["sensors", "tactics", "galaxy", "sensors"]
    added = [total(crew, f"--skill {it}", dice) - dice for it in skills]
    assert added == [*bonuses, 0, bonuses[0]]
    assert f"Sensors +{bonuses[0]}" in crew("sheet Kessa").text


def test_a_barred_skill_cannot_be_had_by_leaving_it_unnamed(crew):
    crew.play("""
        open --tier extended --unavailable droids
        project add Butler --template droid
        do hire Kessa --grade expert --extended
    """)
    assert "Not for hire" in crew.fails("do work Kessa Butler --npc --total 9", 1)
    assert "Not for hire" in crew.fails(
        "do repair Kessa Hull --npc --skill dro --result success", 1
    )
    assert total(crew, "--skill droids --override found") == 4 + 3
    assert total(crew, "--skill droids") == 4 + 3


@pytest.mark.parametrize(
    "hire", [" --attribute tec", "\ndo earn Kessa --npc --attribute tec --total 9"]
)
def test_a_tec_hireling_does_not_make_a_per_check(crew, hire):
    crew.play(
        f"project add Gala --template leverage\ndo hire Kessa --grade legend --extended{hire}"
    )
    line = "do work Kessa Gala --npc --total 9"
    assert "TEC, not PER" in crew.fails(line, 1)
    assert "(TEC + Deceive)" in crew(f"{line} --attribute tec").text
    crew("do hire Kessa --grade worker --attribute per")
    assert "Worker, for Kessa" in crew(line).text


def test_voiding_the_first_use_frees_the_skill(crew):
    crew("do hire Kessa --grade worker --extended")
    total(crew, "--skill sensors", 3)
    crew("void 9 --yes")
    assert total(crew, "--skill tactics", 3) == 3 + 2
    crew.play("close\nverify")


def test_a_skill_fixed_in_secret_stays_secret(crew):
    crew.play("""
        do hire Kessa --grade expert --extended
        do earn Kessa --npc --skill poisons --total 9 --secret
    """)
    assert "Poisons" in crew("sheet Kessa").text
    assert "oisons" not in crew("sheet Kessa --public").text
    crew("do earn Kessa --npc --total 9")
    assert "oisons" not in crew("replay --public").text


@pytest.mark.parametrize(
    "line",
    [
        "do hire Brann --grade expert",
        "do buy Brann Flare --price 500",
        "do repair Brann Hull --cost 500 --result success",
        "do treat Brann --cost 500 --result success",
    ],
)
def test_the_party_can_pay(crew, line):
    assert "Party has 0" in crew.fails(f"{line} --payer party", 1)
    crew.play(f"set party credits=600\n{line} --payer party")
    assert (crew.stat("party", "credits"), crew.stat("Brann", "credits")) == (100, 0)
    assert crew.holdings("party") == {}


def test_a_hire_by_the_party_is_pointed_to_the_payer_option(crew):
    assert "--payer party" in crew.fails("do hire party --grade worker", 1)
