import pytest

from ledger.rulebook import setup

SHEETS = """
    init Crows --game blades
    character add Cross hunt=1 prowl=1 skirmish=2 attune=2 command=1 sway=1 stress=5 coin=4
    character add Nyx tinker=2 trauma=2
    faction add Lampblacks
    set Lampblacks tier=2
    set party tier=1
    project add Tunnel --target 8
"""
TICKS = [("3,1", 1), ("4,1", 2), ("5,5", 2), ("6,5", 3), ("6,6", 5)]


@pytest.fixture
def crew(gm):
    """The next entry is 8."""
    gm.play(SHEETS)
    return gm


@pytest.fixture
def downtime(crew):
    """The next entry is 9."""
    crew("open")
    return crew


def stats(gm, who, keys):
    sheet = gm.sheet(who)["stats"]
    return tuple(sheet.get(key, 0) for key in keys.split())


def of_crew(gm, key):
    return stats(gm, "party", key)[0]


def notes(gm, who, kind="conditions"):
    return {it["name"]: it["note"] for it in gm.sheet(who)[kind]}


def status(gm):
    return gm.sheet("party")["standings"].get("Lampblacks", 0)


def progress(gm, name="Tunnel"):
    return gm.project(name)["progress"]


def odds(gm, line):
    return {it["band"]: it["fraction"] for it in gm.json(f"odds {line}")["bands"]}


class TestSheets:
    def test_an_attribute_counts_the_actions_that_have_a_dot(self, crew):
        assert stats(crew, "Cross", "insight prowess resolve") == (1, 2, 3)

    def test_the_last_stress_box_is_a_trauma_and_leaves_no_stress(self, crew):
        crew("adjust Cross stress=+6")
        assert stats(crew, "Cross", "stress trauma") == (0, 1)

    @pytest.mark.parametrize(
        ("stash", "fate"),
        [
            (10, "gutter"),
            (11, "hovel"),
            (20, "hovel"),
            (21, "modest"),
            (39, "modest"),
            (40, "fine"),
        ],
    )
    def test_the_fourth_trauma_ends_a_career_as_the_stash_allows(self, crew, stash, fate):
        crew.play(f"set Nyx trauma=3 stash={stash}\nadjust Nyx stress=+9")
        [thread] = crew.open_threads()
        assert fate in thread
        assert crew.stat("Nyx", "lifestyle") == stash // 10

    def test_coin_goes_into_the_stash_at_par_and_comes_out_at_half(self, crew):
        crew.play("do stash Cross 4\ndo cash-out Cross 1")
        assert stats(crew, "Cross", "coin stash") == (1, 2)
        crew.fails("do cash-out Cross 2", 1)
        crew("set Cross stash=40")
        assert "holds 40" in crew.fails("do stash Cross 1", 1)

    def test_harm_moves_up_past_a_full_row(self, crew):
        crew.play("""
            do harm Cross Leg --level 3
            do harm Cross Drained
            do harm Cross Battered
            do harm Cross Scared
            do harm Cross Impaled --level 3
        """)
        levels = {"Leg": 3, "Drained": 1, "Battered": 1, "Scared": 2, "Impaled": 4}
        assert notes(crew, "Cross") == {name: f"level {it}" for name, it in levels.items()}
        assert "death" in crew.open_threads()[0]

    def test_new_harm_clears_the_healing_clock_and_may_repeat_a_name(self, crew):
        crew.play("do harm Cross Cut\nset Cross healing=3\ndo harm Cross Cut")
        assert (crew.stat("Cross", "healing"), len(crew.conditions("Cross"))) == (0, 2)


