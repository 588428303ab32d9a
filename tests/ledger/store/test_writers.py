"""Several processes on one campaign."""

from pathlib import Path

import pytest

from ledger.ledger import Ledger
from tests.ledger.store.homes import awards, on_sqlite
from tests.ledger.store.writers import at_once


def results_of(*jobs):
    with at_once(*jobs) as writers:
        return [result for writer in writers for result in writer.rest()]


def test_eight_processes_land_a_hundred_entries_each(gm, home):
    jobs = [[f"adjust Mara xp=+1 --why {who}-{n} --json" for n in range(100)] for who in range(8)]
    results = results_of(*jobs)
    assert [it.err for it in results if it.status] == []
    assert sorted(it.json["entry"] for it in results) == list(range(4, 804))
    with Ledger.open(home.location) as ledger:
        stored = {entry.number: entry.why for entry in ledger.history.stream(3)}
    assert [stored[it.json["entry"]] for it in results] == [
        f"{who}-{n}" for who in range(8) for n in range(100)
    ]
    assert gm.stat("Mara", "xp") == 800
    assert gm.json("verify")["entries"] == 803


def test_one_of_two_gets_the_last_action(gm, home):
    gm("project add Fence --target 99")
    gm("open --actions 1")
    for won in range(1, 4):
        line = "do work Mara Fence --risk 1 --result success"
        winner, loser = sorted(results_of([line], [line]), key=lambda it: it.status)
        assert (winner.status, loser.status) == (0, 1)
        assert "no downtime actions left" in loser.text
        assert gm.sheet("Mara")["actions_left"] == 0
        assert gm.head() == 4 + 2 * won
        gm("grant Mara --actions 1")


def test_a_key_given_by_four_at_once_is_entered_once(gm, home):
    results = results_of(*[["adjust Mara xp=+1 --key pay --json"]] * 4)
    assert [it.json["entry"] for it in results] == [4] * 4
    assert gm.stat("Mara", "xp") == 1


def test_one_of_four_starts_the_campaign(gm, vacant):
    jobs = [[["init", f"Table {n}", "--game", "r10", "-c", vacant.location]] for n in range(4)]
    statuses = [it.status for it in results_of(*jobs)]
    assert sorted(statuses) == [0, 2, 2, 2]
    assert f"Table {statuses.index(0)}" in gm("status").text
    assert gm.json("verify")["entries"] == 1


def test_backup_and_verify_work_while_others_write(gm, home, monkeypatch):
    gm.play(awards(80))
    Path("three.txt").write_text(awards(3))
    # So that a copy takes many reads, with room for writes between them.
    monkeypatch.setattr("ledger.store.base.PAGE", 7)
    copies = []
    with at_once(*[["run three.txt"] * 2000] * 2) as [writer, _]:
        while len({it["entries"] for it in copies}) < 3:
            assert writer.next().status == 0
            copies.append(gm.json("backup"))
            gm("verify")
    for copy in copies:
        scripts, torn = divmod(copy["entries"] - 83, 3)
        assert (scripts > 0, torn) == (True, 0)
        assert gm.stat("Mara", "xp", f"-c {copy['path']}") == copy["entries"] - 3
        gm(f"verify -c {copy['path']} --seal {copy['seal']}")
    gm(f"verify --seal {copies[-1]['seal']}")
    assert {str(it) for it in Path("backups").iterdir()} == {it["path"] for it in copies}


def test_a_write_is_unseen_until_it_ends_and_then_whole(gm, home):
    with Ledger.open(home.location) as ledger:
        with ledger.writing():
            ledger.decide("note", {"text": "One"})
            ledger.decide("note", {"text": "Two"})
            assert gm.head() == 3
        assert gm.head() == 5
        with pytest.raises(KeyboardInterrupt), ledger.writing():  # noqa: PT012
            ledger.decide("note", {"text": "Three"})
            raise KeyboardInterrupt
        gm("note Four")
        assert ledger.decide("note", {"text": "Five"}).entry.number == 7
    assert "Three" not in gm("log").text


@on_sqlite
def test_a_writer_gives_up_on_a_lock_that_is_never_freed(gm, home, monkeypatch):
    monkeypatch.setattr("ledger.store.sqlite_connection.LOCK_SECONDS", 0.05)
    with Ledger.open(home.location) as ledger, ledger.writing():
        assert "kept busy" in gm.attempt("note Hello").text
    assert gm.head() == 3
