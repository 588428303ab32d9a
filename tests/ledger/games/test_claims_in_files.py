"""What a player may record alone in 5e and Blades, by today's file and by the first one."""

from functools import cache
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.decisions.changing_hands import stat_changes_hands
from ledger.engine.decision import ratings, read_decision, specs
from ledger.engine.resolve import Resolver
from ledger.engine.traits import Trait
from ledger.games import shipped_text
from ledger.rulebook import setup
from tests.driver import ROOT

SHEETS = {
    "5e": """
        character add Bree gold=9000 con=14 int=8 str=20
        character add Col gold=100
        give Bree Rope
        give Bree Gem
        give Bree Survival --kind proficiency
        give Bree Shield --kind finding
        condition add Bree Cursed
        shop add Rope --price gold=1
        shop add Shield --price gold=10
        shop add Crown --price gold=900 --secret
        open --days 100
        do craft Bree Plate --price 1500 --days 1
        do scribe Bree Fireball --level 3 --days 1
        do enchant Bree Wand --rarity rare --days 1
        do train Bree Elvish --days 1
    """,
    "blades": """
        character add Bree tinker=2 hunt=1 coin=4 stash=10 stress=3
        character add Col tinker=3
        give Col Physicker --kind ability
        give Bree Boat --kind asset
        project add Tunnel --target 8
        open
    """,
}
CASES = [
    ("5e", "lifestyle standard=wealthy", ""),
    ("5e", "train subject=Dwarvish days=5", ""),
    ("5e", "train subject=Elvish", ""),
    ("5e", "train subject=Performance", "subject"),
    ("5e", "train subject=Plate", "subject"),
    ("5e", "craft item=Plate days=5", ""),
    ("5e", "craft item=Plate price=1500", ""),
    ("5e", "craft item=Helm price=0.02", "price"),
    ("5e", "craft item=Helm", "price"),
    ("5e", "craft item=Shield price=10", ""),
    ("5e", "craft item=Shield price=2", "price"),
    ("5e", "craft item=Crown price=900", "price"),
    ("5e", "craft item=Elvish", "item"),
    ("5e", "scribe spell=Wish level=0", "level"),
    ("5e", "scribe spell=Fireball level=3 days=2", ""),
    ("5e", "enchant item=Staff rarity=common consumable=yes", "rarity consumable"),
    ("5e", "enchant item=Wand rarity=rare category=wand", ""),
    ("5e", "enchant item=Elvish", "item"),
    ("5e", "profession days=5", ""),
    ("5e", "profession kind=wild", ""),
    ("5e", "profession kind=survivalist", ""),
    ("5e", "profession kind=performer", "kind"),
    ("5e", "profession kind=member", "kind"),
    ("5e", "recuperate bonus=con-mod disadvantage=yes", ""),
    ("5e", "recuperate bonus=30", "bonus"),
    ("5e", "recuperate bonus=con", "bonus"),
    ("5e", "recuperate bonus=str-mod", "bonus"),
    ("5e", "recuperate bonus=con-mod advantage=yes", "advantage"),
    ("5e", "recuperate bonus=con-mod from_=Cursed", "from_"),
    # The GM says how many days it takes.
    ("5e", "research topic=Bells bonus=int-mod", "days"),
    ("5e", "brew", ""),
    # Her level has not been entered.
    ("5e", "level-up", "hit_points"),
    ("blades", "resist using=prowess", ""),
    ("blades", "resist using=prowess bonus=1", "bonus"),
    ("5e", "find-materials", ""),
    ("5e", "find-materials city=yes", "city"),
    ("5e", "hire service=ship count=40", ""),
    ("5e", "sell-loot item=Rope price=1", ""),
    ("5e", "sell-loot item=Rope price=100000 full=yes", "price full"),
    ("5e", "sell-loot item=Gem price=50", "price"),
    ("5e", "sell-loot item=Shield price=10", "price"),
    ("blades", "work project=Tunnel rating=tinker push=yes coin=2 pay_=coin", ""),
    ("blades", "work project=Tunnel rating=sway", ""),
    ("blades", "work project=Tunnel rating=20", "rating"),
    ("blades", "work project=Tunnel rating=coin", "rating"),
    ("blades", "work project=Tunnel rating=insight", "rating"),
    ("blades", "reduce-heat rating=hunt friend=yes", "friend"),
    ("blades", "acquire asset=Bombs restricted=yes", ""),
    ("blades", "acquire asset=Bombs again=yes", "again"),
    ("blades", "acquire asset=Boat again=yes", ""),
    ("blades", "acquire asset=Playbook_advance", "asset"),
    ("blades", "acquire asset=Insight_Training", "asset"),
    ("blades", "acquire asset=vault", "asset"),
    ("blades", "recover", ""),
    ("blades", "recover healer=Col", ""),
    ("blades", "recover healer=Bree", "healer"),
    ("blades", "recover quality=4", "quality"),
    # Any healer spares the stress of toughing it out.
    ("blades", "recover quality=0", "quality"),
    ("blades", "train track=insight", ""),
    ("blades", "vice", ""),
    ("blades", "raise", ""),
    ("blades", "stash amount=2", ""),
    ("blades", "cash-out amount=2", ""),
    ("blades", "xp track=playbook", "amount"),
    ("blades", "xp track=playbook amount=80", "amount"),
    ("blades", "improve rating=hunt", ""),
    ("blades", "learn ability=Physicker", ""),
    ("blades", "learn ability=Insight_advance", "ability"),
]


