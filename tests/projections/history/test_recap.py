from pathlib import Path

import pytest

from tests.driver import EXAMPLES

WEEK = """
init Quay --game blank
character add Mara gold=10 --player Sam
character add Odo gold=500 --player Jo
faction add Union
project add Tunnel --target 6
session start First
adjust Mara gold=-3 --why "a round for the dockers"
project tick Tunnel 2
standing Odo Union +2 --why "kept his word"
thread add "A debt"
session start Second
"""


@pytest.fixture
def week(gm):
    gm.play(WEEK)
    return gm


def recap(gm, options=""):
    return "\n".join(gm.json(f"recap {options}")["messages"])


def test_a_session_is_told_with_its_own_totals(week):
    week.play("project tick Tunnel 1\nproject edit Tunnel --target 8\nstanding Odo Union +1")
    assert recap(week, "--session 1") == (
        "## Quay, session 1: First\n\n"
        "**Mara**: Gold 10 → 7 — “a round for the dockers”.\n\n"
        "**Clocks**\n- Tunnel ██░░░░ 2 of 6 (+2)\n\n"
        "**Standings**\n- Odo with Union: +2 — “kept his word”\n\n"
        "**Threads**\n- Opened: A debt"
    )
    assert "3 of 8 (+1)" in recap(week)
    assert "Odo with Union: +1, now 3" in recap(week)


def test_history_is_told_as_corrected(week):
    week("void 10 --yes")
    week("amend 7 gold=-4 --why typo --yes")
    week("give Odo Rope --before 8 --yes")
    told = recap(week, "--session 1")
    assert "Gold 10 → 6 — “a round for the dockers”" in told
    assert "**Odo**: Gains Rope." in told
    assert "debt" not in told
    assert recap(week) == "## Quay, session 2: Second\n\nNothing to tell."


def test_a_secret_is_told_only_to_its_player(week):
    week("give Mara Dagger --seen-by Sam")
    week("standing Odo Union -5 --secret --why betrayal")
    week("thread add Spy --secret")
    assert recap(week).endswith("Nothing to tell.")
    assert recap(week, "--as Jo").endswith("Nothing to tell.")
    assert recap(week, "--as Sam").endswith("For Sam alone.\n\n**Mara**: Gains Dagger.")
    assert "Dagger" not in week("recap --json").out


def test_private_numbers_are_told_only_to_their_owner(week):
    week("stat define gold --visible owner")
    week("adjust Odo gold=-123")
    assert "123" not in week("recap --json").out + week("recap --as Sam --json").out
    assert "Gold -123" in recap(week, "--as Jo")


def test_hidden_progress_stays_hidden(week):
    week("project edit Tunnel --hide-progress")
    assert "Tunnel" not in recap(week, "--session 1")


def test_who_keeps_to_one_character(week):
    told = recap(week, "--session 1 --who odo")
    assert told.endswith("First\n\n**Standings**\n- Odo with Union: +2 — “kept his word”")


def test_a_note_is_a_sentence_of_its_character(week):
    week.play('note "has a cold" --who Odo\nnote "The crew lies low"')
    assert recap(week).endswith("The crew lies low.\n\n**Odo**: Has a cold.")


def test_what_time_did_is_summed(week):
    week('schedule add Rent --every 7 --do "adjust Odo gold=-1.5"')
    week.play("advance --days 7\nadvance --days 14")
    assert "**Odo**: Rent: Gold -4.5." in recap(week)


@pytest.fixture
def town(gm):
    """A modest lifestyle is 1 gp a day."""
    gm.play("""
        init Town --game 5e
        character add Ada gold=100 --player Sam
        character add Bo gold=100
        do lifestyle Ada modest
        session start
    """)
    return gm


def test_each_schedule_and_trigger_of_one_entry_is_its_own_cause(town):
    town('schedule add "Tavern, the" --every 7 --do "adjust Ada gold=+9"')
    town('schedule add Tavern --every 7 --do "transfer Ada Bo gold=2"')
    town("advance --days 14")
    told = recap(town)
    # They come to nothing in all, and each is news still.
    for cause in ("Tavern, the: Gold +18 gp.", "Tavern: Gold -4 gp.", "Lifestyle: Gold -14 gp."):
        assert cause in told
    assert "**Bo**: Tavern: Gold +4 gp." in told
    assert "With time" not in told
    assert "Ada" not in recap(town, "--who Bo")


