import shutil
from pathlib import Path

import pytest

from ledger.games import game_ids
from ledger.ledger import Ledger

RENT = 'schedule add Rent --every 7 --do "transfer Mara party gold=5"'


def start(gm, game="blank"):
    gm(f"init Port --game {game}")
    gm.play("character add Mara --player Sam\ncharacter add Odo\nset all gold=12")


@pytest.mark.parametrize("game", game_ids())
def test_rent_falls_due_in_every_game_and_follows_a_rename(gm, game):
    start(gm, game)
    gm(RENT)
    gm("character rename Mara 'Mara Voss'")
    gm("advance --days 6")
    assert gm.stat("Mara", "gold") == 12
    gm("advance --days 8")
    assert gm.stat("Mara", "gold") == 2
    assert "Rent, day 14" in gm("why Mara gold").text
    [rent] = gm.json("status")["schedules"]
    assert (rent["do"], rent["next"]) == ('transfer "Mara Voss" Party gold=5', 21)
    gm("undo")
    assert gm.stat("Mara", "gold") == 12
    gm("verify")


def test_a_refusal_opens_one_thread_and_nothing_half_applies(gm):
    start(gm)
    gm.play("give Mara Rations --count 5\ngive Odo Rations --count 2")
    gm('schedule add Meals --every 1 --do "take all rations"')
    gm('schedule add Feast --every 1 --do "take Mara,Odo rations"')
    gm("schedule stop meals")
    gm("advance --days 30 --override 'no matter'")
    gm("advance --days 30")
    assert gm.holdings("Mara") == {"Rations": 3}
    [thread] = gm.open_threads()
    assert "Feast" in thread
    assert "day 3" in thread
    assert gm.json("status")["day"] == 60
    gm("verify")


@pytest.mark.parametrize("cut", [3, 7, 15])
def test_own_days_and_cutting_a_period(gm, cut):
    start(gm, "metronis")
    gm(RENT)
    gm('schedule add Tips --every 5 --do "adjust all fame=1"')
    gm(f"open --days {cut}")
    gm(f"do spend Mara 0 --on wait --days {cut}")
    assert gm.stat("Mara", "gold") == 12 - 5 * (cut // 7)
    assert "fame" not in gm.sheet("Mara")["stats"]
    gm.play(f"open --days {20 - cut}\nclose")
    assert (gm.stat("Mara", "gold"), gm.stat("Mara", "fame")) == (2, 4)


def test_each_period(gm):
    start(gm)
    gm('schedule add Wages --every period --do "adjust all gold=+3"')
    gm.play("open\nopen\nclose\nadvance --days 9")
    assert gm.stat("Odo", "gold") == 18


def test_a_secret_schedule_has_secret_effects_until_it_is_revealed(gm):
    start(gm)
    gm("schedule add Plot --every 2 --do \"thread add 'Knives out'\" --secret")
    gm('schedule add Bribe --on 3 --do "transfer Mara Odo gold=99" --secret')
    gm("advance --days 4")
    gm("export page.html --public")
    seen = Path("page.html").read_text()
    for line in ("status", "schedule", "threads", "log", "show 7", "replay"):
        for viewer in ("--public", "--as Sam --json"):
            seen += gm(f"{line} {viewer}").text
    assert not [word for word in ("Plot", "Knives", "Bribe") if word in seen]
    gm("reveal 5")
    assert [it["text"] for it in gm.json("threads --public")] == ["Knives out"] * 2


def test_corrections(gm):
    start(gm)
    gm(RENT)
    gm("advance --days 14")
    gm("amend 5 every=10 --yes")
    assert gm.stat("Mara", "gold") == 7
    gm("amend 5 'do=adjust Odo gold=+1' --yes")
    assert (gm.stat("Mara", "gold"), gm.stat("Odo", "gold")) == (12, 13)
    gm('schedule add Gift --on 2 --do "give Odo Rope" --before 6 --yes')
    assert gm.holdings("Odo") == {"Rope": 1}
    gm("void 5 --yes")
    assert gm.stat("Odo", "gold") == 12
    gm("verify")


def test_a_merged_schedule_keeps_to_its_character(gm):
    start(gm)
    [ours] = Path().glob("*.campaign")
    shutil.copy(ours, "theirs.copy")
    for line in (
        "character add Pia",
        'schedule add Pay --every 1 --do "adjust Pia gold=2"',
        'schedule add Tax --every 1 --do "adjust Pia gold=-1"',
        "schedule stop Tax",
    ):
        gm(f"{line} -c theirs.copy")
    gm("character add Quin")
    gm("merge theirs.copy --yes")
    gm("advance --days 3")
    assert gm.stat("Pia", "gold") == 6
    assert gm.json("schedule")[0]["do"] == "adjust Pia gold=2"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ('--every 7 --do "advance --days 1"', "cannot be scheduled"),
        ('--every 7 --do "adjust Nobody gold=1"', "Nobody"),
        ('--every 7 --do "adjust Mara actions=1"', "not a stat"),
        ('--every 7 --do "give Mara two odd words"', "quotes"),
        ('--every 7 --do "note Mara\'s"', "never closed"),
        ('--every 7 --do "note x --secret"', "outside the quotes"),
        ('--every 0 --do "note x"', "number of days"),
        ('--do "note x"', "When"),
    ],
)
def test_bad_input(gm, options, said):
    start(gm)
    assert said in gm.fails(f"schedule add Rent {options}", 2)


