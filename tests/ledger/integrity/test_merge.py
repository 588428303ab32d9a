"""Two copies that went apart. The laptop is merged into the desk's copy."""

import shutil
from pathlib import Path
from random import Random

import pytest

from ledger import BadInput, Ledger, Refused
from ledger.corrections.plan import Amend, Void
from ledger.games import game_ids
from tests.driver import EXAMPLES
from tests.machine.moves import Moves, as_typed

HEAL = "do heal Mara --facility 2 --medicine 2"


@pytest.fixture
def laptop(gm, monkeypatch):
    """Plays a script on the laptop's copy. Both hold three entries."""
    gm.play("init Crew --game r10\ncharacter add Mara wounds=5 xp=4\nopen --actions 1")
    shutil.copy("crew.campaign", "laptop.campaign")
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", "crew.campaign")
    yield lambda script: gm("run - -c laptop.campaign", stdin=script)
    gm("verify")


def merged(gm, options=""):
    return gm.json(f"merge laptop.campaign --yes {options}")


def test_later_entries_are_appended_with_their_own_things(gm, laptop):
    gm.play("character add Ilse\nnote Desk")
    laptop("character add Odo --by Jo\nadjust Odo xp=+2 --why 'a good plan'")
    before = Path("laptop.campaign").read_bytes()
    found = merged(gm)
    assert (found["common"], found["entries"], found["conflicts"]) == (3, [6, 7], [])
    assert (gm.stat("Odo", "xp"), gm.stat("Ilse", "xp")) == (2, 0)
    assert gm.json("show 6")["by"] == "Jo"
    assert "a good plan" in gm("why Odo xp").text
    assert Path("laptop.campaign").read_bytes() == before


def test_it_only_previews_until_told(gm, laptop):
    gm("note Desk")
    laptop("adjust Mara xp=+2")
    said = gm("merge laptop.campaign").text
    assert "agree up to entry 3" in said
    assert "xp 4 → 6" in said
    gm("merge laptop.campaign", stdin="n\n", terminal=True)
    assert gm.head() == 4
    gm("merge laptop.campaign", stdin="y\n", terminal=True)
    assert gm.stat("Mara", "xp") == 6


def test_merging_again_or_the_other_way_adds_only_what_is_new(gm, laptop):
    gm("adjust Mara xp=+10")
    laptop("character add Odo")
    merged(gm)
    assert merged(gm)["entries"] == []
    laptop("adjust Odo xp=+1")
    assert merged(gm)["entries"] == [6]
    assert gm.json("merge crew.campaign --yes -c laptop.campaign")["entries"] == [6]
    assert merged(gm)["entries"] == []
    for copy in ("", "-c laptop.campaign"):
        assert (gm.stat("Mara", "xp", copy), gm.stat("Odo", "xp", copy)) == (14, 1)


def test_nothing_is_rolled_again(gm, laptop):
    gm("init Pilots --game lancer -c a.campaign")
    gm("run - -c a.campaign", stdin="character add Doc\nopen")
    shutil.copy("a.campaign", "b.campaign")
    gm("note Desk -c a.campaign")
    gm.faces = [12, 3]
    gm("do create Doc Drone -c b.campaign")
    gm("merge b.campaign --yes -c a.campaign")
    assert gm.json("show 5 -c a.campaign")["rolls"][0]["faces"] == [12]
    assert gm.faces == [3]


def test_a_result_is_read_against_this_copys_state(gm, laptop):
    gm("adjust Mara wounds=+3")
    laptop(f"{HEAL} --result success")
    assert "differently" in merged(gm)["remarks"][0]["text"]
    assert gm.stat("Mara", "wounds") == 4


@pytest.mark.parametrize(("way", "wounds"), [("--keep 5", 1), ("--drop 5", 2)])
def test_conflicts_go_by_the_other_copys_numbers(gm, laptop, way, wounds):
    gm(f"{HEAL} --result success")
    laptop(f"note Laptop\n{HEAL} --result success")
    [conflict] = gm.json("merge laptop.campaign")["conflicts"]
    assert (conflict["entry"], conflict["can_keep"]) == (5, True)
    assert "1 conflict" in gm.fails("merge laptop.campaign --yes", 1)
    merged(gm, way)
    assert gm.stat("Mara", "wounds") == wounds
    assert merged(gm)["status"] == "unchanged"


def test_a_merge_that_drops_everything_is_remembered_too(gm, laptop):
    gm(f"{HEAL} --result success")
    laptop(f"{HEAL} --result failure")
    gm("merge laptop.campaign", stdin="drop\ny\n", terminal=True)
    assert merged(gm)["status"] == "unchanged"


def test_a_character_added_on_both_sides_becomes_one(gm, laptop):
    gm.play("note Desk\ncharacter add Odo")
    laptop("character add Odo\nadjust Odo xp=+2")
    assert [it["can_keep"] for it in gm.json("merge laptop.campaign")["conflicts"]] == [False]
    merged(gm, "--drop 4")
    assert gm.stat("Odo", "xp") == 2