def test_an_action_is_not_blamed_for_the_upkeep_of_its_days(town):
    town.play("open --days 10\ndo train Ada Elvish --days 4")
    assert "Elvish (Gold -4 gp). Lifestyle: Gold -4 gp." in recap(town)


def test_a_secret_schedule_is_no_cause(town):
    town('schedule add Blackmail --every 7 --do "adjust Ada gold=-5" --secret')
    town("advance --days 7")
    assert "**Ada**: Lifestyle: Gold -7 gp. With time: Gold -5 gp." in recap(town)


def test_a_private_purse_has_no_causes_for_others(town):
    town.play("stat define gold --visible owner\nadvance --days 7")
    assert "Gold" not in recap(town)
    assert "Lifestyle: Gold -7 gp" in recap(town, "--as Sam")


def test_what_several_did_is_told_together(week):
    week.play("adjust Mara,Odo gold=+1\ntransfer Odo Mara gold=2")
    told = week.json("recap")["parts"]
    assert [it["entries"] for it in told["together"]] == [[12]]
    assert [it["who"] for it in told["characters"]] == ["Odo"]


@pytest.mark.parametrize(
    ("heat", "die", "answers", "story"),
    [
        (4, 2, "questioning pay", "Questioning: a contact is taken in. The answer: Pay 2 coin ("),
        (4, 2, "questioning", "1–3. Questioning: a contact is taken in."),
        (6, 2, "flipped", "1–3. Flipped."),
        (6, 6, "evade", "Arrest: the law is at the door. The answer: Run for it."),
        (4, 4, "reprisals Union allow", "Reprisals. Union moves against the crew. The answer: Put"),
        (6, 2, "interrogation talk Cross", "3 heat (Party: Heat 6 → 0, Wanted 1 → 2)."),
    ],
)
def test_an_entanglement_is_told_as_what_happened(gm, heat, die, answers, story):
    gm.play("init Crows --game blades\ncharacter add Cross\nfaction add Union")
    gm.play(f"set party coin=4 wanted=1 heat={heat}\ndo entanglement --dice {die}")
    for answer in answers.split():
        gm(f"choose party {answer}")
    assert story in recap(gm)
    assert "chooses" not in recap(gm)


def test_parts_are_unescaped_and_messages_are_not(week):
    week(["adjust", "Mara", "gold=+1", "--why", "*hi* @everyone " * 1000])
    found = week.json("recap")
    assert found["parts"]["characters"][0]["moments"][0]["narration"].startswith("*hi* @everyone")
    assert max(map(len, found["messages"])) <= 2000
    assert "".join(found["messages"]).count("\\*hi\\*") == 1000
    assert "@everyone" not in week("recap").out


def test_a_wrong_range_says_what_there_is(week):
    assert "has had 2 sessions" in week.fails("recap --session 9", 2)
    assert "--session or --period" in week.fails("recap --session 1 --period 1", 2)


def test_an_export_named_as_markdown_points_here(week):
    assert "`downtime recap`" in week("export recap.md").text
    assert Path("recap.md").is_dir()


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.downtime")), ids=lambda it: it.stem)
def test_every_example_has_news_and_no_bookkeeping(gm, script):
    gm(["run", script])
    for options in ("", "--session 1", "--period 1"):
        told = recap(gm, options)
        assert "\n\n**" in told
        assert not any(it in told for it in ("(secret)", "amended", "actions ", "reports to"))


def test_words_rolls_and_shared_loot_are_news(town):
    town.play("set Ada class=Wizard\nroll 2d6+1 --who Bo --dice 3,4\nshare all gold=10")
    town.play("set Ada level=1 xp=300\ndo level-up Ada")
    told = recap(town)
    for news in ("Class: Wizard.", "**Bo** rolls 2d6 + 1: 8.", "Reaches level 2", "Bo: Gold +5 gp"):
        assert news in told
