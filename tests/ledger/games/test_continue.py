"""`continue`, and long work that is found by its name."""

import shutil
from pathlib import Path

import pytest

from commands.service import Actor, Service
from ledger import Ledger
from ledger.engine.decision import read_decision
from ledger.engine.resolve import Resolver
from tests.driver import ROOT


@pytest.fixture
def town(gm):
    """The next entry is 5."""
    gm.play("""
        init Vale --game 5e
        character add Lyra gold=1000 --player Jo
        character add Col gold=100 --player Sam
        open --days 300
    """)
    return gm


def clock(gm, name):
    found = gm.project(name)
    return found["progress"], found["target"]


def claims(command, **fields):
    with Ledger.open("vale.campaign") as ledger:
        resolver = Resolver(ledger.campaign, ledger.rules)
        decision = read_decision(resolver, ledger.rules.decision(command), fields)
        return decision.claims(ledger.campaign, ledger.rules)


def code(gm, line):
    return gm.attempt(f"{line} --json").json["code"]


def test_it_keeps_the_helpers_and_pays_for_materials_once(town):
    town('do craft Lyra "Chain mail" --price 75 --days 2 --helpers Col')
    town("continue Lyra --days 3")
    assert clock(town, "Chain mail (Lyra)") == (10, 15)
    town("continue Lyra --alone")
    assert town.holdings("Lyra") == {"Chain mail": 1}
    assert town.stat("Lyra", "gold") == 962.5
    assert [town.sheet(it)["days_left"] for it in ("Lyra", "Col")] == [290, 295]
    assert code(town, "continue Lyra") == "no-work-under-way"


def test_of_several_it_asks_which(town):
    town.play("do train Lyra Draconic --days 2\ndo scribe Lyra Fly --level 3 --days 1")
    assert code(town, "continue Lyra") == "which-work"
    assert code(town, "continue Col Draconic") == "not-their-project"
    town("continue Lyra Scroll")
    assert town.holdings("Lyra") == {"Scroll of Fly": 1}
    assert town.stat("Lyra", "gold") == 1000 - 2 - 150


def test_it_follows_renames_and_corrections(town):
    town.play("""
        do train Lyra Draconic --days 2
        character rename Lyra Lyre
        project edit Draconic --name Wyrmspeech
        continue Lyre --days 3
    """)
    town("amend 8 days=5 --yes")
    assert clock(town, "Wyrmspeech") == (7, 250)
    town("verify")


