"""The day bank, dates, and characters who are away."""

from datetime import date, timedelta
from pathlib import Path

import pytest

from ledger.ledger import Ledger

HOMEBREW = """
[game]
days = 7

[actions.work]
help = "Work for three days."
cost = { days = 3 }

[actions.dig]
help = "Dig for two days."
cost = { days = 2 }
options.project = { type = "project", required = true, help = "Where." }
roll = { read = "highest", dice = 1 }
bands.rock = { most = 3 }
bands.earth = { least = 4, effects = [{ clock = "{project}", by = 1 }] }
"""


@pytest.fixture
def table(gm):
    Path("days.toml").write_text(HOMEBREW)
    gm.play("init Marches --game blank\nrules add days.toml\ncharacter add Ann\ncharacter add Bo")
    return gm


@pytest.fixture
def bank(table):
    table("rules set bank=20 start-date=2026-03-01")
    return table


def days(gm, who="Ann", options=""):
    return gm.sheet(who, options)["days_left"]


def today(gm):
    return gm.json("status")["day"]


def test_days_are_banked_up_to_the_cap_and_spent_with_no_period(bank):
    assert days(bank) == 0
    assert "advance" in bank.fails("do work Ann", 1)
    bank.play("advance --days 15\ndo work Ann\nadvance --days 7")
    assert (days(bank), days(bank, "Bo"), today(bank)) == (19, 20, 22)
    assert "up to the cap of 20" in bank("why Bo days").text


def test_a_period_gives_days_that_are_spent_first_and_lapse(bank):
    bank.play("advance --days 10\nopen")
    assert days(bank) == 17
    bank.play("do work Ann\ndo work Bo\ndo work Bo\ndo work Bo\nopen\nclose")
    assert (days(bank), days(bank, "Bo"), today(bank)) == (10, 8, 24)


@pytest.mark.parametrize(("within", "end"), [(3, 7), (7, 7), (9, 9)])
def test_days_advanced_within_a_period_do_not_pass_again(bank, within, end):
    bank.play(f"open\nadvance --days {within}\nclose")
    assert (today(bank), days(bank)) == (end, within)
    bank.play("open\nclose")
    assert today(bank) == end + 7


def test_spending_moves_nobodys_calendar(bank):
    bank.play("advance --days 2\nopen\ndo work Ann\ndo work Ann\ndo work Ann")
    with Ledger.open("marches.campaign") as ledger:
        campaign = ledger.campaign
        assert ledger.rules.game.own_day(campaign, campaign.crew()[0]) == 2


def test_a_bank_begun_within_a_period_does_not_keep_its_days(table):
    table.play("open\nrules set bank=20\nadvance --days 2\nclose")
    assert days(table) == 2


def test_a_grant_is_banked_past_the_cap(bank):
    bank.play("grant Ann --days 25\nadvance --days 1\nopen\ngrant Ann --days 1\nclose")
    assert days(bank) == 26


def test_pausing_and_turning_off(bank):
    bank.play("advance --days 5\nrules set bank=0\nadvance --days 5\nopen")
    assert days(bank) == 12
    assert "Ann loses 5 banked days" in bank("rules set bank=off").text
    assert days(bank) == 7
    bank("close")
    assert days(bank) is None


@pytest.mark.parametrize(("game", "cause"), [("r10", "counts actions"), ("metronis", "cannot")])
def test_other_games_have_no_bank(gm, game, cause):
    gm(f"init Other --game {game}")
    assert cause in gm.fails("rules set bank=10", 1)
    keys = [it["key"] for it in gm.json("rules")["rules"]]
    assert "bank" not in keys
    assert "start-date" in keys


def test_homebrew_cannot_strand_banked_days(bank):
    Path("days.toml").write_text("[game]\nactions = 2")
    assert "bank=off" in bank.fails("rules add days.toml", 1)


def test_amending_the_cap_restates_the_bank(bank):
    rule = bank.head()
    bank("advance --days 15")
    bank(f"amend {rule} bank=4 --yes")
    assert days(bank) == 4


def test_a_secret_character_banks_in_secret(bank):
    bank.play("character add Spy --secret\nadvance --days 4")
    assert days(bank, "Spy") == 4
    assert "Spy" not in bank(f"show {bank.head()} --public").text


def test_the_timeline_draws_the_bank(bank):
    bank.play("advance --days 10\ndo work Ann\nopen\ndo work Ann\ndo work Ann\ndo work Ann")
    (lane,) = bank.json("timeline Ann")["characters"]
    assert ([it["last"] for it in lane["stretches"]], lane["left"]) == ([3, 6, 9, 12], 5)
    assert bank.json("timeline Ann --period 1")["characters"][0]["left"] == 0


