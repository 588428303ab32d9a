"""log, show, why, replay, diff and audit."""

import pytest


@pytest.fixture
def played(gm):
    gm.play("""
        init Crew --game r10
        character add Mara wounds=5 --player Sam
        character add Odo --player Jo
        faction add Union
        session start One
        open --weeks 1
        project add Refit --target 5
        do work Odo Refit --result success --by Jo --why "Café gossip"
        do heal Mara --result success
        close
        session start Two
        standing Mara Union +4
        open --weeks 1
        do work Mara Refit --result success --successes 2
        amend 9 result=failure --yes --why misread
    """)
    return gm


def numbers(listed):
    return [it["entry"] for it in listed]


@pytest.mark.parametrize(
    ("options", "entries"),
    [
        ("--limit 2", [14, 15]),
        ("--who odo", [3, 6, 8, 10, 13]),
        ("--who Mara --project Refit", [14]),
        ("--faction Union", [4, 12]),
        ("--by jo", [8]),
        ("--session 1", [5, 6, 7, 8, 9, 10]),
        ("--kind work", [8, 14]),
        ("--kind correction", [15]),
        ("--kind amended", [9]),
        ("--text cafe", [8]),
        ("--kind roll --limit 1 --at 13", [9]),
    ],
)
def test_log_filters(played, options, entries):
    assert numbers(played.json(f"log {options}")) == entries


def test_log_of_a_session_takes_in_late_entries_and_names_a_session_that_never_was(played):
    played("note Forgotten --before 11 --yes")
    played("note Forgotten --before 12 --yes")
    assert numbers(played.json("log --session 1")) == [5, 6, 7, 8, 9, 10, 16]
    assert numbers(played.json("log --session 2")) == [11, 12, 13, 14, 15, 17]
    assert numbers(played.json("log --session 2 --at 8")) == []
    assert numbers(played.json("log --session 1 --who Odo")) == [6, 8, 10]
    assert "There is no session 3" in played.fails("log --session 3", 2)


def test_log_tells_what_became_of_a_character_who_is_gone(played):
    played("character add Pell")
    played("character add Zephyr --secret")
    played("void 17 --yes")
    played("void 16 --yes")
    assert numbers(played.json("log --who pell")) == [16, 19]
    assert numbers(played.json("log --who pell --public")) == [16, 19]
    assert numbers(played.json("log --who zep")) == [17, 18]
    assert "Zephyr" not in played.fails("log --who zep --public", 2)


def test_log_shows_the_latest_unless_asked_for_all(played):
    played.play("note Rain\n" * 130)
    assert numbers(played.json("log")) == list(range(126, 146))
    assert numbers(played.json("log --all")) == list(range(1, 146))
    assert numbers(played.json("log --kind heal")) == [9]
    assert set(played.json("log")[0]) >= {"entry", "by", "time", "summary", "status"}


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("Mara wounds", [(2, 5, 5), (9, -1, 4)]),
        ("mara WOU --as-recorded", [(2, 5, 5), (9, -3, 2), (15, 2, 4)]),
        ("Mara xp", []),
        ("Odo actions --at period:1", [(6, 3, 3), (8, -1, 2), (10, -2, 0)]),
        ("--project Refit", [(8, 1, 1), (14, 2, 3)]),
        ("Mara --faction Union", [(12, 4, 4)]),
    ],
)
def test_why_adds_up(played, question, rows):
    found = played.json(f"why {question}")
    assert [(it["entry"], it["change"], it["balance"]) for it in found["rows"]] == rows
    assert found["value"] == (rows[-1][2] if rows else 0)


def test_why_marks_what_corrections_touched(played):
    assert played.json("why Mara wounds")["rows"][1]["corrected_by"] == [15]
    played("void 8 --yes")
    assert "No longer counted: #8 +1" in played("why --project Refit").text


def test_replay_tells_a_sitting_in_its_corrected_order(played):
    played("note Forgotten --before 11 --yes")
    assert numbers(played.json("replay --session 1")) == [5, 6, 7, 8, 9, 10, 16]
    assert numbers(played.json("replay --period 1")) == [6, 7, 8, 9, 10]
    assert "wounds 5 → 4" in played("replay --from 9 --to 9").text
    assert "wounds 5 → 2" in played("replay --session 1 --as-recorded").text


def test_replay_steps_on_a_terminal(played, monkeypatch):
    keys = iter(" q")
    monkeypatch.setattr("click.getchar", lambda: next(keys))
    told = played("replay --step", terminal=True).text
    assert ("#2" in told, "#3" in told) == (True, False)


def test_diff_between_two_points(played):
    changes = played.json("diff period:1 session:2")["changes"]
    moved = {(it["subject"], it["field"]): (it["before"], it["after"]) for it in changes}
    assert moved["Refit", "progress"] == (1, 3)
    assert moved["Mara", "standing with Union"] == (0, 4)
    assert ("Mara", "wounds") not in moved
    assert "Nothing changed" in played("diff 14 15").text
    assert "wounds 2 → 4" in played("diff 14 15 --as-recorded").text


@pytest.mark.parametrize("point", ["0", "99", "session:3", "period:0", "yesterday", "-1"])
def test_a_point_that_is_not_there(played, point):
    assert "Hint" in played.fails(f"sheet --at {point}", 2)


def test_show_gives_the_original_beside_the_correction(played):
    shown = played.json("show 9")
    assert (shown["rolls"][0]["result"], shown["original"]["rolls"][0]["result"]) == (
        "failure",
        "success",
    )
    assert numbers(shown["related"]) == [15]


def test_audit(played):
    played.faces += [1, 2, 9, 9, 9, 9]
    played.play("""
        rules set dice=stand-in
        do work Odo Refit --ability 2 --skill 1 --risk 1
        undo
        do work Odo Refit --ability 2 --skill 1 --risk 1
        do work Odo Refit --ability 2 --skill 1 --risk 1 --dice 10,10 --override "just in case"
        adjust Mara xp=+50
    """)
    found = played.json("audit")
    assert numbers(found["overrides"]) == [20]
    assert numbers(found["adjustments"]) == [12, 21]
    assert [(it["entry"], it["by"], it["why"]) for it in found["corrections"]] == [
        (15, "GM", "misread"),
        (18, "GM", None),
    ]
    assert [(it["entry"], it["how"], it["again"]) for it in found["rerolls"]] == [
        (9, "amended", 15),
        (17, "undone", 19),
    ]
    assert found["players"][0] == {"player": "Jo", "ledger": 2, "dice": 1, "total": 0, "result": 1}
    assert [(it["source"], it["mean"]) for it in found["faces"]] == [
        ("ledger", 5.25),
        ("table", 10),
    ]
    assert "rolled again in 19" in played("audit").text
