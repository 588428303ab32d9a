"""Getting the good entries out of whatever is left."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.ledger.store.homes import awards, on_postgres, on_sqlite

PAGE = 4096


@pytest.fixture
def seals(gm, home):
    """Entries 4 to 9 are notes, of which the later ones run over several pages."""
    for number in range(4, 10):
        gm(["note", f"Note {number}.", "--why", "word " * (number - 4) * 390])
    return {at: f"seal-{at}-{bytes(state)[9:41].decode()}" for at, _, state in home.history()}


def salvaged(gm, seals, line="salvage new.db"):
    """Checks that the source is left alone, and that the new campaign is the start of it."""
    before = {path: path.read_bytes() for path in Path().iterdir()}
    found = gm.json(line)
    assert {path: path.read_bytes() for path in before} == before
    assert len(os.listdir()) == len(before) + 1
    assert gm.json(f"verify -c {found['path']}")["seal"] == seals[found["entries"]]
    return found


def rest(found):
    return [(it["entry"], it["damaged"]) for it in found["rest"]]


def test_a_changed_entry_ends_the_good_ones(gm, home, seals):
    home.put(7, home.row(7)[1].replace(b"Note 7", b"Note 6"))
    for line in ("sheet", "note Hello", "verify", "backup copy.db"):
        assert "downtime salvage" in gm.attempt(line).err
    found = salvaged(gm, seals)
    assert (found["entries"], rest(found)) == (6, [(7, True), (8, False), (9, False)])
    said = gm("salvage other.db").text
    assert "Entry 7 cannot be read" in said
    assert "Note 9." in said
    assert gm.json("note Onward -c new.db")["entry"] == 7


def test_a_gap_ends_them(gm, home, seals):
    home.sql("DELETE FROM stored_events WHERE originator_version = 8")
    if hasattr(home, "path"):
        home.sql("VACUUM")
    found = salvaged(gm, seals)
    assert (found["entries"], rest(found)) == (7, [(9, False)])
    assert found["cause"] == "Entry 8 is missing."


def test_an_entry_that_does_not_fit_ends_them(gm, home, seals):
    gm("adjust Mara xp=+7")
    gm("character add Pia")
    gm("adjust Pia xp=+2 --secret")
    home.forge(10, lambda it: it["outcome"]["events"][0].update(who="c99"), rechain=True)
    assert "downtime salvage" in gm.fails("sheet", 3)
    found = salvaged(gm, seals)
    assert (found["entries"], found["cause"]) == (9, "Entry 10 does not fit the entries before it.")
    last = found["rest"][-1]
    assert "Pia" in last["summary"]
    assert "+2" in last["summary"]
    assert last["secret"]


def test_an_entry_of_another_history_ends_them(gm, home, seals):
    home.forge(8, lambda it: it.update(previous="0" * 64), rechain=True)
    assert salvaged(gm, seals)["entries"] == 7


def test_a_correction_that_does_not_add_up_ends_them(gm, home, seals):
    def pad(fields):
        fields["correction"]["net"][0][-1] = 40

    gm.play(awards(2) + "undo")
    seals[11] = "seal-11-" + home.row(11)[1][9:41].decode()
    gm("void 10 --yes")
    seals[12] = "seal-12-" + home.row(12)[1][9:41].decode()
    gm("note Later")
    home.forge(13, pad, rechain=True)
    assert salvaged(gm, seals)["entries"] == 12


@on_sqlite
@pytest.mark.parametrize("damage", [slice(0, 16), slice(16, 18), slice(60, 72), slice(0, PAGE)])
def test_a_damaged_header_costs_no_entry(gm, home, seals, damage):
    data = bytearray(home.path.read_bytes())
    data[damage] = b"\x10" * (damage.stop - damage.start)
    home.path.write_bytes(data)
    assert "downtime salvage" in gm.fails("sheet", 3)
    assert salvaged(gm, seals)["entries"] == 9


@on_sqlite
@pytest.mark.parametrize("how", ["overwritten", "cut"])
def test_a_lost_page_costs_only_the_entries_from_there_on(gm, home, seals, how):
    gm.play(awards(30))
    seals = {at: f"seal-{at}-{state[9:41].decode()}" for at, _, state in home.history()}
    whole, counts = home.path.read_bytes(), set()
    # The first page to hold entries can keep none of them from a cut.
    for start in range(whole.index(b"Note 4.") // PAGE * PAGE + PAGE, len(whole), PAGE):
        tail = bytes(PAGE) + whole[start + PAGE :] if how == "overwritten" else b""
        home.path.write_bytes(whole[:start] + tail)
        found = salvaged(gm, seals)
        assert found["entries"] == 39 or found["cause"] or found["end_unknown"]
        # An award is short enough to lie in one piece, so a search shows whether it is left.
        left = whole[:start] + tail
        reported = {*range(found["entries"] + 1), *(it["entry"] for it in found["rest"])}
        assert {it for it in range(10, 40) if f'"number":{it},'.encode() in left} <= reported
        counts.add(found["entries"])
        os.remove("new.db")
    assert len(counts) > 3


@on_sqlite
def test_an_unfinished_write_is_not_salvaged(gm, home, seals):
    shutil.copy(home.path, "ahead")
    gm("run - -c ahead", stdin=awards(40))
    with closing(sqlite3.connect(home.path, isolation_level=None)) as writer:
        writer.executescript(
            "ATTACH 'ahead' AS ahead; PRAGMA cache_size = 1; BEGIN; INSERT INTO stored_events"
            " SELECT * FROM ahead.stored_events WHERE originator_version > 9"
        )
        for ending in ("", "-journal"):
            shutil.copy(f"{home.path}{ending}", f"crashed{ending}")
    assert b'"number":10,' in Path("crashed").read_bytes()
    assert salvaged(gm, seals, "salvage crashed")["entries"] == 9


@on_sqlite
@pytest.mark.parametrize(
    ("damage", "entries", "left"),
    [
        (lambda lines: lines[:6], 6, []),
        (lambda lines: [*lines[:6], lines[6][:-30]], 6, [(7, True)]),
        (lambda lines: [*lines[:7], lines[8]], 7, [(9, False)]),
        (lambda lines: [b"\0" * 20 + lines[0][20:], *lines[1:]], 9, []),
        (lambda lines: [b"\xef\xbb\xbf", *(it.replace(b"\n", b"\r\n") for it in lines)], 9, []),
    ],
    ids=["cut at a line", "cut within one", "a line gone", "its seal gone", "saved on Windows"],
)
def test_an_archive_gives_up_its_good_entries(gm, seals, damage, entries, left):
    gm("export out.jsonl")
    archive = Path("out.jsonl")
    archive.write_bytes(b"".join(damage(archive.read_bytes().splitlines(keepends=True))))
    if entries < 9:
        assert "downtime salvage" in gm.fails("restore out.jsonl -c new.db", 2)
    found = salvaged(gm, seals, "salvage out.jsonl")
    assert (found["entries"], rest(found), bool(found["cause"])) == (entries, left, entries < 9)


@on_sqlite
@pytest.mark.parametrize(
    ("words", "made"),
    [
        ("", "long-haul-salvaged.campaign"),
        (".", "long-haul-salvaged.campaign"),
        ("new.db", "new.db"),
        ("new.db -c long-haul.campaign", "new.db"),
        ("--to new.db", "new.db"),
        ("long-haul.campaign", "long-haul-salvaged.campaign"),
        ("long-haul.campaign -c long-haul.campaign", "long-haul-salvaged.campaign"),
        ("long-haul.campaign -c new.db", "new.db"),
        ("long-haul.campaign --to new.db", "new.db"),
    ],
)
def test_the_path_is_the_source_if_it_exists_and_else_the_new_campaign(gm, seals, words, made):
    found = salvaged(gm, seals, f"salvage {words}")
    assert (Path(found["path"]).name, found["entries"], found["cause"]) == (made, 9, None)


@on_sqlite
def test_nothing_is_overwritten_or_guessed(gm, home):
    Path("precious").write_text("Notes")
    Path("empty").touch()
    for words in (f"precious -c {home.path}", "--to precious", f"--to {home.path}"):
        assert "already exists" in gm.fails(f"salvage {words}", 2)
    for name in ("precious", "empty"):
        assert "No entry can be read" in gm.fails(f"salvage {name}", 2)
    assert "Cannot read missing" in gm.fails("salvage missing --to new.db", 2)
    assert Path("precious").read_text() == "Notes"


@on_postgres
def test_the_new_campaign_may_be_on_a_server(gm, home, seals):
    home.put(5, b"")
    assert gm.json(f"salvage {home.url}#rescued")["entries"] == 4
    gm(f"verify --seal {seals[4]} -c {home.url}#rescued")


def test_without_the_first_entry_the_rest_is_still_shown(gm, home, seals):
    home.put(1, b"")
    if hasattr(home, "path"):
        home.sql("VACUUM")
    said = gm.fails("salvage new.db", 1)
    assert "none was made" in said
    assert "Note 9." in said
    assert not Path("new.db").exists()
