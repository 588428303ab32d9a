"""Triggers, limits, things that run out, and work that spans periods."""

DAYS = """
[game]
days = 7
[stats]
gold = { least = 0 }
marks = {}
[triggers.welcome]
on = "add"
effects = [{ stat = "gold", by = 20 }]
[triggers.rent]
on = "day"
effects = [{ stat = "gold", by = -2 }]
[triggers.dawn]
on = "open"
effects = [{ stat = "marks", by = 1 }]
[triggers.neglect]
on = "close"
when = "not used('pray')"
effects = [{ stat = "marks", by = 10 }]
[actions.pray]
help = "Pray."
limit = 1
effects = [{ condition = "Blessed", days = 3 }, { give = "Token", periods = 2 }]
[actions.drill]
help = "Drill."
options.skill = { required = true }
limit = { times = 1, per = "skill" }
[actions.study]
help = "Study."
let.job = "'{who}: Elvish'"
let.spent = "min(days-left, remaining(job) if remaining(job) else 10)"
cost.days = "spent"
effects = [
    { clock = "{job}", size = 10, owner = "who", by = "spent", filled = [{ give = "Elvish" }] },
]
"""


def test_triggers_as_a_period_opens_and_closes(gm, game):
    game(DAYS)
    gm.play("do pray Ada\nclose")
    assert gm.sheet("Ada")["stats"] == {"gold": 6, "marks": 1}
    assert gm.sheet("Bo")["stats"] == {"gold": 6, "marks": 11}
    gm("void 6 --yes")
    assert gm.stat("Ada", "marks") == 11


def test_a_daily_trigger_says_once_where_it_stops(gm, game):
    game(DAYS)
    gm.play("close\nopen")
    assert gm("close").text.count("Ada: Gold stops at 0.") == 1


def test_limits_for_each_period(gm, game):
    game(DAYS)
    gm.play("do pray Ada\ndo pray Bo\ndo drill Ada bow\ndo drill Ada axe")
    assert "the limit is 1" in gm.fails("do pray Ada", 1)
    assert "for each --skill" in gm.fails("do drill Ada Bow", 1)
    gm.play("close\nopen\ndo pray Ada\ndo drill Ada bow")


def test_things_run_out(gm, game):
    game(DAYS)
    gm("do pray Ada")
    assert gm.conditions("Ada") == ["Blessed"]
    gm("close")
    assert (gm.conditions("Ada"), gm.holdings("Ada")) == ([], {"Token": 1})
    gm.play("open\nclose")
    assert gm.holdings("Ada") == {}


def test_work_spans_periods_and_a_rename(gm, game):
    game(DAYS)
    gm.play("do study Ada\nclose\ncharacter rename Ada Ida\nopen\ndo study Ida")
    assert gm.holdings("Ida") == {"Elvish": 1}
    assert gm.json("why Ida days")["value"] == 4


def test_under_a_bank_days_count_as_they_pass_and_not_as_they_are_spent(gm, game):
    game(DAYS)
    gm.play("close\nadjust Ada gold=+14\nrules set bank=30\nadvance --days 4")
    assert gm.stat("Ada", "gold") == 12
    gm("do study Ada")
    assert gm.stat("Ada", "gold") == 12


def test_a_secret_characters_triggers_are_secret(gm, game):
    game(DAYS)
    gm.play("character add Zzspy --secret\nclose\nopen\nclose")
    # One who joins an open period has it open for them too.
    assert gm.sheet("Zzspy")["stats"] == {"gold": 0, "marks": 22}
    for line in ("log", "show 7", "show 9", "recap"):
        assert "Zzspy" not in gm(f"{line} --public").text


def test_a_daily_table_is_rolled_on_every_day(gm, game):
    game("""
        [game]
        days = 30
        [stats.rain]
        [tables.sky]
        rows = [{ text = "Rain.", effects = [{ stat = "rain", by = 1 }] }]
        [triggers.sky]
        on = "day"
        effects = [{ table = "sky" }]
    """)
    gm("close")
    assert gm.stat("Ada", "rain") == 30