@pytest.mark.parametrize("game", ["blank", "metronis", "r10"])
def test_folding_changes_no_sheet(gm, monkeypatch, game):
    start(gm, game)
    gm.play("faction add Guild\nset all credits=20")
    lines = ["adjust all credits=-7", "adjust all credits=+9 fame=1", "standing all Guild 1"]
    lines += ["give all Bread", "condition add all Tired", "set Odo credits=3"]
    for at, line in enumerate(lines):
        gm(f'schedule add S{at} --every {2 + at} --do "{line}"')
    ends = []
    for unfolded in (10**6, 1):
        monkeypatch.setattr("ledger.decisions.schedules.folding.UNFOLDED", unfolded)
        receipt = gm.json("advance --days 90")
        changes = sorted(it["phrase"] for it in receipt["changes"] if it["kind"] == "character")
        ends.append((gm.json("sheet"), changes, len(receipt["events"])))
        gm("verify")
        gm("undo")
    assert ends[0][:2] == ends[1][:2]
    assert ends[0][2] > ends[1][2]


def test_a_deadline_comes_and_passes(gm):
    start(gm)
    gm("thread add Loan --due 10")
    assert "Loan" not in gm("advance --days 9").text
    assert "Loan [due on day 10]" in gm("status").text
    assert "fell due on day 10: Loan" in gm("advance --days 2").text
    assert "overdue since day 10" in gm("threads").text
    gm(RENT)
    gm("export page.html")
    page = Path("page.html").read_text()
    assert "overdue since day 10" in page
    assert "next on day 18" in page


@pytest.mark.parametrize("who", ["Mara", "all"])
def test_scheduled_standing_and_its_decay_do_not_depend_on_the_step(gm, who):
    start(gm, "metronis")
    gm.play("faction add Guild\nstanding all Guild 60")
    gm(f'schedule add Favours --every 100 --do "standing {who} Guild 5"')
    gm("advance --days 250")
    whole = gm.json("factions")
    gm("undo")
    gm.play("advance --days 100\nadvance --days 37\nadvance --days 113")
    assert gm.json("factions") == whole


def test_a_scheduled_injury_heals_within_the_same_step(gm):
    start(gm, "metronis")
    gm('schedule add Hurt --on 3 --do "condition add Mara Cut --kind minor"')
    assert "heals on day 6" in gm("advance --days 60").text
    assert gm.conditions("Mara") == []


def test_from_python(gm):
    start(gm)
    with Ledger.open(next(Path().glob("*.campaign"))) as ledger:
        ledger.decide("schedule add", {"name": "Rent", "every": 7, "do": "adjust Mara gold=-5"})
        ledger.decide("advance", {"days": 7})
    assert gm.stat("Mara", "gold") == 7
