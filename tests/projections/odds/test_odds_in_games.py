"""Odds in each game and in homebrew, against the dice and against really playing it out."""

import shutil
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from commands.cli.write.scripts import read_script
from ledger import Ledger, Refused
from ledger.games import game_ids
from tests.driver import EXAMPLES
from tests.projections.odds.test_odds import bands, figure


def chances(dice, sides, read):
    """What `read` makes of every throw."""
    seen = Counter(map(read, product(range(1, sides + 1), repeat=dice)))
    return {result: Fraction(count, sides**dice) for result, count in seen.items()}


def played_out(command, fields, throws, project):
    """The chance that a project is done when the action can no longer be taken, by taking it with
    every throw and undoing it. `throws` holds the chance of each, and stands for those like it."""

    def onward(ledger):
        done = 0
        for dice, chance in throws.items():
            try:
                ledger.decide(command, {**fields, "dice": dice})
            except Refused:
                return 0
            found = [it for it in ledger.campaign.projects.all() if it.name == project]
            done += chance * (1 if found and found[-1].status == "done" else onward(ledger))
            ledger.undo()
        return done

    with Ledger.open(next(Path().glob("*.campaign"))) as ledger, ledger.rehearsal():
        return onward(ledger)


def highest_of_two(faces):
    return "6,6" if faces == (6, 6) else {6: "6,1", 5: "4,1", 4: "4,1"}.get(max(faces), "1,1")


TWO_D6 = chances(2, 6, highest_of_two)


@pytest.mark.parametrize(
    "game", [it for it in game_ids() if (EXAMPLES / f"{it}.downtime").exists()]
)
def test_every_action_of_an_example_has_odds_or_says_what_it_lacks(gm, game):
    for rules in EXAMPLES.glob("*.toml"):
        shutil.copy(rules, ".")
    script = (EXAMPLES / f"{game}.downtime").read_text("utf-8")
    rolled = 0
    for words in (it.words for it in read_script(script, game) if it.words):
        if words[0] == "do" and "--before" not in words:
            result = gm.attempt(["odds", *words[1:], "--json"])
            if result.status:
                assert "no odds without dice" in result.err, words
            elif rows := result.json["bands"] or result.json["amounts"]:
                assert sum(Fraction(it["fraction"]) for it in rows) == 1
                assert not any("refuse" in it for it in result.json["assumed"]), words
                rolled += 1
        gm(words)
    # R10's example plays with the table's own dice.
    assert rolled or game == "r10"


class TestLancer:
    @pytest.fixture(autouse=True)
    def _campaign(self, gm):
        gm.play("init Lantern --game lancer\ncharacter add Moth charm=2\nopen --actions 2")

    def test_accuracy_adds_the_highest_d6(self, gm):
        throws = product(range(1, 21), range(1, 7), range(1, 7))
        totals = [d20 + 2 + max(a, b) for d20, a, b in throws]
        found = gm.json("odds scrounge Moth Coolant --trigger charm --accuracy 3 --difficulty 1")
        assert bands(found) == {
            "full": Fraction(sum(it >= 20 for it in totals), 720),
            "partial": Fraction(sum(10 <= it < 20 for it in totals), 720),
            "fail": Fraction(sum(it < 10 for it in totals), 720),
        }

    def test_a_shift_counts_for_its_own_situation_alone(self, gm):
        gm("do buy-time Moth Blockade --dice 12")
        shifted, fresh = (gm.json(f"odds buy-time Moth {it}") for it in ("Blockade", "Creditors"))
        assert [it * 20 for it in bands(shifted).values()] == [1, 0, 19]
        assert [it * 20 for it in bands(fresh).values()] == [1, 10, 9]
        assert (shifted["shifts"], fresh["shifts"]) == ({"partial": "fail"}, {})

    def test_a_creation_is_ready_by_the_second_try_but_done_only_on_a_twenty(self, gm):
        found = gm.json("odds create Moth Drone")
        assert figure(found, "expected_actions") == 1 + Fraction(9, 20)
        assert figure(found, "this_period") == Fraction(1, 20) + Fraction(9, 20) * Fraction(1, 20)
        assert figure(found, "this_period_or_ready") == 1
        assert figure(gm.json("odds create Moth Drone --complex"), "this_period") == 0


class TestNkog:
    @pytest.fixture(autouse=True)
    def _campaign(self, gm):
        gm.play("""
            init Harrow --game nkog
            character add Wick wits=1 coin=9 wounds=2
            open
            do start-training Wick Elvish --kind language
        """)

    def test_a_fail_ticks_and_then_blocks(self, gm):
        found = gm.json("odds train Wick Elvish --attribute wits")
        fields = {"who": "Wick", "name": "Elvish", "attribute": "wits"}
        assert figure(found, "this_period") == played_out("do train", fields, TWO_D6, "Elvish")
        ticks = chances(2, 6, lambda it: 4 if it == (6, 6) else 3 if 6 in it else 2)
        in_two = sum(ticks[a] * ticks[b] for a, b in product(ticks, ticks) if a + b >= 6)
        assert figure(found, "this_period_if_unblocked") == in_two > figure(found, "this_period")
        assert figure(found, "expected_actions") == 2 * in_two + 3 * (1 - in_two)

    def test_a_blocked_clock_goes_nowhere_until_it_is_cleared(self, gm):
        gm("do train Wick Elvish --result fail")
        found = gm.json("odds train Wick Elvish --attribute wits")
        assert figure(found, "this_period") == 0
        assert figure(found, "this_period_if_unblocked") == Fraction(1, 36)
        assert "blocked" in found["assumed"][0]

    def test_the_first_recovery_is_free_and_makes_its_own_clock(self, gm):
        gm("grant Wick --actions -1")
        found = gm.json("odds recover Wick --attribute wits")
        fields = {"who": "Wick", "attribute": "wits"}
        assert figure(found, "this_period") == played_out(
            "do recover", fields, TWO_D6, "Healing Wick"
        )


