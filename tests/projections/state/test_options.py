import shlex
from contextlib import contextmanager
from pathlib import Path

import pytest

from ledger.games import game_ids
from tests.driver import EXAMPLES


def actions(gm, who, more=""):
    return {it["action"]: it for it in gm.json(f"options {shlex.quote(who)} {more}")["actions"]}


def costs(action):
    return {it["name"]: it["amount"] for it in action["cost"]}


def filled(action):
    """The printed line, with its last value or else the stand-in in each placeholder."""
    words = shlex.split(action["line"])
    for at, blank in enumerate(action["blanks"]):
        value = action["fields"][blank["field"]]
        value = blank["values"][-1] if blank["values"] and not at else value
        option = f"--{blank['field'].rstrip('_').replace('_', '-')}"
        words[words.index(option) + 1 if option in words else words.index(blank["placeholder"])] = (
            value
        )
    return words


@contextmanager
def taken_back():
    (path,) = Path().glob("*.campaign")
    before = path.read_bytes()
    yield
    path.write_bytes(before)


def example_lines(game):
    lines = (EXAMPLES / f"{game}.downtime").read_text().splitlines()
    return [it for it in lines if it.strip() and not it.lstrip().startswith("#")]


def start(gm, game):
    for path in EXAMPLES.glob("*.toml"):
        Path(path.name).write_text(path.read_text())
    first, *rest = example_lines(game)
    gm(first)
    return rest


@pytest.mark.parametrize("game", game_ids())
def test_every_line_that_is_offered_works(gm, game):
    lines, tried = start(gm, game), 0
    for part in range(3):
        gm.play("\n".join(lines[len(lines) * part // 3 : len(lines) * (part + 1) // 3]))
        for sheet in gm.json("sheet")[part % 2 :][:1]:
            for action in actions(gm, sheet["name"]).values():
                assert action["available"] != bool(action["reason"])
                if action["available"]:
                    with taken_back():
                        gm(filled(action))
                    tried += 1
    assert tried


@pytest.mark.parametrize("game", game_ids())
def test_whatever_the_example_does_was_offered_just_before(gm, game):
    checked = 0
    for line in start(gm, game):
        words = shlex.split(line, comments=True)
        if words[0] == "do" and words[2:] and not {"--override", "--before"} & set(words):
            found = gm.attempt(["options", words[2].split(",")[0], "--json"])
            listed = found.json["actions"] if found.status == 0 else []
            # Nominate names who is nominated, and not who acts.
            for it in (it for it in listed if it["action"] == words[1] != "nominate"):
                assert it["available"], f"{line}: {it['reason']}"
                checked += 1
        gm.play(line)
    assert checked


def test_budget_projects_and_reasons(gm):
    gm("init Test --game r10")
    gm.play("character add Mara\ncharacter add Odo\nproject add Refit --target 6")
    gm("project add Diary --target 4 --owner Odo")
    assert actions(gm, "Mara")["work"]["code"] == "no-period"
    gm("open")
    found = actions(gm, "Mara")
    assert not {"award-act", "award-mission", "final-scene"} & found.keys()
    assert not found["heal"]["available"]
    assert costs(found["work"]) == {"actions": 1}
    assert found["work"]["line"].startswith("do work Mara Refit")
    projects = gm.json("options Mara")["projects"]
    assert [(it["name"], it["actions"]) for it in projects] == [("Refit", ["work"])]
    assert not actions(gm, "Mara", "--at 5")["work"]["available"]
    assert "party takes no actions" in gm.fails("options party", 2)


def test_a_players_view_names_no_secret(gm):
    gm("init Test --game r10")
    gm.play("character add Mara --player Sam\nopen\nproject add Mutiny --target 6 --secret")
    gm("project add Stowaway --target 6 --seen-by Sam")
    assert "Mutiny" in gm("options Mara").out
    for form in ("", "--json"):
        own, public = (gm(f"options Mara {it} {form}").out for it in ("--as Sam", "--public"))
        assert "Stowaway" in own
        assert "Mutiny" not in own + public
        assert "Stowaway" not in public


def test_a_long_activity_costs_all_its_days(gm):
    gm("init Test --game metronis")
    gm.play("character add Ansa\nset Ansa credits=20000\nopen --days 7")
    assert costs(actions(gm, "Ansa")["learn-skill"]) == {"days": 14, "credits": 20000}
    gm("adjust Ansa credits=-1")
    assert actions(gm, "Ansa")["learn-skill"]["code"] == "cannot-afford"


HOMEBREW = """
[stats]
gold = {}
stress = {}
[actions.bless]
help = "The GM's."
gm_only = true
[actions.unwind]
help = "Shed stress."
cost = { gold = 3 }
options.relief = { type = "number", required = true, least = 2, gm_only = true }
effects = [{ stat = "stress", by = "-relief" }]
[actions.pawn]
help = "Pawn something."
options.thing = { required = true }
options.pace = { type = "word", words = ["slow", "fast"] }
requires = [{ holding = "{thing}" }, { option = "pace", word = "fast" }]
"""


def test_homebrew(gm):
    gm("init Test --game blank")
    Path("own.toml").write_text(HOMEBREW)
    gm.play("rules add own.toml\ncharacter add Mara\nset Mara gold=5 stress=4\nopen")
    found = actions(gm, "Mara")
    assert "bless" not in found
    assert costs(found["unwind"]) == {"actions": 1, "gold": 3}
    assert found["unwind"]["gm_fields"] == ["relief"]
    assert not found["pawn"]["available"]
    gm('give Mara "Old ring"')
    assert actions(gm, "Mara")["pawn"]["line"] == 'do pawn Mara "Old ring" --pace fast'


def test_a_private_number_is_not_quoted_as_zero(gm):
    gm("init Test --game blank")
    Path("own.toml").write_text(HOMEBREW)
    gm.play("rules add own.toml\ncharacter add Mara --player Sam\nopen")
    gm.play("stat define gold --visible owner\nset Mara gold=5")
    assert actions(gm, "Mara", "--as Sam")["unwind"]["available"]
    assert actions(gm, "Mara", "--public")["unwind"]["code"] == "hidden"


def test_a_price_is_in_coins_or_says_what_it_goes_by(gm):
    gm("init Road --game 5e")
    gm("character add Bree gold=50")
    gm("open")
    actions = gm.json("options Bree")["actions"]
    costs = {action["action"]: [cost["text"] for cost in action["cost"]] for action in actions}
    assert costs["brew"] == ["1 day", "25 gp"]
    assert costs["craft"] == ["1 day or more", "Gold according to the price"]
