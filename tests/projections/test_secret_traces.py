"""What a secret leaves in public: sums, shares, notes and marks, and what the GM is told of it."""

from pathlib import Path

import pytest

from ledger import Ledger


def public(gm):
    lines = ["log --all", "replay", "replay --json", "audit", "sheet", "threads", "projects"]
    texts = [gm(f"{line} --public").text for line in lines]
    gm("export page.html --public")
    return " ".join([*texts, Path("page.html").read_text("utf-8")])


def homebrew(gm, action):
    Path("plots.toml").write_text(f'[actions.scheme]\nhelp = "Plot."\n{action}')
    gm.play("init Crew --game blank\ncharacter add Mara\nopen --actions 9\nrules add plots.toml")


TYPED = 'options.it = { required = true, help = "What." }\n'


@pytest.mark.parametrize(
    ("secret", "rule"),
    [
        ("do scheme Mara Viper", 'effects = [{ clock = "{it}", size = 6 }]'),
        ("project add Viper --target 6", 'effects = [{ thread = "{it}" }, { clock = "{it}" }]'),
        (
            "faction add Viper",
            'effects = [{ give = "Pin of {it}" }, { standing = "{it}", by = 1 }]',
        ),
        ("give Mara Viper", 'effects = [{ take = "{it}" }]'),
        ("condition add Mara Viper", 'effects = [{ cure = "{it}" }]'),
        ("give Mara Viper", 'requires = [{ holding = "{it}" }]'),
        ("project add Viper --target 6", 'requires = [{ clock = "{it}", most = 3 }]'),
    ],
)
def test_an_action_that_finds_a_secret_by_a_typed_name_is_secret(gm, secret, rule):
    homebrew(gm, TYPED + rule)
    gm(f"{secret} --secret")
    assert "[secret]" in gm("do scheme Mara Viper").text
    assert "Viper" not in public(gm)
    assert gm.json("reveal 5")["revealed"] == [5, 6]


def test_an_action_whose_own_words_name_a_secret_is_secret(gm):
    homebrew(gm, 'summary = "{who} feeds the Viper"\neffects = [{ clock = "Viper", size = 6 }]')
    gm.play("do scheme Mara --secret\ndo scheme Mara")
    assert "Viper" not in gm("replay --public").text
    assert gm.project("Viper")["progress"] == 2


def test_a_step_that_hangs_on_an_unspoken_secret_is_hidden_alone(gm):
    homebrew(gm, 'effects = [{ say = "It itches.", when = { condition = "Viper" } }]')
    gm("condition add Mara Viper --secret")
    assert "It itches" in gm("do scheme Mara").text
    assert gm.json("log --public")[-1]["notes"] == []
    assert "Mara takes the action scheme" in gm("log --public").text
    assert "It itches" in gm("reveal 5").text
    assert gm.json("log --public")[-2]["notes"] == ["It itches."]


def test_a_lifted_refusal_does_not_name_a_secret(gm):
    homebrew(gm, 'requires = [{ condition = "Viper", most = 0 }]')
    gm("condition add Mara Viper --secret")
    assert "Viper" in gm("do scheme Mara --override fine").text
    assert "Viper" not in gm("replay --public").text + gm("audit --public").text


@pytest.fixture
def crew(gm):
    gm.play("init Crew --game r10\ncharacter add Mara wounds=5")
    return gm


def test_reveal_lists_all_that_goes_public(crew):
    crew.play("""
        faction add Cult --note "they meet below" --secret
        standing Mara Cult +2 --why "she is their mole"
        note Unrelated --secret
        standing Mara Cult +1 --why "a secret of its own" --secret
    """)
    preview = crew("reveal 3 --dry-run").text
    assert "she is their mole" in preview
    assert "they meet below" in preview
    assert "Unrelated" not in preview
    assert "of its own" not in preview
    assert crew.json("reveal 3 --dry-run")["revealed"] == [3, 4]
    assert crew.head() == 6
    assert "stays hidden until `downtime reveal 3`" in crew("reveal 6 --dry-run").text
    assert crew.json("reveal 3")["revealed"] == [3, 4]
    crew("undo")
    assert crew.json("redo")["revealed"] == [3, 4]


