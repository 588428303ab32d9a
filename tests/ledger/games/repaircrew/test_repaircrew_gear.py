import pytest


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
    ("part", "base", "warnings"),
    [("quality", "weapon", 0), ("item", "weapon", 1), ("armor", "item", 1), ("quality", "ally", 1)],
)
def test_installing_the_wrong_kind_of_thing_warns(afloat, part, base, warnings):
    afloat.play(f"give Kessa Scope --kind {part}\ngive Kessa Rifle --kind {base}")
    assert len(afloat.json("do install Kessa Scope --on Rifle")["warnings"]) == warnings
    assert afloat.holdings("Kessa") == {"Rifle + Scope": 1}