class TestAfterTheScore:
    @pytest.mark.parametrize(
        ("tier", "options", "rep"),
        [
            (1, "--target-tier 3", 4),
            (3, "--target-tier 1", 0),
            (4, "--target-tier 0", 0),
            (1, "--target-tier 0", 1),
            (1, "--target Lampblacks", 3),
            (2, "", 2),
            (1, "--target-tier 3 --quiet", 0),
        ],
    )
    def test_rep_is_2_and_the_difference_in_tier(self, crew, tier, options, rep):
        crew.play(f"set party tier={tier}\ndo payoff --coin 4 {options}")
        assert stats(crew, "party", "rep coin") == (rep, 4)

    def test_a_tithe_is_tier_plus_1(self, crew):
        assert "tithe is 2" in crew.fails("do payoff --coin 1 --tithe", 1)
        assert "holds 4" in crew("do payoff --coin 8 --tithe").text
        assert of_crew(crew, "coin") == 6

    def test_an_unpaid_boss_loses_patience_again_and_again(self, crew):
        crew.play("do payoff --unpaid Lampblacks\n" * 7)
        assert (status(crew), progress(crew, "Patience of Lampblacks")) == (-1, 3)

    @pytest.mark.parametrize(
        ("options", "heat"),
        [
            ("", 0),
            ("--exposure 6", 6),
            ("--exposure 2 --high-profile", 3),
            ("--exposure 0 --hostile-turf", 1),
            ("--exposure 4 --killing", 6),
        ],
    )
    def test_heat(self, crew, options, heat):
        said = crew(f"do heat {options}").text
        assert (of_crew(crew, "heat"), "counts as 0" in said) == (heat, not options)

    @pytest.mark.parametrize(("before", "after"), [(0, 1), (4, 4)])
    def test_heat_7_and_4_more_is_a_wanted_level_and_heat_2(self, crew, before, after):
        crew.play(f"set party heat=7 wanted={before}\ndo heat --exposure 4")
        assert stats(crew, "party", "heat wanted") == (2, after)


