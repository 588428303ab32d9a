"""Things that some players know of, as they change hands."""

import pytest

from commands.service import Actor, Service


@pytest.fixture
def gm(gm):
    gm.play("""
        init Crew --game r10
        character add Mara gold=9 --player Sam
        character add Odo gold=9 --player Jo
        character add Tam --player Alex
        give Mara Vial --count 2 --seen-by Sam --why Regicide
        shop add Dagger --price gold=2 --seen-by Sam --why Regicide
        give Mara Rope
    """)
    return gm


def things(gm, who, viewer):
    return {it["name"]: it["secret"] for it in gm.sheet(who, f"--as {viewer}")["holdings"]}


@pytest.mark.parametrize(
    ("line", "thing"),
    [
        ("transfer Mara Odo Vial", "Vial"),
        ("trade Mara Odo --give Vial --get gold=2", "Vial"),
        ("buy Odo Dagger", "Dagger"),
    ],
)
def test_whoever_gets_one_sees_it_and_no_more(gm, line, thing):
    assert gm.json(f"{line} --dry-run")["seen_by"] == gm.json(line)["seen_by"] == ["Sam", "Jo"]
    assert things(gm, "Odo", "Jo") == things(gm, "Odo", "Sam") == {thing: True}
    assert things(gm, "Odo", "Alex") == {}
    assert things(gm, "Mara", "Jo") == {"Rope": False}
    assert thing in gm.json("show 8 --as Jo")["summary"]
    assert thing in gm(f"why Odo {thing} --as Jo").text
    assert "Regicide" not in gm("log --as Jo").text
    assert thing not in gm("log --as Alex").text + gm("log --public").text
    gm("undo")
    assert things(gm, "Odo", "Jo") == {}


def test_they_can_use_it_and_hand_it_on(gm):
    gm.play("transfer Mara Odo Vial --count 2\nrules set self-serve=take,transfer")
    with Service.open("crew.campaign", Actor("Jo", gm=False)) as jo:
        jo.submit("take", {"who": "Odo", "thing": "Vial"})
        jo.submit("transfer", {"from_": "Odo", "to": "Tam", "thing": "Vial"})
    assert ["Vial" in it["summary"] for it in gm.json("log --as Jo")[-2:]] == [True, True]
    assert things(gm, "Tam", "Alex") == {"Vial": True}


@pytest.mark.parametrize(
    "script",
    [
        "give Odo Bug --seen-by Sam",
        "transfer Mara Odo Vial --seen-by Sam",
        "give Mara Curse --secret\ntransfer Mara Odo Curse",
        "give Mara Curse --secret\ntransfer Mara Odo Curse\nreveal 8 --to Alex",
    ],
)
def test_what_is_planted_or_is_the_gms_alone_stays_hidden(gm, script):
    gm.play(script)
    assert things(gm, "Odo", "Jo") == {}
    assert gm.json("log --as Jo")[-1]["summary"] == "(secret)"


def test_a_thing_that_its_giver_was_shown_counts_as_shared(gm):
    gm.play("give Mara Curse --secret\nreveal 8 --to Sam\ntransfer Mara Odo Curse")
    assert things(gm, "Odo", "Jo") == {"Curse": True}


def test_an_owner_is_told_which_things_are_secret(gm):
    assert gm.sheet("Mara", "--as Sam")["layout"]["Items"] == ["Rope", "Vial ×2 (secret)"]
    gm("reveal 5")
    assert things(gm, "Mara", "Sam") == {"Rope": False, "Vial": False}


@pytest.mark.parametrize("secret", ["", "--secret"])
def test_a_reveal_says_that_a_private_stat_is_in_the_way(gm, secret):
    gm.play(f"stat define gold --visible owner\nadjust Mara gold=+4 {secret}")
    said = gm("reveal 9").text if secret else gm.fails("reveal 9", 1)
    assert "gold, which is a private stat" in said
    assert "stat define gold --visible all" in said
    gm("stat define gold --visible all")
    assert gm.json("show 9 --public")["command"] == "adjust"