@cache
def first_text(game):
    stored = (ROOT / "tests/frozen/format-1-additions" / f"{game}.campaign").read_bytes()
    Path("first.db").write_bytes(stored)
    with Ledger.open("first.db") as ledger:
        return ledger.rules.sources[game]


@pytest.fixture(params=[shipped_text, first_text], ids=["today", "first"])
def begin(gm, request, monkeypatch):
    def playing(game):
        monkeypatch.setattr(setup, "shipped_text", request.param)
        gm(f"init Ours --game {game}")
        gm.play(SHEETS[game])
        return Ledger.open("ours.campaign")

    return playing


def claimed(ledger, line):
    action, *pairs = line.split()
    fields = {key: it.replace("_", " ") for key, it in (pair.split("=") for pair in pairs)}
    kind, resolver = ledger.rules.actions[action], Resolver(ledger.campaign, ledger.rules)
    decision = read_decision(resolver, kind, {"who": "Bree", **fields})
    return decision.claims(ledger.campaign, ledger.rules)


@pytest.mark.parametrize("game", SHEETS)
def test_what_is_a_claim(begin, game):
    wanted = {line: set(fields.split()) for of, line, fields in CASES if of == game}
    with begin(game) as ledger:
        # The first file lacks the actions that came later.
        wanted = {
            line: it
            for line, it in wanted.items()
            if line.split()[0] in ledger.rules.actions
            or line.split()[0] not in ("level-up", "resist")
        }
        assert {line: claimed(ledger, line) for line in wanted} == wanted
        open_actions = {
            it for it in ledger.rules.actions if ledger.rules.has(f"do {it}", Trait.OPEN_TO_PLAYERS)
        }
    assert open_actions - {line.split()[0] for line in wanted} == {"other"}


@pytest.mark.parametrize(("game", "money"), [("5e", "gold"), ("blades", "coin")])
def test_only_money_changes_hands(begin, game, money):
    with begin(game) as ledger:
        campaign, rules = ledger.campaign, ledger.rules
        assert [it for it in rules.known_stats if stat_changes_hands(campaign, rules, it)] == [
            money
        ]


def test_recuperating_is_a_constitution_save(begin):
    with begin("5e") as ledger:
        spec, bree = specs(ledger.rules.actions["recuperate"])["bonus"], "c2"
        who = ledger.campaign.character(bree)
        assert ratings(ledger.rules, ledger.campaign, who, spec) == ["con-mod"]


def test_a_healer_has_to_be_there(gm, begin):
    begin("blades").close()
    gm("character away Col")
    assert "Col is away" in gm.fails("do recover Bree --healer Col", 1)


def test_a_hack_that_lacks_a_named_value_waits(gm, monkeypatch):
    monkeypatch.setattr(setup, "shipped_text", lambda it: first_text(it).replace("fresh", "new"))
    gm("init Ours --game 5e")
    gm("character add Bree")
    with Ledger.open("ours.campaign") as ledger:
        assert "price" in claimed(ledger, "craft item=Plate price=0.02")


@pytest.mark.parametrize("game", SHEETS)
def test_status_tells_the_gm_of_a_newer_file(gm, monkeypatch, game):
    monkeypatch.setattr(setup, "shipped_text", first_text)
    gm(f"init Ours --game {game}")
    upgrade = gm.json("status")["upgrade"]
    assert upgrade["game"] == game
    assert "downtime rules upgrade" in gm("status").text
    assert upgrade["mends"][0] in gm("status").text
    assert gm.json("status --public")["upgrade"] is None
    gm("rules upgrade")
    assert gm.json("status")["upgrade"] is None


class TestLongWork:
    def test_each_crafter_is_credited_with_their_days(self, gm, begin):
        begin("5e").close()
        gm("do craft Bree Mail --price 425 --helpers Col")
        # 425 gp at 5 gp a day is 85 days' work.
        assert gm.project("Mail (Bree)")["contributions"] == {"Bree": 43, "Col": 42}

    @pytest.mark.parametrize(
        "handing_on", ["project edit Plate --owner party", "character retire Bree --heir party"]
    )
    def test_anyone_carries_on_what_goes_to_the_party(self, gm, begin, handing_on):
        begin("5e").close()
        gm(handing_on)
        gm("do craft Col Plate --days 4")
        assert gm.project("Plate (Bree)")["progress"] == 5
        assert gm.stat("Col", "gold") == 100
        gm("do train Col Orc --days 1")
        gm("options Col")