class TestEntanglements:
    @pytest.mark.parametrize(
        ("heat", "face", "offered"),
        [
            (0, 1, "gang-trouble usual-suspects"),
            (3, 3, "gang-trouble usual-suspects"),
            (4, 3, "gang-trouble questioning"),
            (6, 2, "flipped interrogation"),
            (3, 4, "rivals unquiet-dead"),
            (5, 5, "reprisals unquiet-dead"),
            (8, 4, "demonic-notice show-of-force"),
            (6, 6, "pay hand-over evade"),
        ],
    )
    def test_the_table(self, crew, heat, face, offered):
        crew(f"set party heat={heat} wanted=1 coin=4")
        listed = ", ".join(offered.split())
        assert f"Choose 1 of {listed}." in crew(f"do entanglement --dice {face}").text

    # The crew begins at Tier I and wanted 1, with 5 rep and 4 coin. The Lampblacks are Tier II.
    @pytest.mark.parametrize(
        ("heat", "face", "standing", "answers", "rep_coin_heat_status"),
        [
            (0, 1, 0, "gang-trouble;lose-face", (3, 4, 0, 0)),
            (0, 1, 0, "usual-suspects;pay", (5, 3, 0, 0)),
            (0, 1, 0, "usual-suspects;roll --dice 3,1", (5, 4, 2, 0)),
            (0, 1, 0, "usual-suspects;roll --dice 4,1", (5, 4, 0, 0)),
            (4, 1, 0, "questioning;pay", (5, 2, 4, 0)),
            (4, 1, 0, "questioning;roll --dice 3,1", (5, 4, 6, 0)),
            (4, 1, 0, "questioning;roll --dice 5,1", (5, 4, 5, 0)),
            (4, 1, 0, "questioning;roll --dice 6,1", (5, 4, 4, 0)),
            (6, 1, 0, "interrogation;pay", (5, 1, 6, 0)),
            (0, 4, 0, "rivals;Lampblacks;rep", (3, 4, 0, 0)),
            (0, 4, 0, "rivals;Lampblacks;coin", (5, 2, 0, 0)),
            (0, 4, 0, "rivals;Lampblacks;stand", (5, 4, 0, -1)),
            (4, 4, -1, "reprisals;Lampblacks;pay", (3, 2, 4, -1)),
            (6, 4, 0, "demonic-notice;hide", (2, 4, 6, 0)),
            (0, 6, 3, "Lampblacks;rep", (3, 4, 0, 3)),
            (0, 6, 3, "Lampblacks;status", (5, 4, 0, 2)),
            (4, 6, -1, "Lampblacks;war", (5, 4, 4, -3)),
            (6, 6, 0, "pay", (5, 0, 6, 0)),
            (6, 6, 0, "hand-over", (5, 4, 0, 0)),
        ],
    )
    def test_the_ways_out(self, crew, heat, face, standing, answers, rep_coin_heat_status):
        lines = [f"set party heat={heat} wanted=1 rep=5 coin=4"]
        lines += [f"standing party Lampblacks {standing:+}"] * bool(standing)
        lines += [f"do entanglement --dice {face}"]
        crew.play("\n".join(lines + [f"choose party {it}" for it in answers.split(";")]))
        assert (*stats(crew, "party", "rep coin heat"), status(crew)) == rep_coin_heat_status

    def test_with_no_wanted_level_the_lower_of_two_dice_counts(self, crew):
        assert odds(crew, "entanglement") == {"bad": "3/4", "partial": "2/9", "full": "1/36"}
        assert "nothing comes of it" in crew("do entanglement --dice 6,6").text

    def test_the_gm_sizes_the_roll_of_whoever_is_questioned(self, crew):
        crew("do entanglement --dice 1,1 --nerve 3 --choose usual-suspects")
        crew("choose party roll --dice 1,1,5")
        assert "level 2 harm" in crew.open_threads()[0]

    def test_an_interrogation_is_level_2_harm_and_3_heat(self, crew):
        crew.play("""
            set party heat=6
            do entanglement --result bad --choose interrogation
            choose party talk
            choose party Nyx
        """)
        assert stats(crew, "party", "heat wanted") == (0, 1)
        assert notes(crew, "Nyx") == {"Beaten": "level 2"}

    @pytest.mark.parametrize(("turf", "pick", "hold"), [(1, "turf", 0), (0, "hold", 1)])
    def test_a_show_of_force_takes_a_claim_or_else_hold(self, crew, turf, pick, hold):
        crew.play(f"set party heat=4 turf={turf}\ndo entanglement --result full")
        crew.fails("choose party Lampblacks", 1)
        crew.play(f"standing party Lampblacks -1\nchoose party Lampblacks\nchoose party {pick}")
        assert stats(crew, "party", "turf hold") == (0, hold)