def test_odds_count_on_banked_days_and_suppose_no_period(bank):
    bank.play("project add Well --target 1\nadvance --days 5")
    shown = bank("odds dig Ann Well").text
    # Five days pay for two tries at one in two.
    assert "75" in shown
    assert "plain `open`" not in shown


@pytest.mark.parametrize("typed", ["2026-03-15", "15/03/2026", "3/15/2026", "March 15, 2026"])
def test_advancing_to_a_date(bank, typed):
    bank(["advance", "--until", typed])
    assert (today(bank), days(bank), bank.json("status")["date"]) == (14, 14, "2026-03-15")


def test_today_is_stored_as_a_date(table):
    table(f"rules set start-date={date.today() - timedelta(5)}")
    table.play("advance --until today\nrules set start-date=today")
    with Ledger.open("marches.campaign") as ledger:
        head, stamp = ledger.history.head, date.today().isoformat()
        assert ledger.history.entry(head - 1).given == {"until": stamp}
        assert ledger.history.entry(head).given == {"settings": {"start-date": stamp}}
    assert today(table) == 5


def test_a_day_that_has_been_reached_writes_nothing(bank):
    bank("advance --until 2026-03-05")
    head = bank.head()
    assert "Nothing was written" in bank("advance --until 2026-03-05").text
    answer = bank.json("advance --until 2026-02-01")
    assert (answer["entry"], answer["status"]) == (None, "unchanged")
    assert "0 entries written" in bank.play("advance --until 2026-03-02").text
    bank(f"advance --until 2026-03-01 --before {head} --yes")
    with Ledger.open("marches.campaign") as ledger:
        assert not ledger.decide("advance", {"until": date(2026, 3, 5)}).written
    assert bank.head() == head


def test_a_date_holds_when_earlier_days_are_corrected(bank):
    bank.play("advance --days 2\nadvance --until 2026-03-11")
    head = bank.head()
    bank(f"amend {head - 1} days=6 --yes")
    assert today(bank) == 10
    bank(f"amend {head - 1} days=12 --yes")
    assert today(bank) == 12
    bank(f"amend {head} days=1 --yes")
    assert today(bank) == 13


def test_bad_dates_name_the_way_out(table):
    assert "start-date=DATE" in table.fails("advance --until today", 1)
    assert "2026-02-03 or 2026-03-02" in table.fails("rules set start-date=02/03/2026", 2)
    table("rules set start-date=2026-03-01")
    assert "not a date" in table.fails("advance --until 2026-02-30", 2)
    assert "one of them" in table.fails("advance --until today --days 2", 2)
    assert "limit" in table.fails("advance --until 9999-01-01", 2)


def test_someone_away_is_out_of_all_and_banks_nothing(bank):
    bank.play("advance --days 4\ncharacter away Ann\nadvance --days 5\nadjust all gold=+2")
    bank("adjust Ann gold=+1")
    assert (days(bank), bank.stat("Ann", "gold"), bank.stat("Bo", "gold")) == (4, 1, 2)
    assert bank.sheet("Ann")["away"]
    assert "away" in bank("status").text
    assert "character back" in bank.fails("do work Ann", 1)
    assert "already away" in bank.fails("character away Ann", 1)
    bank.play("character back Ann\nadvance --days 1")
    assert days(bank) == 5
    assert "not away" in bank.fails("character back Ann", 1)


def test_coming_back_gives_a_periods_budget_only_once(table):
    table.play("character away Ann\nopen")
    assert days(table) == 0
    table.play("character back Ann\ndo work Ann\ncharacter away Ann\ncharacter back Ann")
    assert days(table) == 4


def test_house_rules_for_a_plain_open(gm):
    gm.play("init Own --game blank\ncharacter add Ann\nrules set period-actions=3 period-days=10")
    assert "10 days, 3 actions each" in gm("open").text
    gm("rules set period-actions=off")
    assert "2 days, 1 action each" in gm("open --days 2").text


def test_rent_falls_due_once_whoever_spends_banked_days(bank):
    bank.play('set Ann gold=10\nschedule add Rent --every 3 --do "adjust Ann gold=-1"')
    bank.play("grant Ann --days 9\nopen\ndo work Ann\ndo work Ann\ndo work Ann")
    assert bank.stat("Ann", "gold") == 10
    bank.play("advance --days 4\nclose")
    assert bank.stat("Ann", "gold") == 8
