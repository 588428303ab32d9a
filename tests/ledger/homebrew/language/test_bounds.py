"""No file makes an entry go on without end."""

import pytest

STOPPED = "at the limit of work"
ROLL = "roll = {}\nbands.low = { most = 3 }\nbands.high = { least = 4 }\n"
GO = '[actions.go]\nhelp = "Go."\n'
# Each makes `loop` an effect that never ends.
LOOPS = {
    "itself": '[effects]\nloop = [{ do = "loop" }, { do = "loop" }]\n',
    "each": '[effects]\nloop = [{ each = "everyone", effects = [{ do = "loop" }] }]\n',
    "track": '[stats.heat]\nsize = 1\nfull = [{ do = "loop" }]\n'
    '[effects]\nloop = [{ stat = "heat", by = 2 }]\n',
    "nested": "[effects]\nloop = [" + "{ then = [" * 10 + '{ do = "loop" }' + "] }" * 10 + "]\n",
    "wide": "[effects]\nloop = [{ do = 'e0' }]\ne30 = []\n"
    + "".join(f"e{it} = [{{ do = 'e{it + 1}' }}, {{ do = 'e{it + 1}' }}]\n" for it in range(30)),
}


@pytest.mark.parametrize("loop", LOOPS)
def test_with_no_roll_it_is_refused(gm, game, loop):
    game(LOOPS[loop] + GO + 'effects = [{ do = "loop" }]')
    assert "limit of work" in gm.fails("do go Ada", 1)


@pytest.mark.parametrize("loop", LOOPS)
def test_after_a_roll_the_roll_stands(gm, game, loop):
    game(LOOPS[loop] + GO + ROLL + 'effects = [{ do = "loop", when = "total < 4" }]')
    gm.faces = [1]
    told = gm("do go Ada").text
    assert "Low" in told
    assert told.count(STOPPED) == 1
    assert gm.json("why Ada actions")["value"] == 8


def test_a_further_pool_that_is_too_large_gives_no_second_try(gm, game):
    further = '{ roll.dice = "total * 100", bands.any = {} }'
    game(GO + ROLL + f"effects = [{further}]")
    assert "Then: not rolled. That is 200 dice" in gm("do go Ada --dice 2").text


@pytest.mark.parametrize("loop", ["itself", "wide"])
def test_a_daily_trigger_stops_and_the_days_pass(gm, game, loop):
    trigger = '[triggers.daily]\non = "day"\neffects = [{ do = "loop" }]\n'
    game("[game]\ndays = 365\n" + LOOPS[loop] + trigger)
    assert gm("close").text.count(STOPPED) == 2


@pytest.mark.parametrize("by", [1, -1])
def test_a_daily_trigger_may_move_the_days_themselves(gm, game, by):
    effects = f'[{{ budget = {by} }}, {{ stat = "age", by = 1 }}]'
    game(f'[game]\ndays = 7\n[stats.age]\n[triggers.t]\non = "day"\neffects = {effects}\n{GO}')
    gm.play("do go Ada\nclose")
    assert 7 <= gm.stat("Ada", "age") <= 14


def test_deep_values_within_deep_values(gm, game):
    def deep(inner):
        return "abs(0 or 1 and 0 < 1 - 1 * -" * 13 + inner + ")" * 13

    values = "".join(f'v{it} = "{deep(f"v{it + 1}")}"\n' for it in range(5))
    game(f'[values]\n{values}v5 = 1\n{GO}let.x = "v0"')
    assert "limit of work" in gm.fails("do go Ada", 1)


def test_values_in_a_circle_are_refused(gm, add):
    gm("init Ours --game blank")
    assert "values.a: it uses itself" in gm.fails(add(f'[values]\na = "b"\nb = "a"\n{GO}'), 2)


def test_derived_stats_in_a_circle_through_two_files(gm, game, add):
    game("[stats.a]")
    gm(add('[stats.b]\nderived = "a + a"', "other.toml"))
    gm(add('[stats.a]\nderived = "b + b"'))
    assert gm.stat("Ada", "a") == 0
