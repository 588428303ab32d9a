"""What falls due is settled on its day, as each character's days pass."""

import random
import shutil
from pathlib import Path

import pytest

FROZEN = Path(__file__).parents[3] / "frozen" / "format-1" / "metronis.campaign"
SHOP = "do start-business Ansa Shop --income 1000 --dice 8"


def wait(days):
    return f"do spend Ansa 0 --on wait --days {days}"


def credits(gm):
    return gm.stat("Ansa", "credits")


@pytest.mark.parametrize("days", [170, 400])
def test_care_is_paid_for_each_month_until_the_cure(gm, days):
    gm.play("set Ansa credits=50000\nopen --days 179\ndo chronic-care Ansa Lung --cost 1000")
    gm.play(f"{wait(days)}\ndo chronic-care Ansa Lung --cured\nclose")
    assert credits(gm) == 44_000


def test_the_month_after_a_cure_is_not_paid_for(gm):
    gm.play("set Ansa credits=50000\nopen --days 180\ndo chronic-care Ansa Lung --cost 1000")
    gm.play(f"{wait(170)}\ndo chronic-care Ansa Lung --cured\nclose")
    assert credits(gm) == 44_000


def test_upkeep_is_paid_until_it_stops_and_cannot_be_spent_again(gm):
    gm.play("set Ansa credits=12000\nstanding Ansa Guild +30\nopen --cycles 12")
    gm.play(f"do keep-contact Ansa Guild --cost 100\n{wait(77)}")
    assert "10,900" in gm.fails("do buy-safehouse Ansa Flat --cost 12000", 1)
    gm.play("do keep-contact Ansa Guild --stop\nclose")
    assert (credits(gm), gm.standing()) == (10_900, 30)


def test_income_can_be_spent_in_the_period_that_earns_it(gm):
    gm.play(f"set Ansa credits=5000\nopen --cycles 26\n{SHOP}\n{wait(140)}")
    assert credits(gm) == 20_000


def test_an_injury_heals_as_the_days_pass(gm):
    gm.play("open --days 20\ndo injure Ansa Cut\ndo rest Ansa --days 10")
    assert gm.conditions("Ansa") == []


def test_a_scheduled_injury_heals_within_the_same_step(gm):
    gm('schedule add Hurt --on 3 --do "condition add Ansa Cut --kind minor"')
    assert "heals on day 6" in gm("advance --days 60").text
    assert gm.conditions("Ansa") == []


def test_standing_decays_as_the_days_pass(gm):
    gm.play(f"standing Ansa Guild +80\nopen --cycles 26\n{wait(140)}")
    assert gm.standing() == 62
    assert "has 62" in gm.fails("do become-officer Ansa Guild", 1)


def test_a_contact_is_paid_from_the_day_it_is_retained(gm):
    gm.play(f"give Ansa Pell --kind contact\nopen --cycles 28\n{wait(182)}")
    gm.play("do retain Ansa Pell --cost 100\nclose")
    assert gm.paid() == 200


def test_pay_comes_after_the_upkeep_of_the_days_that_earn_it(gm):
    gm.play("set Ansa credits=150\nopen --cycles 3\ndo keep-contact Ansa Combine")
    assert "lapses" in gm("do mission Ansa Guild --length extended --pay 900").text
    assert credits(gm) == 50 + 900


def test_management_counts_on_the_last_day_of_a_cycle(gm):
    gm("rules set unmanaged-income=0")
    gm.play(f"open --cycles 3\n{SHOP}\n{wait(6)}\ndo manage-business Ansa Shop --dice 8")
    assert gm.paid() == 5_000 - 1_000


@pytest.mark.parametrize(("manage", "earned"), [("", 0), ("--dice 1", 0), ("--dice 8", 1_000)])
def test_a_house_rule_makes_neglect_pay_no_better_than_failure(gm, manage, earned):
    gm.play(f"rules set unmanaged-income=0\nopen --cycles 3\n{SHOP}")
    gm.play(f"do manage-business Ansa Shop {manage}\nclose" if manage else "close")
    assert gm.paid() == 5_000 - earned


def test_a_pause_settles_only_the_days_before_it(gm):
    gm.play("open --days 28\ndo keep-contact Ansa Guild\ndo injure Ansa Leg --severity major")
    gm.play("do train-trait Ansa wisdom\ndo pause Ansa --after 8")
    assert (gm.paid(), len(gm.conditions("Ansa"))) == (40_100, 1)
    gm("close")
    assert (gm.paid(), gm.conditions("Ansa")) == (40_400, [])


def test_an_injury_dates_from_the_emergency_that_it_caused(gm):
    gm.play("open --days 28\ndo train-trait Ansa wisdom\ndo injure Ansa Cut")
    gm.play(f"do complication Ansa medical --after 2\n{wait(3)}")
    assert gm.conditions("Ansa") == []


@pytest.mark.parametrize("lead", ["open --days 40", "open --days 2"])
def test_an_emergency_takes_back_an_activity_that_fitted(gm, lead):
    gm.play(f"{lead}\ndo mission Ansa Guild --length extended --pay 900")
    if lead.endswith("2"):
        gm("open --days 40")
    gm("do complication Ansa medical --after 3")
    assert (gm.days(), gm.paid(), gm.standing()) == (37, 0, 0)
    gm("do resume Ansa")
    assert (gm.days(), gm.paid(), gm.standing()) == (28 if lead.endswith("2") else 26, -900, 10)