def test_corrections_and_reveals_follow_their_entries(gm, laptop):
    gm.play("note One\nnote Two")
    laptop("""
        adjust Mara xp=+1
        adjust Mara xp=+10
        note Hidden --secret
        void 4 --yes
        amend 5 xp=20 --yes
        amend 2 wounds=6 --yes
        reveal 6
        adjust Mara xp=+100 --before 5 --yes
        adjust Mara xp=+1000
        undo
    """)
    merged(gm)
    assert gm.sheet("Mara")["stats"] == {"wounds": 6, "xp": 124}
    said = gm("log --all --public").text
    assert "Hidden" in said
    assert [it["status"] for it in gm.json("log --all") if it["entry"] in (4, 5)] == ["active"] * 2
    assert merged(gm)["entries"] == []


def test_their_undo_and_redo_of_a_shared_entry_are_followed(gm, laptop):
    gm("note Desk")
    laptop("undo")
    merged(gm)
    assert gm.sheet("Mara")["actions_left"] is None
    laptop("redo")
    merged(gm)
    assert gm.sheet("Mara")["actions_left"] == 1
    assert merged(gm)["entries"] == []


def test_two_amends_of_one_field_are_a_conflict(gm, laptop):
    gm("amend 2 wounds=3 --yes")
    laptop("amend 2 wounds=4 --yes")
    assert "another way" in gm.json("merge laptop.campaign")["conflicts"][0]["reason"]
    merged(gm, "--keep 4")
    assert gm.stat("Mara", "wounds") == 4


def test_one_undo_takes_a_merge_back_and_it_can_be_made_again(gm, laptop):
    gm("note Desk")
    laptop("adjust Mara xp=+1 --key a\nadjust Mara xp=+1")
    merged(gm)
    gm("undo")
    assert gm.stat("Mara", "xp") == 4
    merged(gm)
    assert gm.stat("Mara", "xp") == 6


def test_secrets_stay_secret(gm, laptop):
    gm("note Desk")
    laptop("project add Mutiny --target 4 --secret\nproject tick Mutiny +1 --why whispers")
    merged(gm)
    public = gm("log --all --public").text + gm("projects --public").text
    assert "Mutiny" not in public
    assert "whispers" not in public


def test_a_seal_of_the_other_copy_points_to_merge(gm, laptop):
    gm("note Desk")
    laptop("note Laptop")
    seal = gm("seal -c laptop.campaign").out.strip()
    assert "downtime merge" in gm.fails(f"verify --seal {seal}", 1)
    merged(gm)
    assert "merged into this one as entry 5" in gm.fails(f"verify --seal {seal}", 1)


def test_another_campaign_is_refused(gm, laptop):
    gm("init Other --game r10 -c other.campaign")
    assert "another campaign" in gm.fails("merge other.campaign --yes", 2)
    assert "not among" in gm.fails("merge laptop.campaign --drop 2", 2)


@pytest.mark.parametrize("game", game_ids())
def test_a_copy_that_only_took_notes_ends_up_as_the_other(gm, game):
    """The notes shift every number, so each id and reference has to be found again."""
    gm(["run", EXAMPLES / f"{game}.downtime", "-c", "a.campaign"])
    shutil.copy("a.campaign", "b.campaign")
    gm("run - -c a.campaign", stdin="note One\nnote Two\nnote Three")
    rng = Random(1)
    with Ledger.open("b.campaign") as ledger:
        ledger.roller, moves = lambda sides: rng.randint(1, sides), Moves(ledger, as_typed(ledger))
        for step in range(200):
            entry = ledger.history.entry(rng.randint(2, ledger.history.head))
            try:
                if step % 20 == 9:
                    ledger.correct(Void(entry.number))
                elif step % 20 == 19:
                    ledger.correct(Amend(entry.number, moves.amendment(rng, entry)))
                else:
                    ledger.decide(*moves.decision(rng, False))
            except (BadInput, Refused):
                continue
    assert gm.json("merge b.campaign --yes -c a.campaign")["conflicts"] == []
    gm("verify -c a.campaign")
    ours, theirs = (gm.json(f"sheet -c {it}.campaign") for it in "ab")
    for part in ("name", "stats", "standings", "actions_left", "days_left"):
        assert [it[part] for it in ours] == [it[part] for it in theirs]


def test_the_cells_that_an_entry_read_are_this_copys(gm, laptop):
    gm("character add Ilse")
    laptop("character add Odo wounds=3\ndo heal Odo --facility 2 --medicine 2 --result success")
    merged(gm)
    with Ledger.open("laptop.campaign") as there, Ledger.open("crew.campaign") as here:
        assert "c4:wounds" in there.history.entry(5).outcome.reads
        reads = here.history.entry(6).outcome.reads
    assert "c5:wounds" in reads
    assert not [cell for cell in reads if cell.startswith("c4:")]
