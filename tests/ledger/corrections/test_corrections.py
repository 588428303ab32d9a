import pytest

from ledger.dice.rolling import roll_die
from ledger.games.r10 import healing


@pytest.fixture
def healed(gm):
    """Entries 4 and 5 take Mara from 5 Wounds to 2 and then to 1."""
    gm.play("""
        init Crew --game r10
        character add Mara wounds=5 --player Sam
        open --weeks 2
        do heal Mara --facility 2 --medicine 2 --result success
        do heal Mara --facility 2 --medicine 2 --result success
    """)
    yield gm
    gm("verify")


def statuses(gm):
    return {it["entry"]: it["status"] for it in gm.json("log --all")}


def conflicts(gm, line):
    return [it["entry"] for it in gm.json(line)["conflicts"]]


def test_an_amend_restates_what_follows(healed):
    receipt = healed.json("amend 4 result=failure --yes")
    assert (receipt["entry"], receipt["restated"], receipt["conflicts"]) == (6, [5], [])
    [change] = receipt["changes"]
    assert [change[it] for it in ("subject", "field", "before", "after")] == [
        "Mara",
        "wounds",
        1,
        2,
    ]
    assert healed.stat("Mara", "wounds") == 2
    assert healed.stat("Mara", "wounds", "--at 4") == 4
    assert healed.stat("Mara", "wounds", "--at 4 --as-recorded") == 2
    assert healed.stat("Mara", "wounds", "--at 5 --as-recorded") == 1
    healed("undo")
    assert healed.stat("Mara", "wounds") == 1


def test_without_a_terminal_a_correction_only_shows(healed):
    preview = healed.json("amend 4 result=failure")
    assert (preview["entry"], preview["restated"]) == (None, [5])
    assert "--yes" in healed("void 4").text
    assert healed.json("void 4 --yes --dry-run")["entry"] is None
    assert healed.head() == 5


@pytest.mark.parametrize(("answer", "wounds"), [("y", 2), ("n", 1)])
def test_a_terminal_is_asked(healed, answer, wounds):
    assert "wounds 1 → 2" in healed("void 4", stdin=f"{answer}\n", terminal=True).text
    assert healed.stat("Mara", "wounds") == wounds


def test_a_critical_failure_puts_all_later_actions_in_conflict(healed):
    healed.play("project add Refit --target 5\ndo work Mara Refit --result success")
    amend = "amend 4 result=critical-failure"
    assert conflicts(healed, amend) == [5, 7]
    assert "entries 5 and 7" in healed.fails(f"{amend} --yes", 1)
    assert "entry 7" in healed.fails(f"{amend} --yes --keep 5", 1)
    healed(f"{amend} --yes --keep 5 --drop 7")
    assert (healed.stat("Mara", "wounds"), healed.project("Refit")["progress"]) == (2, 0)
    assert [statuses(healed)[it] for it in (4, 5, 7)] == ["amended", "kept", "voided"]


def test_conflicts_are_settled_on_a_terminal(healed):
    healed("amend 4 result=critical-failure", stdin="drop\ny\n", terminal=True)
    assert healed.stat("Mara", "wounds") == 5


def test_a_kept_entry_is_decided_again_and_not_reused(gm):
    gm.play("""
        init Crew --game r10
        character add Mara wounds=5
        open --actions 1
        do heal Mara --result success
    """)
    late = "do heal Mara --result success --before 4"
    assert conflicts(gm, late) == [4]
    gm(f"{late} --keep 4 --yes")
    assert gm.stat("Mara", "wounds") == 1
    assert gm.json("amend 2 wounds=9 --yes")["conflicts"] == []
    assert gm.stat("Mara", "wounds") == 2


def test_voiding_an_amend_restates_back(healed):
    healed("amend 4 result=failure --yes")
    assert sorted(healed.json("void 6 --yes")["restated"]) == [4, 5]
    assert [it["change"] for it in healed.json("why Mara wounds")["rows"]] == [5, -3, -1]