def test_work_with_no_terms_on_record_is_known_by_its_name(town, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("ledger.homebrew.language.jobs.BEGUN_ON.key", "something-else")
        town('do enchant Lyra "Bag (small)" --rarity uncommon --days 4')
    town("continue Lyra")
    assert town.holdings("Lyra") == {"Bag (small)": 1}
    assert town.stat("Lyra", "gold") == 800


@pytest.mark.parametrize("owner", ["", "--owner Lyra"])
def test_an_action_takes_up_a_project_that_was_added_by_hand(town, owner):
    town.play(f"project add Draconic --target 20 {owner}\nproject tick Draconic +10")
    assert code(town, "continue Lyra") == "terms-unknown"
    assert code(town, "do train Lyra Draconik") == "near-miss"
    assert claims("do train", who="Lyra", subject="Draconic") == {"subject"}
    town("do train Lyra draconic --days 4")
    town("continue Lyra")
    assert [it["name"] for it in town.json("projects")] == ["Draconic"]
    assert town.holdings("Lyra") == {"Draconic": 1}
    assert town.stat("Lyra", "gold") == 990


def test_a_project_that_is_added_late_does_not_capture_older_work(town):
    town.play("note Rain\ndo train Lyra Draconic --days 4")
    town("project add Draconic --target 20 --before 6 --yes")
    town("amend 6 days=5 --yes")
    assert clock(town, "Draconic (Lyra)") == (5, 250)


@pytest.mark.parametrize("slip", ["Chainmail", "Chain male", "Chain", "Fine chain mail"])
def test_a_near_miss_asks(town, slip):
    town('do craft Lyra "Chain mail" --price 75 --days 2')
    line = f'do craft Lyra "{slip}" --price 75 --days 2'
    assert "Did you mean Chain mail (Lyra)?" in town.fails(line, 2)
    town(f"{line} --new")
    assert town.stat("Lyra", "gold") == 925


def test_a_player_can_ask_for_it(town):
    town("do enchant Lyra Cloak --rarity uncommon --days 2")
    assert not claims("continue", who="Lyra", days=3)
    town("request continue Lyra --days 3 --by Jo")
    town("approve 1")
    assert clock(town, "Cloak (Lyra)") == (5, 10)


def test_homebrew_keeps_its_figures_but_those_for_once(town):
    Path("forge.toml").write_text("""
        [actions.forge]
        help = "Forge."
        options.blade = { required = true }
        options.pace = { type = "number" }
        options.luck = { type = "number", once = true }
        options.new = { type = "flag" }
        effects = [{ clock = "{blade}", size = 50, owner = "who", by = "pace + luck + 10 * new" }]
    """)
    town.play("rules add forge.toml\ndo forge Lyra Sting --pace 2 --luck 5 --new\ncontinue Lyra")
    assert clock(town, "Sting") == (17 + 12, 50)
    assert not claims("continue", who="Lyra")
    assert claims("do forge", who="Lyra", blade="Sting", pace=3) == {"pace"}
    assert code(town, "do forge Lyra Stinger") == "near-miss"
    town("do forge Lyra Stinger --new-work")


@pytest.mark.parametrize(
    ("game", "sheet", "begin", "dice", "name", "progress"),
    [
        (
            "blades",
            "wreck=2",
            "project add Tunnel --target 8\nopen\ndo work Ada Tunnel --rating wreck --dice 1,4",
            "--dice 2,6",
            "Tunnel",
            5,
        ),
        (
            "r10",
            "",
            "project add Refit --target 5\nopen\ndo work Ada Refit --risk 1 --result success",
            "--result success",
            "Refit",
            2,
        ),
        (
            "metronis",
            "",
            "project add Refit --target 9\nopen --days 7\ndo work Ada Refit --days 2",
            "--days 3",
            "Refit",
            5,
        ),
    ],
)
def test_in_other_games(gm, game, sheet, begin, dice, name, progress):
    gm.play(f"init Ours --game {game}\ncharacter add Ada {sheet}\n{begin}")
    gm(f"continue Ada {dice}")
    assert gm.project(name)["progress"] == progress


def test_options_of_a_file_keep_their_meaning(town):
    Path("more.toml").write_text("""
        [extend.train]
        options.new = { type = "number" }
        options.job = { type = "number" }
        cost.gold = "new + job"
    """)
    town.play("rules add more.toml\ndo train Lyra Elvish --days 1 --new 5 --job 2")
    assert town.stat("Lyra", "gold") == 992
    town("do train Lyra Elfish --days 1 --new-work")


def test_work_in_a_stored_campaign(gm):
    """Isk has had 5 days of Sylvan, and nothing on that project says which action began it."""
    shutil.copyfile(ROOT / "tests/frozen/format-1-additions/5e.campaign", "old.campaign")
    gm.play("open --days 20\ncontinue Isk --days 3")
    assert clock(gm, "Sylvan (Isk)") == (8, 250)


def test_a_pilot_tries_again_with_their_trigger_and_then_finishes(gm):
    gm.play("""
        init Ours --game lancer
        character add Ada invent=2
        open
        do create Ada Drone --trigger invent --dice 3
        open
    """)
    assert "12] + 2 invent = 14" in gm("continue Ada --dice 12 --choose materials,tools").out
    gm.play("open\ncontinue Ada")
    assert gm.holdings("Ada") == {"Drone": 1}


def test_paused_work_is_resumed(gm):
    gm.play("""
        init Ours --game metronis
        character add Ada level=3 credits=52000 hp=9 max-hp=9 intellect=d8 piloting=1
        open --days 2
        do train-skill Ada piloting --teacher exceptional
        do pause Ada --after 1
    """)
    gm("continue Ada")
    assert [(it["status"], it["progress"]) for it in gm.json("projects")] == [("open", 2)]


def test_a_player_records_it_where_the_action_is_self_serve(town):
    town.play("do enchant Lyra Cloak --rarity uncommon --days 2\nrules set self-serve=enchant")
    with Ledger.open("vale.campaign") as ledger:
        Service(ledger, Actor("Jo", gm=False)).submit("continue", {"who": "Lyra", "days": 3})
    assert clock(town, "Cloak (Lyra)") == (5, 10)
