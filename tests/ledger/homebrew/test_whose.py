"""Whose each figure of a homebrew action is."""

import pytest

from ledger import Ledger
from ledger.engine.decision import read_decision
from ledger.engine.resolve import Resolver

FILE = """
[stats]
wits = { group = "Skills" }
grit = { group = "Skills" }
luck = {}
fame = {}

[actions.busk]
help = "Busk."
cost.actions = 0
options.skill = { type = "stat", among = ["Skills"] }
options.any = { type = "stat" }
options.crowd = { type = "number" }
options.tips = { type = "amount" }
options.sunny = { type = "flag" }
options.song = {}
options.hours = { type = "number", whose = "choice" }
options.pitch = { type = "word", words = ["lane", "square"], whose = "claim" }
options.for = { type = "character" }
options.with = { type = "character", takes_part = true }

[actions.bet]
help = "Bet."
cost.actions = 0
options.charm = { type = "stat", among = ["luck"] }
options.odds = { type = "number", even_left_out = true }

[actions.climb]
help = "Climb."
cost.actions = 0
options.height = { type = "number", whose = "gm" }
requires = [{ that = "given('height')", refusal = "How high is it?" }]

[actions.swap]
help = "Swap."
cost.actions = 0
choice.picks = { hat = "Hat", cane = "Cane" }
choice.count = 2
choice.effects = [{ give = "{first}" }, { take = "{second}" }]

[extend.other]
options.fee = { type = "number", claim_when = "fee < fame" }
"""


@pytest.fixture
def claims(gm, brew):
    gm(brew(FILE))
    gm("set Ada fame=2")

    def of(action, **fields):
        with Ledger.open("ours.campaign") as ledger:
            kind, resolver = ledger.rules.actions[action], Resolver(ledger.campaign, ledger.rules)
            decision = read_decision(resolver, kind, {"who": "Ada", **fields})
            return decision.claims(ledger.campaign, ledger.rules)

    return of


def test_with_nothing_said_a_figure_is_a_claim(claims):
    figures = {"crowd": 3, "tips": "0.5", "sunny": True}
    assert claims("busk", song="Shanty", hours=4, **figures) == set(figures)
    assert claims("busk", pitch="square") == {"pitch"}
    assert claims("bet") == {"odds"}


def test_the_ratings_are_those_that_some_option_offers(claims):
    assert claims("busk", skill="wits", any="luck") == set()
    assert claims("busk", skill="luck", any="fame") == {"skill", "any"}
    assert claims("busk", skill="9") == {"skill"}


def test_an_addition_can_be_settled_ahead(claims):
    assert claims("other", text="Naps", fee=2) == set()
    assert claims("other", text="Naps") == {"fee"}


def test_someone_who_is_only_named_may_be_away(gm, claims):
    gm("character away Bo")
    gm("do busk Ada --for Bo")
    assert "Bo is away" in gm.fails("do busk Ada --with Bo", 1)


def test_a_need_for_the_gms_figure_asks_for_it(gm, claims):
    assert gm.attempt("do climb Ada --json").json["code"] == "figure-needed"
    gm("do climb Ada --height 3")


def test_a_choice_says_when_the_order_of_its_picks_counts(gm, claims):
    gm("do swap Ada")
    with Ledger.open("ours.campaign") as ledger:
        assert [it.data["ordered"] for it in ledger.campaign.choices.live()] == [True]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ('whose = "gm", required = true', "a player types what is required"),
        ('whose = "choice", even_left_out = true', "even_left_out is for"),
        ('whose = "choice", gm_only = true', "keep whose"),
        ("takes_part = true", "takes_part is for"),
        ('claim_when = "nonesuch"', "nonesuch"),
    ],
)
def test_marks_that_do_not_fit_are_refused(gm, brew, option, cause):
    adding = brew(f'[actions.a]\nhelp = "A."\noptions.b = {{ {option} }}')
    assert cause in gm.fails(adding, 2)