class TestActivities:
    @pytest.mark.parametrize(("dice", "ticks"), TICKS)
    def test_a_result_is_1_2_3_or_5_ticks(self, downtime, dice, ticks):
        downtime.play(f"""
            set party heat=8
            project add Docks --target 6 --owner Lampblacks
            do work Cross Tunnel --rating skirmish --dice {dice}
            do reduce-heat Cross --rating attune --dice {dice}
            do faction-move Lampblacks Docks --dice {dice}
        """)
        assert (progress(downtime), progress(downtime, "Docks")) == (ticks, ticks)
        assert of_crew(downtime, "heat") == 8 - ticks

    def test_a_friend_and_a_push_are_a_die_each(self, downtime):
        downtime("do work Cross Tunnel --rating hunt --friend --push --dice 1,6,6")
        assert (progress(downtime), downtime.stat("Cross", "stress")) == (5, 7)

    def test_no_dice_is_the_lower_of_two_and_never_a_critical(self, downtime):
        downtime("do work Cross Tunnel --rating wreck --dice 6,6")
        assert progress(downtime) == 3

    def test_odds_with_and_without_a_coin(self, downtime):
        line = "work Cross Tunnel --rating skirmish"
        plain = {"bad": "1/4", "partial": "4/9", "full": "5/18", "critical": "1/36"}
        assert odds(downtime, line) == plain
        paid = {"partial": "1/4", "full": "4/9", "critical": "11/36"}
        assert odds(downtime, f"{line} --coin 1").items() >= paid.items()

    def test_only_the_coin_that_lifts_the_result_is_spent(self, downtime):
        downtime("do work Cross Tunnel --rating hunt --coin 3 --dice 6")
        assert (progress(downtime), downtime.stat("Cross", "coin")) == (5, 3)
        assert "has 0" in downtime.fails("do work Nyx Tunnel --rating tinker --coin 1", 1)

    def test_a_third_activity_is_a_coin_or_a_rep(self, downtime):
        downtime.play("do train Cross insight --pay coin\ndo train Cross prowess\nset party rep=1")
        assert "no free activity" in downtime.fails("do train Cross resolve", 1)
        downtime.play("do train Cross resolve --pay coin\ndo train Cross playbook --pay rep")
        assert (downtime.stat("Cross", "coin"), of_crew(downtime, "rep")) == (3, 0)
        downtime.fails("do vice Cross --pay rep", 1)

    def test_activities_wait_for_a_period(self, crew):
        crew.fails("do vice Cross --pay coin", 1)

    @pytest.mark.parametrize(
        ("options", "quality", "coin"),
        [
            ("--dice 3,1", 1, 4),
            ("--dice 4,1", 2, 4),
            ("--dice 6,1", 3, 4),
            ("--dice 6,6", 4, 4),
            ("--dice 6,6 --coin 4", 6, 0),
            ("--dice 6,1 --coin 4", 5, 1),
        ],
    )
    def test_an_asset_has_a_quality_around_the_tier(self, downtime, options, quality, coin):
        downtime.play(f"set party tier=2\ndo acquire Cross Boat {options}")
        assert notes(downtime, "Cross", "holdings") == {"Boat": f"quality {quality}"}
        assert downtime.stat("Cross", "coin") == coin

    def test_an_asset_may_be_restricted_had_before_or_not_good_enough(self, downtime):
        downtime.play("""
            do acquire Cross Bomb --restricted --dice 4
            do acquire Cross Bomb --dice 1,6
            do acquire Nyx Masks --minimum 4 --again --dice 6,6
        """)
        assert notes(downtime, "Cross", "holdings") == {"Bomb": "quality 2"}
        assert (of_crew(downtime, "heat"), downtime.holdings("Nyx")) == (2, {})

    @pytest.mark.parametrize("coin", [" --coin 1", "\ndo raise Cross"])
    def test_cross_recovers_as_in_the_text(self, downtime, coin):
        downtime.play(f"""
            do harm Cross "Shattered Right Leg" --level 3
            do harm Cross Battered --level 1
            do recover Cross --quality 2 --dice 6,2{coin}
        """)
        assert notes(downtime, "Cross") == {"Shattered Right Leg": "level 2"}
        assert stats(downtime, "Cross", "healing coin stress") == (1, 3, 5)

    @pytest.mark.parametrize(
        ("line", "healing", "stress"),
        [("Cross --healer Nyx", 3, 5), ("Nyx --healer Nyx", 3, 2), ("Nyx", 1, 1)],
    )
    def test_who_heals(self, downtime, line, healing, stress):
        downtime(f"do recover {line} --dice 6,2")
        who = line.split()[0]
        assert stats(downtime, who, "healing stress") == (healing, stress)
        assert downtime.sheet("Nyx")["actions_left"] == 2 - (who == "Nyx")

    def test_a_track_is_trained_once_and_an_upgrade_doubles_it(self, downtime):
        downtime.play("""
            give party "Prowess Training"
            do train Cross insight
            do train Nyx prowess
        """)
        downtime.fails("do train Cross insight", 1)
        downtime.play("close\nopen\ndo train Cross insight")
        assert (downtime.stat("Cross", "insight-xp"), downtime.stat("Nyx", "prowess-xp")) == (2, 2)


