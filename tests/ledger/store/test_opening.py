"""Finding and opening a campaign: what is not one, odd paths, and a hostile environment."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from ledger.ledger import Ledger
from ledger.store.sqlite_connection import uri_of
from tests.driver import PROGRAM
from tests.ledger.store.homes import OPENING, awards, on_sqlite


def folder_contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def another_programs_database(path, journal="delete"):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            f"PRAGMA journal_mode = {journal}; CREATE TABLE stored_events (song);"
            " INSERT INTO stored_events VALUES ('Shanty')"
        )


NOT_CAMPAIGNS = {
    "missing": (lambda path: None, "does not exist"),
    "folder": (Path.mkdir, "is a folder"),
    "text": (lambda path: path.write_text("Mara,3\n" * 99), "is not a Downtime campaign"),
    "empty": (Path.touch, "is not a Downtime campaign"),
    "foreign": (another_programs_database, "is not a Downtime campaign"),
    "foreign-wal": (lambda it: another_programs_database(it, "wal"), "is not a Downtime campaign"),
}


@pytest.mark.parametrize("kind", NOT_CAMPAIGNS)
def test_what_is_no_campaign_gets_one_error_and_is_left_alone(gm, kind):
    make, cause = NOT_CAMPAIGNS[kind]
    make(Path("odd.campaign"))
    before = folder_contents()
    for command in ("status", "note Hello", "do heal Mara", "undo", "verify", "rebuild", "backup"):
        said = gm.fails(f"-c odd.campaign {command}", 3)
        assert said.startswith(f"odd.campaign {cause}")
        assert said.count("Hint:") == 1
    assert folder_contents() == before


@pytest.mark.parametrize("kind", [it for it in NOT_CAMPAIGNS if it != "missing"])
def test_init_overwrites_nothing(gm, kind):
    NOT_CAMPAIGNS[kind][0](Path("odd.campaign"))
    before = folder_contents()
    assert "already exists" in gm.fails("init Odd --game r10", 2)
    assert folder_contents() == before


def test_init_leaves_a_campaign_alone(gm, home):
    before = home.history()
    assert "already exists" in gm.fails(["init", "Again", "--game", "r10", "-c", home.location], 2)
    assert home.history() == before


def test_a_failed_or_rehearsed_start_leaves_no_campaign(gm, vacant):
    gm(["init", "Trial", "--game", "r10", "--dry-run", "-c", vacant.location])
    gm.fails(["run", "-", "-c", vacant.location], 2, stdin=OPENING + "adjust Nobody xp=+1")
    assert "does not exist" in gm.fails("status", 3)
    assert folder_contents() == {}


def test_a_newer_format_is_neither_read_nor_written(gm, home):
    home.set_format(2)
    before = home.history()
    for command in ("status", "note Hello", "rebuild"):
        said = gm.fails(command, 3)
        assert "has format 2" in said
        assert "Upgrade" in said
    assert home.history() == before


@pytest.mark.parametrize(
    "name",
    [
        "what?mode=ro.campaign",
        "no#1.campaign",
        "100%41.campaign",
        "Inés & 龍's.campaign",
        ":memory:",
        "file:x.campaign",
        "postgres.campaign",
        "sam@home.campaign",
        "./19:30@club.campaign",
        "caf\udce9.campaign",
        "n" * 235 + ".campaign",
    ],
    ids=lambda name: ascii(name[:24]),
)
def test_a_path_means_that_very_file(gm, name):
    gm(["init", "Odd", "--game", "r10", "-c", name])
    gm(["character", "add", "Mara", "-c", name])
    assert gm(["sheet", "Mara", "--json", "-c", name]).json["name"] == "Mara"
    assert os.listdir() == [name.removeprefix("./")]


@on_sqlite
def test_a_path_may_start_with_two_slashes(gm, home):
    assert gm(["status", "--json", "-c", f"/{home.path}"]).json["entry"] == 3


@pytest.mark.parametrize("path", ["nowhere/new.campaign", "n" * 300, "loop/x"], ids=len)
def test_a_path_that_cannot_be_made_is_named(gm, path):
    os.symlink("loop", "loop")
    assert f"Cannot write {path}" in gm.fails(["init", "Odd", "--game", "r10", "-c", path], 2)
    assert path in gm.fails(["status", "-c", path], 3)
    assert os.listdir() == ["loop"]


@on_sqlite
def test_a_journal_left_by_an_earlier_file_is_not_played_over_a_new_one(gm, home):
    with closing(sqlite3.connect(home.path, isolation_level=None)) as crashed:
        crashed.executescript("PRAGMA synchronous = off; BEGIN; DELETE FROM stored_events")
        journal = Path(f"{home.path}-journal").read_bytes()
    Path("new.campaign-journal").write_bytes(journal)
    gm("init New --game r10")
    assert gm.json("verify -c new.campaign")["entries"] == 1


def test_the_librarys_environment_variables_are_ignored(gm, vacant):
    hostile = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "SQLITE_DBNAME": "elsewhere.db",
        "POSTGRES_DBNAME": "elsewhere",
        "POSTGRES_SCHEMA": "elsewhere",
        "CREATE_TABLE": "perhaps",
        "IS_SNAPSHOTTING_ENABLED": "n",
        "ORIGINATOR_ID_TYPE": "uuid",
        "COMPRESSOR_TOPIC": "zlib",
        "CIPHER_KEY": "c2VjcmV0",
        "AGGREGATE_CACHE_MAXSIZE": "many",
    }
    for name in ("TZINFO", "MAPPER", "TRANSCODER", "CIPHER", "APPLICATION_RECORDER"):
        hostile[f"{name}_TOPIC"] = "no.such:Thing"
    prefixes = ("", "SQLITESTORE_", "STORED_")
    env = {prefix + name: value for name, value in hostile.items() for prefix in prefixes}
    done = subprocess.run(
        [*PROGRAM, "run", "-", "-c", vacant.location],
        input=OPENING.encode(),
        env={**os.environ, **env},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b'"name":"Mara"' in vacant.row(2)[1]
    assert gm.json("verify")["entries"] == 3
    assert set(os.listdir()) <= {"long-haul.campaign"}


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\share\our game.campaign", "file:////nas/share/our%20game.campaign?mode=rw"),
        (r"C:\Users\Sam\no#1.campaign", "file:///C:/Users/Sam/no%231.campaign?mode=rw"),
    ],
)
def test_sqlite_is_given_a_windows_path_with_no_host(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri


def test_a_folder_and_a_file_with_latin_1_names_work(gm, monkeypatch):
    name = os.fsdecode(b"caf\xe9")
    os.mkdir(name)
    monkeypatch.chdir(name)
    gm(["run", "-", "-c", f"{name}.campaign"], stdin=OPENING)
    lines = b"note Hello\nbackup\nbackup --json\nexport out.jsonl\nverify\nsalvage\n"
    done = subprocess.run([*PROGRAM, "shell"], input=lines, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert gm(["verify", "--json", "-c", f"{name}-salvaged.campaign"]).json["entries"] == 4
    assert len(os.listdir("backups")) == 2


@on_sqlite
def test_a_file_that_another_tool_put_in_wal_mode_works(gm, home):
    with closing(sqlite3.connect(home.path, isolation_level=None)) as tool:
        tool.executescript("PRAGMA journal_mode = wal; SELECT * FROM stored_events")
        # While the tool has it open, new pages are in the WAL alone.
        gm.play(awards(120))
        assert gm.json("backup copy.db")["entries"] == 123
        assert gm.json("salvage new.db")["entries"] == 123
    with Ledger.open(home.path) as ledger:
        ledger.decide("note", {"text": "Hello"})
        assert list(Path().glob("*.campaign?*")) == []
    assert gm.json("verify")["entries"] == 124