def test_reveal_lists_earlier_wordings_and_hidden_progress(crew):
    crew.play("""
        note "the first draft" --secret
        amend 3 text=Tidied --yes
        project add Doom --target 9 --hide-progress
        project tick Doom +4 --why "the moon rose"
    """)
    assert "the first draft" in crew("reveal 3").text
    said = crew("reveal 5").text
    assert "the moon rose" in said
    assert "Doom: 4 of 9" in said


def test_reveal_asks_on_a_terminal(crew, monkeypatch):
    monkeypatch.setattr("commands.cli.context.is_interactive", lambda: True)
    crew.play("note Viper --secret\nnote Adder --secret")
    refused = crew("reveal 3", stdin="n\n", terminal=True).text
    assert "#3 Viper" in refused
    assert "Nothing was written" in refused
    assert crew.head() == 4
    assert "Written as entry 5" in crew("reveal 3", stdin="y\n", terminal=True).text
    assert "Make this public" not in crew("reveal 4 --yes", terminal=True).text
    assert "Viper" in public(crew)
    assert "Adder" in public(crew)


def test_reveal_asks_again_if_more_was_written_meanwhile(crew, monkeypatch):
    crew("faction add Cult --secret")
    answers = [True, False]

    def confirm(*_, **__):
        if len(answers) == 2:
            with Ledger.open(next(Path().glob("*.campaign"))) as other:
                fields = {"who": "Mara", "faction": "Cult", "change": 1}
                other.decide("standing", fields, {"why": "the mole"})
        return answers.pop(0)

    monkeypatch.setattr("commands.cli.context.is_interactive", lambda: True)
    monkeypatch.setattr("click.confirm", confirm)
    assert "the mole" in crew("reveal 3", terminal=True).text
    assert crew.json("factions --public") == []


def test_a_secret_contribution_moves_the_total_and_names_nobody(crew):
    crew.play("""
        character add Odo
        project add Refit --target 9
        project tick Refit +2 --who Odo
        project tick Refit +4 --who Mara
        project tick Refit -3 --who Odo --secret
    """)

    def seen(options=""):
        found = crew.project("Refit", f"--public {options}")
        return found["progress"], found["contributions"]

    assert crew.project("Refit")["contributions"] == {"Mara": 4, "Odo": -1}
    assert seen() == (3, {"Mara": 4, "Odo": 2})
    assert seen("--at 5") == (2, {"Odo": 2})
    crew("export out --public")
    assert "Refit,Odo,2" in Path("out/contributions.csv").read_text("utf-8")
    crew("amend 6 change=5 --yes")
    assert seen() == (4, {"Mara": 5, "Odo": 2})
    assert seen("--at 7 --as-recorded") == (3, {"Mara": 4, "Odo": 2})
    crew("amend 5 secret=yes --yes")
    assert seen() == (4, {"Mara": 5})
    assert seen("--at 5 --as-recorded") == (2, {})
    crew("reveal 7")
    assert seen() == (4, {"Mara": 5, "Odo": -3})


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("note Viper --secret", "Players see only that there is an entry."),
        ("character add Viper wounds=2 --secret", "Players see only that there is an entry."),
        ("adjust Mara wounds=+2 --secret", "Players see: Mara wounds 5 → 7."),
        ("adjust Mara wounds=+2 --secret --dry-run", "Players see: Mara wounds 5 → 7."),
        ("adjust Mara wounds=+2 --secret --before 3 --yes", "Players see: Mara wounds 5 → 7."),
        ("rules set healing=gritty --secret", "gritty."),
        ("amend 3 secret=yes --yes", "Players see: Mara xp 0 → 1; that entry 3 is amended."),
    ],
)
def test_a_secret_write_says_what_players_still_see(crew, line, seen):
    crew("adjust Mara xp=+1")
    said = crew(line).text
    assert seen in said[said.index("Players see") :]


def test_json_says_what_players_still_see(crew):
    assert crew.json("adjust Mara wounds=+1")["players_see"] is None
    assert crew.json("give Mara Viper --secret")["players_see"] == []
    [seen] = crew.json("adjust Mara wounds=+1 --secret")["players_see"]
    assert (seen["subject"], seen["before"], seen["after"]) == ("Mara", 6, 7)


def test_an_open_gift_of_a_secret_thing_warns(crew):
    crew("give Mara Potion --count 2 --secret")
    assert "had 2 of Potion in secret" in crew("give Mara Potion").text