class TestVice:
    @pytest.mark.parametrize(
        ("options", "stress"), [("--dice 2", 3), ("--dice 5", 0), ("--dice 2 --coin 1", 1)]
    )
    def test_it_clears_the_highest_die_of_the_lowest_attribute(self, downtime, options, stress):
        assert "overindulges" not in downtime(f"do vice Cross {options}").text
        assert downtime.stat("Cross", "stress") == stress

    @pytest.mark.parametrize(
        ("pick", "heat", "conditions", "threads"),
        [
            ("brag", 2, ["Leg"], 0),
            ("lost", 0, ["Lost in vice"], 0),
            ("trouble", 0, ["Leg"], 1),
            ("tapped", 0, ["Leg"], 1),
        ],
    )
    def test_overindulgence(self, downtime, pick, heat, conditions, threads):
        downtime.play(f"do harm Cross Leg --level 3\ndo vice Cross --dice 6\nchoose Cross {pick}")
        assert (downtime.stat("Cross", "stress"), of_crew(downtime, "heat")) == (0, heat)
        assert (downtime.conditions("Cross"), len(downtime.open_threads())) == (conditions, threads)

    def test_ignoring_it_is_stress_equal_to_trauma(self, downtime):
        downtime("close")
        assert (downtime.stat("Cross", "stress"), downtime.stat("Nyx", "stress")) == (5, 2)
        downtime.play("open\ndo vice Nyx --dice 1,1\nclose")
        assert downtime.stat("Nyx", "stress") == 1

    @pytest.mark.parametrize("trauma", ["adjust Nyx stress=+9", "set Nyx stress=8\nopen\nclose"])
    def test_a_trauma_satisfies_it_for_the_next_downtime_alone(self, crew, trauma):
        crew.play(f"{trauma}\nopen\nclose")
        assert stats(crew, "Nyx", "stress trauma") == (0, 3)
        crew.play("open\nclose")
        assert crew.stat("Nyx", "stress") == 3


class TestRaising:
    def test_each_coin_is_a_level_up_to_a_critical(self, downtime):
        downtime("do work Cross Tunnel --rating hunt --dice 1")
        for ticks in (2, 3, 5):
            downtime("do raise Cross")
            assert progress(downtime) == ticks
        downtime.fails("do raise Cross", 1)
        assert (downtime.stat("Cross", "coin"), downtime.sheet("Cross")["actions_left"]) == (1, 1)

    def test_it_works_on_every_activity_that_rolls(self, crew):
        crew.play("""
            open --actions 3
            set party heat=5
            do reduce-heat Cross --rating hunt --dice 4
            do raise Cross
            do acquire Cross Boat --dice 4
            do raise Cross
            do vice Cross --dice 1
            do raise Cross
        """)
        assert (of_crew(crew, "heat"), crew.stat("Cross", "stress")) == (2, 1)
        assert notes(crew, "Cross", "holdings") == {"Boat": "quality 2"}

    def test_a_roll_of_an_earlier_downtime_is_past_it(self, downtime):
        downtime.play("do work Cross Tunnel --rating hunt --dice 1\nclose\nopen")
        downtime.fails("do raise Cross", 1)

    def test_corrections_reach_it(self, downtime):
        downtime.play("do work Cross Tunnel --rating hunt --dice 1\ndo raise Cross")
        downtime("amend 9 dice=6 --yes")
        assert progress(downtime) == 5
        downtime.fails("void 9 --yes", 1)
        downtime("void 10 --yes")
        assert (progress(downtime), downtime.stat("Cross", "coin")) == (3, 4)
        downtime("verify")


class TestAdvancement:
    def test_a_full_attribute_track_is_a_dot_in_one_of_its_actions(self, crew):
        crew.play("do xp Cross insight --amount 2\ndo xp Cross insight --amount 5")
        crew.fails("do improve Cross wreck", 1)
        crew("do improve Cross study")
        assert stats(crew, "Cross", "insight-xp study insight") == (1, 1, 2)
        crew.fails("do improve Cross hunt", 1)

    def test_8_playbook_xp_is_an_ability(self, crew):
        crew("do xp Nyx playbook --amount 7")
        crew.fails("do learn Nyx Physicker", 1)
        crew.play("do xp Nyx playbook --amount 1\ndo learn Nyx Physicker")
        assert crew.holdings("Nyx") == {"Physicker": 1}

    @pytest.mark.parametrize("gains", [["Predators"], ["Vault", "Workshop"]])
    def test_a_crew_advance_pays_everyone_tier_plus_2_in_stash(self, crew, gains):
        crew.play(f"do crew-xp 8\ndo crew-advance {' --also '.join(gains)}")
        assert (crew.stat("Cross", "stash"), crew.stat("Nyx", "stash")) == (3, 3)
        assert list(crew.holdings("party")) == gains


