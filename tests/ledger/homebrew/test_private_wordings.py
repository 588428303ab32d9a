"""No wording of a homebrew file tells players what a private stat is."""

from pathlib import Path

import pytest

from commands.service import Actor, Service
from ledger import Ledger
from ledger.errors import Refused

FILE = """
[stats]
mood = {{ words = ["calm", "possessed", "haunted"], visible = "{visible}" }}
shadow = {{ on = [], derived = "mood + 700" }}
[values]
inner = "mood"
[lookups]
omen = {{ calm = "dove", possessed = "raven", haunted = "owl" }}
[actions.brood]
help = "Brood."
cost.actions = 0
{body}
"""
WAYS = {
    "say": 'effects = [{ say = "{who} is {mood}." }]',
    "let": 'let.a = "b"\nlet.b = "mood"\neffects = [{ say = "{who} is {a}." }]',
    "value": 'effects = [{ say = "{who} is {inner}." }]',
    "with": 'effects = [{ do = "tell", with.word = "mood" }]\n'
    '[effects]\ntell = [{ say = "They are {word}." }]',
    "lookup": 'effects = [{ say = "A {omen(mood)} comes." }]',
    "derived": 'effects = [{ thread = "It stands at {shadow}" }]',
    "summary": 'summary = "{who} is {mood}"',
    "thread": 'effects = [{ thread = "{who} is {mood}" }]',
    "give": 'effects = [{ give = "A {mood} look" }]',
    "note": 'effects = [{ give = "A look", note = "{mood}" }]',
    "condition": 'effects = [{ condition = "{mood}" }]',
    "clock": 'effects = [{ clock = "The {mood} hour", size = 4 }]',
    "faction": 'effects = [{ standing = "The {mood} ones", by = 1 }]',
    "take": 'effects = [{ take = "A {mood} look" }]',
    "prompt": 'choice = { prompt = "{who} is {mood}", picks = { a = "Rest", b = "Run" } }',
    "pick": 'choice.picks = { a = "Stay {mood}", b = "Run" }',
    "trigger": '[triggers.night]\non = "open"\neffects = [{ say = "{who} is {mood}." }]',
    "table": 'effects = [{ table = "t" }]\n[tables.t]\nrows = ["Still {mood}.", "Yet {mood}."]',
}
TELLTALES = ("possessed", "raven", "701")


@pytest.fixture
def start(gm):
    def with_action(body, visible="gm"):
        Path("house.toml").write_text(FILE.format(body=body, visible=visible), "utf-8")
        gm("init Ours --game blank")
        gm("rules add house.toml")
        gm.play("character add Mara --player Jo\ncharacter add Bo --player Sam")
        gm("set Mara mood=possessed")

    return with_action


def tells(gm, viewer=""):
    reads = ("log", "show 6", "status", "sheet Mara", "threads", "projects", "factions")
    shown = " ".join(gm(f"{it} {viewer} --json").out for it in reads)
    return any(it in shown for it in TELLTALES)


@pytest.mark.parametrize("way", WAYS)
def test_only_the_gm_reads_it(gm, start, way):
    start(WAYS[way])
    gm("open" if way == "trigger" else "do brood Mara")
    assert any(it in gm("show 6 --json").out for it in TELLTALES)
    assert not tells(gm, "--public")
    assert not tells(gm, "--as Jo")
    gm("verify")


def test_an_owner_reads_a_sentence_about_their_own_stat(gm, start):
    start(WAYS["say"], "owner")
    gm("do brood Mara")
    assert "Mara is possessed." in gm("show 6 --as Jo").text
    assert not tells(gm, "--as Sam")


def test_a_value_that_waits_with_a_choice_is_still_private(gm, start):
    start(
        'effects = [{ let.was = "mood" }]\n'
        'choice.picks = { a = { text = "Rest", effects = [{ thread = "{was}" }] }, b = "Run" }'
    )
    gm.play("do brood Mara\nchoose Mara a")
    assert gm.open_threads() == ["possessed"]
    assert not tells(gm, "--as Jo")


def test_the_gm_can_reveal_what_it_made(gm, start):
    start(WAYS["thread"])
    gm.play("do brood Mara\nreveal 6")
    assert "Mara is possessed" in gm("threads --public").text


@pytest.mark.parametrize(
    "need", ['{ that = "0", refusal = "{who} is {mood}." }', '{ holding = "A {mood} look" }']
)
def test_a_refusal_does_not_tell(gm, start, need):
    start(f"requires = [{need}]")
    assert "possessed" in gm.fails("do brood Mara", 1)
    with Service(Ledger.open("ours.campaign"), Actor("Jo", gm=False)) as jo:
        assert "possessed" not in repr(jo.check("do brood", {"who": "Mara"}))
        with pytest.raises(Refused) as refusal:
            jo.submit("do brood", {"who": "Mara"})
        assert refusal.value.code == "hidden"


def test_a_public_stat_is_worded_as_it_is(gm, start):
    start(WAYS["say"], "all")
    assert gm.json("do brood Mara")["notes"] == ["Mara is possessed."]


@pytest.mark.parametrize("way", ["say", "thread", "give"])
def test_a_correction_keeps_it_from_players(gm, start, way):
    start(WAYS[way])
    gm("do brood Mara")
    gm("amend 5 mood=haunted --yes")
    assert "haunted" in gm("show 6 --json").out
    for read in ("log", "show 6", "show 7", "threads", "sheet Mara"):
        assert "haunted" not in gm(f"{read} --as Jo --json").out
    assert not tells(gm, "--as Jo")
    gm("verify")