class TestRepairCrew:
    @pytest.fixture(autouse=True)
    def _campaign(self, gm):
        gm.play("""
            init Opinion --game repaircrew
            character add Kessa tec=3D droids=4 stamina=1 max-resolve=9
            project add Drone --target 6
        """)

    def test_three_checks_of_project_points(self, gm):
        gm("open --tier extended")
        throws = chances(
            3, 6, lambda it: "6,6,6" if sum(it) > 16 else "4,4,4" if sum(it) > 10 else "1,1,1"
        )
        fields = {"who": "Kessa", "project": "Drone", "attribute": "tec", "skill": "droids"}
        found = gm.json("odds work Kessa Drone --attribute tec --skill droids")
        assert figure(found, "this_period") == played_out("do work", fields, throws, "Drone")

    def test_it_answers_before_a_period(self, gm):
        found = gm.json("odds work Kessa Drone --attribute tec --skill droids")
        assert bands(found)["one"] == Fraction(1, 2)
        assert "No period is open" in found["assumed"][0]

    def test_a_roll_for_an_amount(self, gm):
        amounts = {it["band"]: it["fraction"] for it in gm.json("odds rest Kessa")["amounts"]}
        assert amounts == {str(total): "1/6" for total in range(2, 8)}


class TestMetronis:
    @pytest.fixture(autouse=True)
    def _campaign(self, gm):
        gm.play("""
            init Ring --game metronis
            character add Bex credits=90000 intellect=d10 commerce=1 medicine=1 hp=5 max-hp=9
        """)

    @pytest.mark.parametrize("period", ["open --days 3", "note none"])
    def test_days_are_no_project_of_the_roll(self, gm, period):
        gm(period)
        found = gm.json("odds start-business Bex Stall --cost 6000 --days 14 --income 400 --td 6")
        assert bands(found)["success"] == Fraction(6, 10)
        assert found["project"] is None


class TestHomebrew:
    RULES = """
        [actions.climb]
        help = "Climb."
        options.project = { type = "project", required = true, help = "The cliff." }
        roll = { read = "sum", dice = 1, sides = 4 }
        bands.slip = { most = 1, effects = [{ clock = "{project}", by = -1 }], next_time = "hold" }
        bands.hold = { least = 2, most = 2 }
        bands.gain = { least = 3, effects = [{ clock = "{project}", by = "d2" }] }

        [actions.haggle]
        help = "Haggle."
        options.project = { type = "project", required = true, help = "The deal." }
        roll = { read = "sum", dice = 1, sides = 2 }
        bands.poor = { most = 1 }
        bands.good.least = 2
        bands.good.choice.prompt = "How hard"
        bands.good.choice.picks.soft = { text = "A", effects = [{ clock = "{project}", by = 1 }] }
        bands.good.choice.picks.hard = { text = "B", effects = [{ clock = "{project}", by = 2 }] }

        [actions.avalanche]
        help = "Roll a great many dice."
        roll = { read = "sum", dice = 100, sides = 100 }
        bands.low = { most = 100 }
        bands.high = { least = 101 }
    """

    @pytest.fixture(autouse=True)
    def _campaign(self, gm):
        Path("own.toml").write_text(self.RULES)
        gm.play("""
            init Gull --game blank
            rules add own.toml
            character add Wren
            project add Cliff --target 4
            project tick Cliff 1
            open --actions 3
        """)

    def test_slips_shifts_and_a_second_roll(self, gm):
        quarter, eighth = Fraction(1, 4), Fraction(1, 8)
        throws = {"1": quarter, "2": quarter, "3,1": 2 * eighth, "3,2": 2 * eighth}
        fields = {"who": "Wren", "project": "Cliff"}
        found = gm.json("odds climb Wren Cliff")
        assert figure(found, "this_period") == played_out("do climb", fields, throws, "Cliff")

    def test_a_choice_that_moves_the_clock(self, gm):
        first, typed = (gm.json(f"odds haggle Wren Cliff {it}") for it in ("", "--choose hard"))
        assert (figure(first, "expected_actions"), figure(typed, "expected_actions")) == (6, 4)
        assert "first options" in first["assumed"][0]
        assert typed["assumed"] == []

    def test_the_largest_sum(self, gm):
        assert bands(gm.json("odds avalanche Wren"))["low"] == Fraction(1, 100**100)