def test_keeps_and_drops_lapse_with_their_correction(healed):
    healed("amend 4 result=critical-failure --drop 5 --yes")
    healed("void 6 --yes")
    assert (healed.stat("Mara", "wounds"), statuses(healed)[5]) == (1, "active")
    healed("amend 4 result=critical-failure --keep 5 --yes")
    healed("void 8 --yes")
    assert conflicts(healed, "amend 4 result=critical-failure") == [5]


def test_voiding_a_void_decides_the_entry_again(healed):
    healed.play("void 5 --yes\namend 2 wounds=8 --yes\nvoid 6 --yes")
    assert healed.stat("Mara", "wounds") == 2


def test_undo_and_redo_are_an_editors_stack(healed):
    for step, wounds in [
        ("undo", 2),
        ("undo", 5),
        ("redo", 2),
        ("undo", 5),
        ("redo", 2),
        ("redo", 1),
    ]:
        healed(step)
        assert healed.stat("Mara", "wounds") == wounds
    assert "nothing to redo" in healed.fails("redo", 1)
    healed.play("undo\nnote 'Another way'")
    assert "nothing to redo" in healed.fails("redo", 1)
    healed.play("undo\n" * 4)
    assert healed.json("sheet") == []
    assert "nothing to undo" in healed.fails("undo", 1)


def test_undo_and_redo_consult_no_rules(healed, monkeypatch):
    healed("amend 4 result=failure --yes")
    monkeypatch.delattr(healing.Heal, "decide")
    healed("undo")
    assert healed.stat("Mara", "wounds") == 1
    healed("redo")
    assert healed.stat("Mara", "wounds") == 2


def test_an_entry_recorded_under_older_rules_stays(healed, monkeypatch):
    monkeypatch.setitem(healing.HEALED, "success", (lambda wounds: 1, "One heals."))
    receipt = healed.json("adjust Mara xp=+1 --before 4 --yes")
    assert receipt["restated"] == []
    assert "recorded under older rules" in receipt["remarks"][0]["text"]
    assert healed.stat("Mara", "wounds") == 1
    monkeypatch.setattr(healing.Pool, "describe", lambda pool: "any pool")
    # Its record would take 3 Wounds from 2, which not even older rules allow.
    assert conflicts(healed, "amend 2 wounds=2") == [4]


def test_an_override_whose_refusal_changes_is_named(healed):
    healed.play("do award-act\ndo spend-xp Mara --xp 6 --on Wits --override 'on credit'")
    receipt = healed.json("void 6 --yes")
    assert receipt["restated"] == [7]
    assert "has 0 XP" in receipt["remarks"][0]["text"]
    assert healed.stat("Mara", "xp") == -6


def test_voiding_an_award_names_the_entry_that_spent_it(healed):
    healed.play("do award-act\ndo spend-xp Mara --xp 4 --on Wits")
    [conflict] = healed.json("void 6")["conflicts"]
    assert (conflict["entry"], "costs 4 XP" in conflict["reason"]) == (7, True)


def test_an_override_never_lifts_an_invariant(healed):
    healed("adjust Mara wounds=-1")
    [conflict] = healed.json("amend 5 result=critical")["conflicts"]
    assert (conflict["entry"], conflict["can_keep"]) == (6, False)
    healed.fails("amend 5 result=critical --keep 6 --yes", 1)
    healed.fails("adjust Mara wounds=-1 --override please", 1)


def test_an_entry_about_something_gone_can_only_be_dropped(healed):
    assert "only be dropped" in healed.fails("void 2 --keep 4 --keep 5 --yes", 1)
    healed("void 2 --drop 4,5 --yes")
    assert healed.json("sheet") == []
    assert "Mara heals" in healed.json("log")[3]["summary"]