class TestFactionGame:
    def test_developing_buys_a_tier_and_then_firms_up_hold(self, crew):
        crew("set party turf=3 rep=8 coin=15")
        assert "1 more rep" in crew.fails("do develop", 1)
        crew("do payoff")
        assert of_crew(crew, "rep") == 9
        crew.fails("do develop", 1)
        crew.play("adjust party coin=+1\ndo develop")
        assert stats(crew, "party", "tier hold rep turf coin") == (2, 1, 0, 3, 0)
        crew.play("set party rep=9\ndo develop")
        assert stats(crew, "party", "tier hold rep") == (2, 0, 0)

    def test_hold_goes_first_then_tier_and_then_the_lair(self, crew):
        crew.play("do weaken\ndo weaken")
        assert (stats(crew, "party", "tier hold"), crew.open_threads()) == ((0, 1), [])
        crew("do weaken")
        assert "lair" in crew.open_threads()[0]

    def test_a_faction_loses_hold_and_wins_it_back(self, crew):
        crew.play("do weaken --faction Lamp\ndo maneuver Lamp --choose hold,spy")
        crew.play("do weaken --faction Lamp\ndo weaken --faction Lamp\ndo payoff --target Lamp")
        assert of_crew(crew, "rep") == 2

    def test_a_claim_costs_2_status_which_stops_at_war(self, crew):
        crew("do seize Den --from Lamp")
        assert (crew.holdings("party"), status(crew)) == ({"Den": 1}, -2)
        crew("do seize Street --from Lamp --as-turf")
        assert (of_crew(crew, "turf"), status(crew)) == (1, -3)

    def test_war_is_one_activity_and_1_more_heat_until_it_ends(self, crew):
        crew.play("do status Lamp --change -3\ndo heat --exposure 2\nopen")
        assert (of_crew(crew, "heat"), crew.sheet("Cross")["actions_left"]) == (3, 1)
        crew.play("close\ndo status Lamp --change 1\nopen")
        assert crew.sheet("Cross")["actions_left"] == 2

    @pytest.mark.parametrize(("hold", "rep"), [("strong", 2), ("weak", 3)])
    def test_war_on_weak_hold_counts_as_a_tier_less(self, crew, hold, rep):
        crew.play(f"set party hold={hold}\ndo status Lamp --change -3\ndo payoff --target-tier 1")
        assert stats(crew, "party", "rep tier") == (rep, 1)


class TestPrison:
    @pytest.mark.parametrize(
        ("wanted", "term"),
        list(
            enumerate(["a few weeks", "a month or two", "several months", "a year or two", "life"])
        ),
    )
    def test_the_sentence_goes_by_the_wanted_level(self, crew, wanted, term):
        crew.play(f"set party wanted={wanted} heat=5\ndo incarcerate Cross --dice 4")
        assert notes(crew, "Cross")["In prison"].startswith(term)
        assert stats(crew, "party", "wanted heat") == (max(wanted - 1, 0), 0)

    def test_an_outsider_may_take_the_fall(self, crew):
        crew.play("set party wanted=2 heat=5\ndo scapegoat Brass")
        assert stats(crew, "party", "wanted heat") == (1, 0)

    @pytest.mark.parametrize(("result", "rep"), [("full", 0), ("critical", 3)])
    def test_time_well_served_is_a_claim_and_a_friend(self, crew, result, rep):
        crew.play(
            f"do incarcerate Cross --result {result}\nchoose Cross hardcase\nchoose Cross Lamp"
        )
        assert (of_crew(crew, "rep"), status(crew)) == (rep, 1)
        crew.play("set party rep=12 coin=16\ndo develop")
        assert of_crew(crew, "coin") == 2

    def test_a_bad_result_is_a_trauma_unless_claims_help(self, crew):
        crew.play("""
            do incarcerate Cross --dice 3
            give party "Cell block control"
            give party "Guard payoff"
            give party "Parole influence"
            set party wanted=3
            do incarcerate Nyx --dice 1,2
        """)
        assert (crew.stat("Cross", "trauma"), crew.stat("Nyx", "trauma")) == (1, 2)
        assert notes(crew, "Nyx") == {"In prison": "several months"}


