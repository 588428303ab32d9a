"""Bad files, and good files as people save them."""

import json
import tomllib
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from ledger import BadInput, Ledger, Refused
from ledger.engine.decision import specs
from tests.driver import EXAMPLES

GOOD = """
[stats.grit]
[actions.train]
help = "Train at the café."
roll = { dice = 2, bonus = "grit" }
bands.low = { most = 6 }
bands.high = { least = 7, effects = [{ stat = "grit", by = 1 }] }
"""


def test_every_fault_is_reported_at_once_with_its_key(gm, brew):
    gm(brew('[actions.rest]\nhelp = "Rest."', "first.toml"))
    text = """
        [stats.grit]
        [actions.rest]
        help = "Rest."
        sumary = "x"
        roll = { dice = "grti + luck" }
        bands.low = { most = 6, effects = [{ stat = "heat", by = 1 }] }
        bands.mid = { least = 6, most = 8, efects = [] }
        bands.high = { least = 11 }
    """
    said = gm.fails(brew(text), 2)
    for fault in (
        "house.toml has 7 problems",
        "actions.rest: the name is taken by the homebrew first",
        "actions.rest.sumary: there is no such field here; did you mean summary?",
        'actions.rest.roll.dice: in "grti + luck", at character 1: there is no stat or numeric',
        'option "grti"; did you mean grit?',
        'at character 8: there is no stat or numeric option "luck"',
        'actions.rest.bands.low.effects[1].stat: there is no stat "heat"',
        "actions.rest.bands.mid: mid (6 to 8) overlaps low (6 or less)",
        "actions.rest.bands.mid.efects: there is no such field here; did you mean effects?",
        "actions.rest.bands: no band takes 9 to 10",
    ):
        assert fault in said


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("least = 7", "least = 7, most = 12", "no band takes 13 or more"),
        ("least = 7", "from = 7", "has 1 problem: - actions.train.bands.high.from"),
        ("least = 7", "least = true", "high.least: it must be a number"),
        ("least = 7", "critical = true", 'it is for read = "highest"'),
        ('dice = 2, bonus = "grit"', "dice = 1", "high (7 or more) cannot come up"),
        ("dice = 2", 'dice = "2d6"', "only an effect's amount may hold dice"),
        ("by = 1", "by = \"__import__('os').getcwd()\"", "at character 17"),
        ("least = 7", "min = 7", "high.min: there is no such field here; did you mean least?"),
        ('{ dice = 2, bonus = "grit" }', '"2d6+grit"', "roll: write a roll in parts"),
        ("roll =", 'options.n = { type = "number", least = 3, most = 2 }\nroll =', "is above"),
        ("by = 1", "by = 10000000000000", "the limit for a number is 10^12"),
        ("stat =", "stta =", 'no effect "stta"; did you mean stat?'),
        ('stat = "grit", by = 1', 'say = "{who.__class__}"', 'no stat "class"'),
        ("roll =", "options.why = {}\nroll =", "options.why: the name is taken"),
        ("roll =", "cost.days = 1\nroll =", "this game counts actions, not days"),
        ("[stats.grit]", "[stats.grit]\n[stats.Grit]", "stats.Grit: the name is taken"),
        ('"Train at the café."', "“Train”", "curly quotes"),
        ("roll =", "roll\xa0=", "no-break space"),
        ("café", "\\u001b[2J", "control character U+001B"),
        ("[stats.grit]", "a = " + "[" * 5000, "nests past the limit"),
        ("[stats.grit]", "#" * 2**20, "over the limit of 1 MB"),
        (GOOD, "# Nothing yet", "declares no actions"),
    ],
    ids=lambda it: it[:30],
)
def test_a_fault_is_named(gm, brew, old, new, fault):
    assert fault in gm.fails(brew(GOOD.replace(old, new)), 2)