def test_amends_store_only_their_fields_and_apply_in_order(healed):
    healed.play(
        "amend 4 result=failure --yes\namend 4 facility=5 --yes\namend 4 result=costly --yes"
    )
    assert healed.json("show 4")["fields"]["result"] == "costly"
    healed.play("void 8 --yes")
    assert healed.json("show 4")["fields"]["result"] == "failure"
    healed.play("void 6 --yes")
    fields = healed.json("show 4")["fields"]
    assert (fields["result"], fields["facility"]) == ("success", "5")


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("void 5", 1, "voided by entry 6"),
        ("amend 5 result=failure", 1, "voided by entry 6"),
        ("amend 6 why=x", 1, "is a correction"),
        ("void 1", 1, "starts the campaign"),
        ("void 99", 2, "no entry 99"),
        ("void -1", 2, "no entry -1"),
        ("amend 1 game=r10", 2, "name"),
        ("amend 4 reslt=failure", 2, "Did you mean result"),
        ("amend 4 result", 2, "FIELD=VALUE"),
        ("amend 4 result=success", 2, "already says"),
        ("amend 4 result=", 2, "not cleared"),
        ("amend 4 --result failure", 2, "result=failure"),
        ("amend 4 secret=maybe", 2, "yes or no"),
        ("amend 4 facility=9", 2, "from 1 to 5"),
        ("note x --before 1", 2, "Nothing comes before"),
        ("void 4 --drop 2", 2, "Entry 2"),
    ],
)
def test_corrections_that_make_no_sense(healed, line, status, said):
    healed("void 5 --yes")
    assert said in healed.fails(f"{line} --yes", status)


def test_at_the_newest_entry_is_the_current_sheet(healed):
    healed("session start")
    healed("adjust Mara wounds=+3 --before 4 --yes")
    healed("adjust Mara xp=+2 --before 6 --yes")
    assert healed.sheet("Mara", "--at 8") == healed.sheet("Mara")
    assert [healed.stat("Mara", "wounds", f"--at {it}") for it in (3, 4, 5)] == [5, 4, 2]
    assert healed.stat("Mara", "xp", "--at 5") == 0
    assert healed.stat("Mara", "xp", "--at session:0") == 2


def test_a_late_entry_keeps_its_number_and_its_place(healed):
    healed("adjust Mara wounds=+1 --before 5 --yes")
    healed("adjust Mara wounds=+2 --before 5 --yes")
    healed("adjust Mara wounds=+3 --before 6 --yes")
    assert [it["entry"] for it in healed.json("why Mara wounds")["rows"]] == [2, 4, 8, 6, 7, 5]
    assert [(it["entry"], it["before"]) for it in healed.json("log")][-3:] == [
        (6, 5),
        (7, 5),
        (8, 6),
    ]
    healed.play("amend 6 wounds=+9 --yes\nvoid 7 --yes")
    assert healed.stat("Mara", "wounds") == 7


def test_a_key_is_never_freed(healed):
    assert healed.json("adjust Mara xp=+1 --key msg-1")["entry"] == 6
    healed("void 6 --yes")
    again = healed.json("adjust Mara xp=+1 --key msg-1")
    assert (again["entry"], again["repeat"], again["status"]) == (6, True, "voided")
    assert (healed.stat("Mara", "xp"), healed.head()) == (0, 7)


def test_voiding_a_roll_takes_back_all_that_came_of_it(healed):
    healed("project add Refit --target 1 --item Winch --owner Mara")
    before = [healed.json(it) for it in ("sheet", "projects", "threads")]
    healed("do work Mara Refit --result costly --complication 'A debt'")
    assert (healed.project("Refit")["status"], healed.holdings("Mara")) == ("done", {"Winch": 1})
    healed("void 7 --yes")
    assert [healed.json(it) for it in ("sheet", "projects", "threads")] == before


def test_amending_a_house_rule_an_opening_stat_and_a_periods_length(healed):
    healed("rules set healing=standard --before 4 --yes")
    healed("amend 5 result=failure --yes")
    healed("amend 6 healing=gritty --yes")
    assert healed.stat("Mara", "wounds") == 2
    healed("amend 2 wounds=8 medicine=1 --yes")
    assert (healed.stat("Mara", "wounds"), healed.stat("Mara", "medicine")) == (4, 1)
    healed("amend 3 days=7 --yes")
    assert healed.sheet("Mara")["actions_left"] == 1
    assert conflicts(healed, "amend 3 days=3") == [5]


