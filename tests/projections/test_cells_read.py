"""Who sees a line follows from the stats that it was worked out from, and never from its words."""

from pathlib import Path

import pytest

from ledger import Ledger
from ledger.campaign.secrecy import PUBLIC, Viewer
from projections.view import View

FILE = """
[stats]
mood = {}
luck = {}
[actions.brood]
help = "Brood."
cost.actions = 0
"""


@pytest.fixture
def house(gm):
    def with_action(body):
        Path("house.toml").write_text(FILE + body, "utf-8")
        gm("init Ours --game blank")
        gm("rules add house.toml")
        gm.play("character add Mara --player Jo mood=701\ncharacter add Bo --player Sam")

    return with_action


@pytest.fixture
def r10(gm):
    gm("init Ours --game r10")
    gm.play("character add Mara wounds=2\nproject add Raft --target 9\nopen")
    gm("do work Mara Raft --risk 2 --result failure")


def test_a_stat_that_a_roll_only_seems_to_name_does_not_hide_it(gm, r10):
    before = gm("show 5 --public").text
    gm("stat define risk --visible gm")
    assert "Risk 2" in before
    assert gm("show 5 --public").text == before


def test_a_note_is_judged_by_what_it_read_and_not_by_what_it_names(gm, house):
    house('effects = [{ say = "The mood is 3 kinds of odd." }, { say = "Omen {mood + 1}." }]')
    gm.play("do brood Mara\nstat define mood --visible owner")
    assert gm.json("show 5 --as Sam")["notes"] == ["The mood is 3 kinds of odd."]
    assert "Omen 702." in gm("show 5 --as Jo").text


@pytest.mark.parametrize(
    "body",
    [
        'summary = "{who} broods at {mood}"',
        'let.a = "mood"\nsummary = "{who} broods at {a}"',
        'effects = [{ thread = "{who} broods at {mood}" }]',
        'choice = { prompt = "{who} broods at {mood}", picks = { a = "At {mood}", b = "Run" } }',
    ],
)
def test_a_value_in_lasting_words_is_hidden_when_its_stat_is_made_private(gm, house, body):
    house(body)
    gm("do brood Mara")

    def read(viewer):
        lines = ("show 5", "status", "threads", "show 5 --json", "status --json")
        return "".join(gm(f"{line} {viewer}").text for line in lines)

    assert "Mara broods at 701" in read("--as Sam")
    gm("stat define mood --visible owner")
    assert "Mara broods at (secret)" in read("--as Sam")
    assert "701" not in read("--as Sam")
    assert "Mara broods at 701" in read("--as Jo")
    assert "fdd0" not in ascii(read(""))


@pytest.mark.parametrize(
    "step",
    [
        '{ stat = "luck", by = "mood" }',
        '{ stat = "luck", by = 1, when = { stat = "mood", least = 1 } }',
        '{ do = "bless", when = { stat = "mood", least = 1 } }',
    ],
)
def test_an_action_looks_the_same_whether_or_not_it_moved_a_private_stat(gm, house, step):
    house(f'effects = [{step}]\n[effects]\nbless = [{{ stat = "luck", by = 1 }}]')
    gm.play("do brood Mara\ndo brood Bo")
    gm.play("stat define mood --visible gm\nstat define luck --visible gm")
    assert [gm.json(f"show {entry} --public")["summary"] for entry in (5, 6)] == ["(secret)"] * 2


def test_as_time_passes_one_step_does_not_hide_another(gm, house):
    house(
        'effects = [{ say = "Hm." }]\n'
        '[triggers.dream]\non = "open"\neffects = [{ say = "{who} dreams of {mood}." }]\n'
        '[triggers.wake]\non = "open"\neffects = [{ say = "{who} wakes at 6." }]'
    )
    gm.play("open\nstat define mood --visible owner")
    notes = gm.json("show 5 --as Sam")["notes"]
    assert notes == ["Mara wakes at 6.", "Bo dreams of 0.", "Bo wakes at 6."]


def test_a_line_of_a_game_is_kept_if_it_read_nothing_hidden(gm, house):
    house('effects = [{ say = "Hm." }]')
    gm("stat define mood --visible gm")

    def lines(campaign):
        mara = campaign.crew()[0]
        yield "mood"
        yield f"odd: {mara.stat('mood') % 2 == 1}"
        yield f"has: {'mood' in mara.stats}"
        yield f"luck: {mara.stat('luck')}"

    with Ledger.open("ours.campaign") as ledger:
        assert View(ledger, viewer=PUBLIC).worked_out(lines) == ["mood", "luck: 0"]
        assert len(View(ledger).worked_out(lines)) == 4


def test_a_warning_is_not_lost_to_a_look_at_another_sheet(gm, house):
    house('effects = [{ say = "Hm." }]')
    gm.play("set Bo mood=1\nstat define mood --visible owner")

    def warnings(campaign):
        return (f"{who} broods" for who in campaign.crew() if who.stat("mood"))

    with Ledger.open("ours.campaign") as ledger:
        view = View(ledger, viewer=Viewer.player("Sam"))
        assert [*map(view.say, view.worked_out(warnings))] == ["Bo broods"]


@pytest.mark.parametrize("mood", [0, 1, 9])
def test_a_warning_does_not_follow_the_value_of_anothers_private_stat(gm, house, mood):
    house('effects = [{ say = "Hm." }]')
    gm.play(f"set Bo mood=1\nset Mara mood={mood}\nstat define mood --visible owner")

    def warnings(campaign):
        mara, bo = campaign.crew()[:2]
        if bo.stat("mood") > mara.stat("mood"):
            yield f"{bo} broods"

    with Ledger.open("ours.campaign") as ledger:
        view = View(ledger, viewer=Viewer.player("Sam"))
        assert [*map(view.say, view.worked_out(warnings))] == ["Bo broods"]


@pytest.mark.parametrize(("stat", "shown"), [("risk", True), ("wounds", False)])
def test_an_entry_with_no_record_is_judged_by_what_it_could_have_read(gm, r10, stat, shown):
    gm(f"stat define {stat} --visible gm")
    with Ledger.open("ours.campaign") as ledger:
        entry = ledger.history.entry(5)
        old = entry.outcome.model_copy(update={"reads": None})
        events = View(ledger, viewer=PUBLIC).read(entry, old).events()
        assert ("RollMade" in [event.type for event in events]) == shown
        assert old.says_the_same(entry.outcome)
