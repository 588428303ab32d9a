"""Other sheets, and the kinds of stat."""

CREW = """
[stats]
tinker = {}
stress = {}
tier = { on = ["party", "faction"] }
coin = { on = "party", least = 0 }
edge = { derived = "min(tinker, 2) + party.tier" }
[standing]
least = -3
most = 3
[actions.mend]
help = "Mend."
options.healer = { type = "character" }
options.helpers = { type = "characters" }
cost = { party.coin = 2, helpers.actions = 1 }
effects = [
    { stat = "stress", by = "healer.tinker + 10 * party.tier + 100 * helpers.tinker" },
    { each = "helpers", effects = [{ stat = "stress", by = "tinker" }] },
]
[actions.grow]
help = "Grow."
by = "party"
effects = [{ stat = "tier", by = 1 }, { stat = "coin", by = 3 }]
[actions.rise]
help = "Rise."
by = "faction"
effects = [{ stat = "tier", by = 2 }]
[actions.bless]
help = "Bless."
by = "gm"
effects = [{ stat = "stress", on = "everyone", by = -1 }]
[actions.court]
help = "Court."
options.faction = { type = "faction", required = true }
effects = [{ standing = "{faction}", by = "faction.tier" }]
[actions.halve]
help = "Halve."
options.project = { type = "project", required = true }
effects = [{ clock = "{project}", by = "ceil(project.remaining / 2)" }]
"""


def test_the_party_a_healer_and_helpers(gm, game):
    game(CREW, "tinker=1", "tinker=3")
    gm.play("do grow\ndo mend Ada --healer Bo --helpers Bo")
    assert (gm.stat("Ada", "stress"), gm.stat("Bo", "stress")) == (313, 3)
    assert (gm.stat("Party", "coin"), gm.json("why Bo actions")["value"]) == (1, 8)
    assert "tier" not in gm.sheet("Ada")["stats"]
    gm.fails("do mend Ada", 1)


def test_a_derived_stat_follows_its_parts(gm, game):
    game(CREW, "tinker=3")
    assert gm.stat("Ada", "edge") == 2
    gm("do grow")
    assert gm.stat("Ada", "edge") == 3


def test_the_gm_acts_on_everyone(gm, game):
    game(CREW, "stress=4", "stress=2")
    gm("do bless")
    assert (gm.stat("Ada", "stress"), gm.stat("Bo", "stress")) == (3, 1)


def test_a_faction_acts_and_standing_has_bounds(gm, game):
    game(CREW)
    gm.play("faction add Guild\ndo rise Guild\ndo court Ada Guild")
    assert "Standing with Guild stops at +3." in gm("do court Ada Guild").text


def test_what_a_project_still_needs(gm, game):
    game(CREW)
    gm.play("project add Wall --target 9\ndo halve Ada Wall\ndo halve Ada Wall")
    assert gm.project("Wall")["progress"] == 7


TRACKS = """
[stats]
wanted = {}
heat = { size = 9, full = [{ stat = "wanted", by = 1 }] }
trauma = {}
stress = { size = 9, carry = false, full = [{ stat = "trauma", by = 1 }] }
[actions.burn]
help = "Burn."
effects = [{ stat = "heat", by = 20 }, { stat = "stress", by = 12 }]
[actions.tire]
help = "Tire."
effects = [
    { condition = "Tired", kind = "harm", by = 2 },
    { condition = "Cut", kind = "harm", level = 1 },
]
[actions.rest]
help = "Rest."
requires = ["level('Tired') >= 2"]
effects = [{ levels = "harm", by = -1 }, { stat = "trauma", to = "levels('harm')" }]
"""


def test_tracks_roll_over_however_they_are_filled(gm, game):
    game(TRACKS)
    gm("do burn Ada")
    assert gm.sheet("Ada")["stats"] == {"wanted": 2, "heat": 2, "trauma": 1, "stress": 0}
    gm("adjust Ada heat=+8")
    assert (gm.stat("Ada", "heat"), gm.stat("Ada", "wanted")) == (1, 3)


def test_conditions_have_levels(gm, game):
    game(TRACKS)
    gm.fails("do rest Ada", 1)
    gm.play("do tire Ada\ndo tire Ada\ndo rest Ada")
    assert (gm.conditions("Ada"), gm.stat("Ada", "trauma")) == (["Tired"], 3)


OWN_BOUNDS = """
[stats]
hp = { least = 0, most = "max-hp" }
max-hp = {}
gold = { least = "reserve" }
reserve = {}
level = {}
xp = { size = "level + 7", full = [{ stat = "level", by = 1 }] }
[actions.heal]
help = "Heal."
cost.gold = 3
effects = [{ stat = "hp", by = 10 }]
"""


def test_bounds_may_differ_by_sheet(gm, game):
    game(OWN_BOUNDS, "hp=3 max-hp=8 gold=6 reserve=2", "max-hp=30 gold=3")
    gm.play("do heal Ada\ndo heal Bo")
    assert (gm.stat("Ada", "hp"), gm.stat("Bo", "hp"), gm.stat("Ada", "gold")) == (8, 10, 3)
    assert "Ada cannot pay 3: Gold stops at 2" in gm.fails("do heal Ada", 1)
    assert "Hp stops at 30" in gm("adjust Bo hp=+25").text
    assert gm.stat("Bo", "hp") == 30


def test_a_track_may_grow_with_its_sheet(gm, game):
    game(OWN_BOUNDS, "level=1")
    gm("adjust Ada xp=+20")
    assert (gm.stat("Ada", "level"), gm.stat("Ada", "xp")) == (3, 3)