@pytest.mark.parametrize(
    "action",
    ["buy-ship Ansa Wren --shared", "treat Ansa", "rest Ansa --days 2", "train-trait Ansa wisdom"],
)
def test_a_pause_takes_back_any_effect_and_resuming_restores_it(gm, action):
    def sheets():
        found = [gm.sheet(it) for it in ("Ansa", "party")]
        return [(it["holdings"], it["conditions"], it["stats"]) for it in found]

    gm.play(f"open --days 100\ndo injure Ansa Leg --severity major\ndo {action}")
    done = sheets()
    gm("do pause Ansa --after 1")
    assert (gm.days(), sheets() == done) == (99, False)
    gm("do resume Ansa")
    assert sheets() == done


def test_an_emergency_with_no_day_leaves_a_finished_activity(gm):
    gm.play("open\ndo train-skill Ansa stealth\ndo complication Ansa medical")
    assert gm.stat("Ansa", "stealth") == 1


@pytest.mark.parametrize(
    ("period", "after", "left"), [(40, "", 17), (40, "--after 10", 15), (28, "--after 10", 3)]
)
def test_a_breakthrough_shortens_training_from_its_day(gm, period, after, left):
    gm.play(f"set Ansa law=2\nopen --days {period}\ndo train-skill Ansa law")
    gm(f"do event --who Ansa --dice 18 {after}")
    assert (gm.days(), gm.stat("Ansa", "law"), gm.open_threads()) == (left, 3, [])


def test_trait_training_does_not_survive_another_activity(gm):
    gm.play(f"open --days 10\n{wait(42)}\ndo pause Ansa\ndo train-trait Ansa wisdom")
    gm.play("do resume Ansa Wait\nopen --days 50")
    assert gm.project("Wisdom d8")["progress"] == 8


@pytest.mark.parametrize(("care", "threads"), [("do rest Ansa --days 7", 1), ("do treat Ansa", 0)])
def test_an_untreated_critical_injury_asks_for_its_lasting_harm(gm, care, threads):
    gm.play(f"open --days 40\ndo injure Ansa Burns --severity critical\n{wait(25)}\n{care}")
    assert (gm.conditions("Ansa"), len(gm.open_threads())) == ([], threads)


@pytest.mark.parametrize(
    "action", ["favour Ansa Guild", "oppose Ansa Guild", "investigate Ansa It --background"]
)
def test_the_collapsed_can_pay_a_bill_but_not_act(gm, action):
    gm.play("set Ansa exhaustion=6\ndo spend Ansa 10 --on rent")
    assert "collapsed" in gm.fails(f"do {action}", 1)


@pytest.mark.parametrize(("rate", "left"), [(3, 24), (0, 30)])
def test_the_rate_of_decay_is_a_house_rule(gm, rate, left):
    gm.play(f"rules set standing-decay={rate}\nstanding Ansa Guild +30\nadvance --cycles 4")
    assert gm.standing() == left


@pytest.mark.parametrize("first", ["note Nothing", "do rest Corvin --days 3"])
def test_a_period_left_open_by_the_last_release_settles_each_cycle_once(gm, monkeypatch, first):
    shutil.copyfile(FROZEN, "old.campaign")
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", "old.campaign")
    gm.play(f"{first}\nclose")
    found = [gm.stat(it, "credits") for it in ("Ansa", "Bex", "Corvin")]
    # The cycles end on days 42 and 49, and Bex opened for business on day 46.
    assert found == [12_850 - 2 * 100, 12_050 + 350, 18_350 - 2 * 150]


# Each with the days that it takes. The override covers what the seed leaves unaffordable.
STEPS = {
    "do start-business Ansa Shop{n} --income 300 --expenses 120 --dice 8": 14,
    "do mission Ansa Guild --length extended --pay 700": 14,
    "do mission Ansa Combine": 1,
    "do rest Ansa --days 5": 5,
    "do treat Ansa --tier 3": 7,
    "do spend Ansa 900 --on wait --days 23": 23,
    "do keep-contact Ansa Guild --cost 500": 0,
    "do chronic-care Ansa Cough --cost 800": 0,
    "do injure Ansa Wound{n} --severity critical": 0,
    "do injure Ansa Cut{n}": 0,
    "do favour Ansa Combine": 0,
}


@pytest.mark.parametrize("seed", range(12))
def test_cutting_a_period_in_two_leaves_the_same_sheets(gm, seed):
    dice = random.Random(seed)
    steps = dice.choices(list(STEPS), k=9)
    length = sum(map(STEPS.get, steps)) + dice.randint(2, 30)

    def play_through(cut):
        shutil.copyfile("start", name := f"cut{cut}.campaign")
        lines, day = [f"open --days {cut}"], 0
        for n, step in enumerate(steps):
            lines.append(step.format(n=n) + " --override credit")
            if day < cut <= (day := day + STEPS[step]):
                lines.append(f"open --days {length - cut}")
        lines += [f"open --days {length - cut}"] * (day < cut < length)
        for line in (*lines, "close"):
            gm(f"{line} -c {name}")
        return gm.json(f"sheet -c {name}")

    gm.play(f"set Ansa credits={dice.randint(2, 30) * 1000}\nstanding all Guild +9\ngive Ansa Saw")
    gm("backup start.campaign")
    shutil.move("start.campaign", "start")
    whole = play_through(length)
    for cut in dice.sample(range(1, length), 2):
        assert play_through(cut) == whole, cut