@pytest.mark.parametrize(
    ("rule", "line", "who", "stat", "value"),
    [
        ("stress-boxes=6", "adjust Cross stress=+1", "Cross", "trauma", 1),
        ("trauma-boxes=2", "adjust Nyx stress=+9", "Nyx", "trauma", 2),
        ("most-wanted=6", "adjust party heat=+45", "party", "wanted", 5),
        ("healing-segments=6", "do recover Nyx --result critical", "Nyx", "healing", 5),
        ("attribute-boxes=4", "do xp Nyx resolve --amount 5", "Nyx", "resolve-xp", 1),
        ("playbook-boxes=10", "do xp Nyx playbook --amount 9", "Nyx", "playbook-xp", 9),
        ("crew-boxes=3", "do crew-xp 3", "Nyx", "stash", 3),
    ],
)
def test_the_sizes_on_the_sheets_are_house_rules(downtime, rule, line, who, stat, value):
    downtime.play(f"rules set {rule}\n{line}")
    assert downtime.stat(who, stat) == value


def test_a_campaign_keeps_the_file_that_it_began_with(gm, monkeypatch):
    older = setup.shipped_text("blades").replace("2 * killing", "3 * killing")
    with monkeypatch.context() as earlier:
        earlier.setattr(setup, "shipped_text", lambda _: older)
        gm("init Crows --game blades")
    gm.play("do heat --killing\namend 1 name=Rooks --yes\ndo heat --killing")
    assert of_crew(gm, "heat") == 6


@pytest.mark.parametrize(("vaults", "holds"), [(0, 4), (1, 8), (2, 16)])
def test_a_vault_raises_what_the_lair_holds(gm, vaults, holds):
    gm("init Ours --game blades")
    for _ in range(vaults):
        gm("give party Vault --kind upgrade")
    assert "The lair holds" not in gm(f"do payoff --coin {holds}").text
    assert f"The lair holds {holds} coin" in gm("do payoff --coin 1").text


@pytest.mark.parametrize(("stress", "chance"), [(0, "1/1"), (2, "2/3"), (5, "1/6"), (6, None)])
def test_the_odds_of_overindulging_are_those_of_a_die_above_the_stress(gm, stress, chance):
    gm("init Ours --game blades")
    gm.play(f"character add Ann hunt=1 prowl=1 sway=1 stress={stress}\nopen")
    choices = gm.json("odds vice Ann")["choices"]
    assert {it["label"]: it["fraction"] for it in choices}.get("Ann overindulges") == chance


def test_the_preview_of_a_vice_goes_by_the_die(gm):
    gm("init Ours --game blades")
    gm.play("character add Ann hunt=1 prowl=1 sway=1 stress=2\nopen")
    rows = gm.json("do vice Ann --dry-run")["roll"]["by_total"]["bad"]
    stress = {die: [it["after"] for it in rows[die] if it["field"] == "stress"] for die in rows}
    assert stress == {"1": [1], "2": [0], "3": [0]}
    assert [die for die in rows if any(it["kind"] == "choice" for it in rows[die])] == ["3"]


def test_opening_at_war_says_one_action_each(gm):
    gm("init Ours --game blades")
    gm.play("character add Ann\nfaction add Reds\nstanding party Reds -3")
    assert gm.json("open")["summary"] == "Period 1 opens: 1 action each"