def test_a_games_own_names_are_taken_and_its_stats_can_be_used(gm):
    gm.play("init Ours --game r10\ncharacter add Ada wits=1")
    Path("a.toml").write_text('game.actions = 1\nstats.xp = {}\nactions.heal.help = "Heal."')
    said = gm.fails("rules add a.toml", 2)
    assert all(f"- {key}: " in said for key in ("game", "stats.xp", "actions.heal"))
    Path("a.toml").write_text('actions.read = {help="Read.", effects=[{stat="xp", by="wits"}]}')
    gm.play("rules add a.toml\nopen\ndo read Ada")
    assert gm.stat("Ada", "xp") == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(gm, brew, encoding):
    Path("House Rules.toml").write_bytes(GOOD.replace("\n", "\r\n").encode(encoding))
    gm('rules add "House Rules.toml"')
    assert gm.json("rules show house")["toml"] == GOOD


RUNS = 250
ODD = [0, -1, 7, 10**12, 1.5, True, "", " ", "x", "{who}", "{", "d6", "heat", "-", [], [1], {}]
ODD += [{"text": "a"}, [{"table": "gossip"}], [{"budget": -3}], "total", "party", "1000 * heat"]
KEYS = ["least", "most", "choice", "effects", "critical", "type", "required", "when", "on", "?"]


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mangled(rng):
    """An example with a few values taken out, made odd, or copied from elsewhere in it."""
    raw = tomllib.loads(rng.choice(sorted(EXAMPLES.glob("*.toml"))).read_text("utf-8"))
    stock = ODD * 4 + [deepcopy(holder[key]) for holder, key in places(raw)]
    for _ in range(rng.choice([1, 1, 1, 3])):
        holder, key = rng.choice(list(places(raw)) or [({"name": 0}, "name")])
        if (way := rng.random()) < 0.3:
            del holder[key]
        else:
            key = rng.choice(KEYS) if way < 0.5 and isinstance(holder, dict) else key
            holder[key] = deepcopy(rng.choice(stock))
    return "\n".join(f"{json.dumps(key)} = {as_toml(value)}" for key, value in raw.items())


def play_everything(ledger, rng):
    rolled = []
    ledger.roller = lambda sides: rolled.append(sides) or rng.randint(1, sides)
    names = {"character": "Ada", "project": "Tunnel", "faction": "Guild", "stat": "2"}
    for name, kind in ledger.rules.actions.items():
        fields = {
            it.name: names.get(it.ref.kind, "Tip-off") if it.ref else "1"
            for it in specs(kind).values()
            if it.required
        }
        for _ in range(3):
            rolled.clear()
            try:
                ledger.decide(f"do {name}", fields, {"override": "test"})
            except (BadInput, Refused):
                assert not rolled, "a refusal after a roll is a free second try"
            for choice in ledger.campaign.choices.live():
                picks = rng.sample(choice.keys, choice.least)
                ledger.decide("choose", {"who": "Ada", "options": picks}, {"override": "test"})


def test_a_mangled_file_is_refused_clearly_or_can_be_played(gm, brew):
    gm.play(
        "set Ada coin=9\ngive Ada Tip-off\nproject add Tunnel --target 4\nfaction add Guild\nopen"
    )
    refusals = []
    with Ledger.open("ours.campaign") as ledger:
        for seed in range(RUNS):
            brew(mangled(rng := Random(seed)))
            with ledger.rehearsal():
                try:
                    ledger.decide("rules add", {"file": "house.toml"})
                except (BadInput, Refused) as error:
                    refusals.append(error)
                    continue
                play_everything(ledger, rng)
    assert all(error.message and error.hint for error in refusals)
    assert RUNS * 0.1 < len(refusals) < RUNS * 0.9


PACE = """
[stats.grit]
[actions.train]
help = "Train."
options.pace = { type = "word", words = ["Slow", "Flat out"] }
effects = [{ stat = "grit", by = 1, when = { option = "pace", word = "flat out" } }]
"""


def test_an_effect_may_hang_on_one_word_of_an_option(gm, brew):
    assert "did you mean flat-out?" in gm.fails(brew(PACE.replace("flat out", "flatout")), 2)
    untyped = PACE.replace('type = "word", words = ["Slow", "Flat out"]', "")
    assert 'an option of type = "word"' in gm.fails(brew(untyped), 2)
    gm.play(f"{brew(PACE)}\nopen --actions 2")
    gm.play("do train Ada --pace flat\ndo train Bo --pace slow\ndo train Bo")
    assert (gm.stat("Ada", "grit"), gm.stat("Bo", "grit")) == (1, 0)