@pytest.mark.parametrize("settle", ["--keep", "--drop"])
def test_marks_do_not_say_what_a_secret_hung_on(crew, settle):
    crew.play(f"open --weeks 1\ndo heal Mara --result success --secret\nvoid 3 {settle} 4 --yes")
    assert ("kept by 5" if settle == "--keep" else "dropped by 5") in crew("log --all").text
    assert "kept" not in crew("replay --public --json").text
    assert "#4 (secret) [" not in crew("replay --public").text
    assert "#4" not in crew("show 5 --public").text


def test_a_shift_left_by_a_secret_roll_is_not_explained(gm):
    gm.play("""
        init Wing --game lancer
        character add Kestrel
        open --actions 3
        do connect Kestrel Bao --total 20 --secret
    """)
    assert "counts as" in gm("do connect Kestrel Bao --total 20").text
    told = gm.json("log --public")[-1]
    assert "Bao" in told["summary"]
    assert (told["notes"], told["rolls"]) == ([], [])
    assert 5 in gm.json("reveal 4")["revealed"]
    assert "counts as" in gm("show 5 --public").text


def with_a_spy(gm, game, stats=""):
    gm.play(f"""
        init Crew --game {game}
        character add Spy {stats} --secret
        character add Ansa {stats}
        character add Wick {stats}
    """)


def test_a_secret_character_shares_loot_only_when_named(gm):
    with_a_spy(gm, "nkog")
    assert "6 each" in gm("do loot --worth 12").text
    gm("do loot --worth 12 --among Ansa,Wick,Spy")
    assert [gm.stat(it, "coin") for it in ("Ansa", "Wick", "Spy")] == [10, 10, 4]
    assert "4 each" not in public(gm)
    gm("reveal 2")
    assert "4 each" in gm("do loot --worth 12").text


def test_a_secret_character_takes_no_share_of_work_and_makes_no_group(gm):
    with_a_spy(gm, "metronis", "credits=90000")
    gm.play("open --cycles 3\nproject add Refit --target 6\ndo work all Refit --days 9")
    assert gm.project("Refit")["contributions"] == {"Ansa": 3, "Wick": 3}
    assert "group" not in gm("do train-skill all stealth").text


def test_a_secret_character_takes_nobodys_die(gm):
    with_a_spy(gm, "repaircrew")
    gm("do rest all --dice 1,2,6")
    assert [gm.stat(it, "resolve") for it in ("Ansa", "Wick", "Spy")] == [1, 2, 6]


def test_a_breakthrough_for_a_secret_character_alone_still_leaves_its_thread(gm):
    with_a_spy(gm, "metronis", "credits=90000")
    gm.play("open --days 2\ndo train-skill Spy stealth\ndo event --total 18")
    assert ["breakthrough" in it["text"] for it in gm.json("threads --public")] == [True]


def test_a_secret_faction_does_not_hasten_the_decay_of_another(gm):
    gm.play("init Crew --game metronis\ncharacter add Ansa\nfaction add Cult --secret")
    gm("standing Ansa Cult +50")
    for name in "ABCD":
        gm.play(f"faction add {name}\nstanding Ansa {name} +10")
    gm("advance --cycles 3")
    assert gm.sheet("Ansa", "--public")["standings"] == dict.fromkeys("ABCD", 9)


def test_taking_from_all_is_secret_only_if_nobody_known_has_it(gm):
    with_a_spy(gm, "blank")
    gm.play("give all Rope\ngive Spy Viper\ntake all Rope\ntake all Viper")
    assert [it["summary"] for it in gm.json("log --public")[-2:]] == [
        "Taken from everyone: Rope",
        "(secret)",
    ]


def test_a_nomination_does_not_complete_a_secret_name_in_public(crew):
    crew("character add Viper --secret")
    assert "Viper nominates Mara [secret]" in crew("do nominate Mara --from Vi").text


def test_reveal_lists_the_hidden_steps_of_public_entries(gm):
    with_a_spy(gm, "r10")
    gm.play("open --weeks 1\nnote Unrelated")
    assert "(its hidden steps for Spy)" in gm("reveal 2 --dry-run").text
    assert gm.json("reveal 2")["revealed"] == [2, 5]