def test_the_same_faces_are_read_again_and_never_rolled(healed):
    healed.play("rules set dice=stand-in\nproject add Refit --target 9")
    healed.faces += [7, 7, 2]
    healed("do work Mara Refit --ability 2 --skill 2 --risk 1")
    healed.faces += [10] * 20
    healed("amend 8 risk=3 --yes")
    assert healed.json("show 8")["rolls"][0]["result"] == "costly"
    assert "recorded result" in healed("amend 8 ability=5 --yes").text
    assert healed.json("show 8")["rolls"][0]["faces"] == [7, 7, 2]
    assert len(healed.faces) == 20


def test_no_preview_rolls(healed):
    healed("rules set dice=stand-in")
    healed.faces += [10] * 20
    assert "hangs on a roll" in healed("do heal Mara --dry-run").text
    healed("note Later")
    assert "hangs on a roll" in healed("do heal Mara --before 7").text
    assert "hangs on its roll" in healed("run - --dry-run", stdin="do heal Mara\nnote x").text
    assert (len(healed.faces), healed.head()) == (20, 7)


def test_a_late_roll_is_made_only_once_every_result_is_settled(healed):
    faces = [10, 10, 10]
    healed.play("rules set dice=stand-in\ndo heal Mara --result failure")
    healed.faces += faces
    assert "On Critical Failure" in healed.fails("do heal Mara --before 7 --yes", 1)
    assert healed.faces == faces
    healed("do heal Mara --before 7", stdin="drop\ny\n", terminal=True)
    assert (healed.faces, statuses(healed)[7]) == ([], "voided")


def test_a_drop_named_before_a_late_roll_applies_only_if_need_be(healed):
    healed.play("rules set dice=stand-in\nproject add Refit --target 9")
    healed("do work Mara Refit --result success")
    healed.faces += [10, 10, 10]
    healed("do heal Mara --before 8 --drop 8 --yes")
    assert (healed.stat("Mara", "wounds"), statuses(healed)[8]) == (0, "active")


def test_an_entry_that_comes_back_is_named(healed):
    healed("do heal Mara --result critical --before 5 --drop 5 --yes")
    assert {"entry": 5, "text": "It was struck out, and is back."} in healed.json("void 6")[
        "remarks"
    ]


def test_what_the_books_said_of_a_session_never_changes(healed):
    healed.play("session start\nadjust Mara xp=+1\nsession start\nadjust Mara xp=+1\nvoid 8 --yes")
    assert healed.stat("Mara", "xp", "--at session:1") == 2
    assert healed.stat("Mara", "xp", "--at session:1 --as-recorded") == 1
    assert healed.stat("Mara", "xp", "--at session:2 --as-recorded") == 2


def test_why_gives_a_change_that_no_longer_counts_its_own_reason(healed):
    healed("amend 5 result=critical-failure --yes")
    [struck] = healed.json("why Mara wounds")["struck"]
    assert (struck["change"], struck["reason"].endswith(": Success")) == (-1, True)


def test_history_follows_a_rename(healed):
    healed.play("faction add Union\nstanding Mara Union -5\ncharacter rename Mara Vesna")
    assert healed.json("factions")[0]["standings"] == {"Vesna": -5}
    assert "Vesna heals" in healed.json("why Vesna wounds")["rows"][1]["reason"]
    assert len(healed.json("log --who Vesna")) == 6
    assert healed.stat("Vesna", "wounds", "--at 4") == 2
    assert healed.json("adjust Vesna wounds=+1 --before 5 --yes")["restated"] == [5]


def test_a_write_made_while_the_question_is_open_is_shown_first(healed, monkeypatch):
    questions = []

    def confirm(*_, **__):
        questions.append(healed.head())
        if len(questions) == 1:
            healed("adjust Mara wounds=+4")
        return True

    monkeypatch.setattr("click.confirm", confirm)
    said = healed("amend 4 result=failure", terminal=True).text
    assert questions == [5, 6]
    assert "written meanwhile" in said
    assert "wounds 5 → 6" in said


def test_the_ledgers_dice_show_every_face_and_no_other():
    # The chance that a fair d20 misses a face in this many rolls is below 10^-40.
    for sides in (1, 2, 6, 20):
        assert {roll_die(sides) for _ in range(2000)} == set(range(1, sides + 1))
