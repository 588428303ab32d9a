"""What is particular to a server: shared tables, roles, options, and losing the connection."""

import re
import sys
from pathlib import Path

import pytest

from ledger.errors import StoreError
from ledger.ledger import Ledger
from ledger.store.snapshots import INTERVAL
from tests.driver import EXAMPLES, ROOT
from tests.ledger.store.homes import OPENING, awards, on_postgres
from tests.ledger.store.server import PASSWORD, Server
from tests.ledger.store.writers import at_once

IMPATIENT = "?options=-c%20lock_timeout%3D50ms"


def test_a_played_campaign_reads_the_same_on_a_server_as_in_a_file(gm, database):
    def tell(place):
        played = gm(["run", EXAMPLES / "r10.downtime", "-c", place]).text
        lines = ["undo", "redo", "void 26 --yes", "note Late --before 9 --yes", "rebuild", "verify"]
        lines += ["status", "sheet --public", "sheet --at session:1", "projects", "factions"]
        lines += ["threads", "why Mara wounds", "diff 5 20", "rules"]
        return played[played.index("#2") :], [gm(f"{it} -c {place}").text for it in lines]

    assert tell(database.location) == tell("file.db")


def test_the_other_commands_work_on_a_server_and_keep_its_password(gm, database, monkeypatch):
    gm(["run", EXAMPLES / "r10.downtime", "-c", database.location])
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", database.location)
    lines = ["log --all", "show 13", "replay --session 1", "audit", "seal", "backup", "do --help"]
    lines += ["rules set dice=stand-in", "odds heal Mara --facility 2 --medicine 2"]
    lines += [f"export {it}" for it in ("tables", "page.html", "book.xlsx", "all.jsonl")]
    said = [gm(line).text for line in lines]
    said.append(gm("shell", stdin="note 'From the prompt'\nlog --limit 1\n").text)
    assert "From the prompt" in gm("log").text
    assert PASSWORD not in " ".join(said)
    files = [it for it in Path().rglob("*") if it.is_file()]
    assert len(files) > 5
    assert [it for it in files if PASSWORD.encode() in it.read_bytes()] == []


@on_postgres
def test_campaigns_in_one_database_keep_apart(gm, home):
    other = f"{home.url}#second"
    gm(["run", "-", "-c", other], stdin=OPENING + awards(INTERVAL) + "note Paid --key pay")
    gm("adjust Mara xp=+7 --key pay")
    gm("rebuild")
    assert (gm.stat("Mara", "xp"), gm.stat("Mara", "xp", f"-c {other}")) == (7, INTERVAL)
    assert gm.json(f"verify -c {other}")["snapshots"] > 0
    assert "holds long-haul, second" in gm.fails(f"status -c {home.url}#third", 3)


@on_postgres
def test_the_lock_is_for_one_campaign_and_is_not_awaited_for_ever(gm, home):
    gm(f"init Second --game r10 -c {home.url}#second")
    with Ledger.open(home.location) as ledger, ledger.writing():
        ledger.decide("note", {"text": "Holding"})
        assert ledger.store.sql("SHOW lock_timeout") == [("1min",)]
        gm(f"note Free -c {home.url}{IMPATIENT}#second")
        gm(f"init Third --game r10 -c {home.url}{IMPATIENT}#third")
        assert "kept busy" in gm.fails(f"note Blocked -c {home.url}{IMPATIENT}#long-haul", 3)
    assert gm.head() == 4


def test_eight_campaigns_can_be_the_first_in_a_database_at_once(gm, database, monkeypatch):
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", database.location)
    strict = f"{database.url}?options=-c%20default_transaction_isolation%3Dserializable"
    with at_once(*[[f"init T{n} --game r10 -c {strict}#t{n}"] for n in range(8)]) as writers:
        assert [it.next().err for it in writers] == [""] * 8
    assert database.sql("SELECT count(*) FROM stored_events") == [(8,)]


def test_only_a_campaign_that_begins_makes_tables(gm, database):
    assert "holds no campaigns" in gm.fails(f"note Hello -c {database.location}", 3)
    gm(f"init Trial --game r10 --dry-run -c {database.location}")
    assert database.sql("SELECT 1 FROM pg_namespace WHERE nspname = 'downtime'") == []


@on_postgres
def test_no_campaign_is_added_to_tables_of_a_newer_format(gm, home):
    home.set_format(2)
    assert "format 2" in gm.fails(f"init Second --game r10 -c {home.url}#second", 3)


@on_postgres
def test_the_documented_role_can_append_and_cannot_rewrite(gm, home, monkeypatch):
    from psycopg.errors import InsufficientPrivilege

    page = (ROOT / "docs" / "postgresql.md").read_text("utf-8")
    grants, to_start, _ = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    home.sql(grants)
    login = {"user": "gm", "password": "choose-one"}
    url = home.server.url(home.database, **login)
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", f"{url}#long-haul")
    gm.play(awards(INTERVAL))
    assert home.snapshots() == [3 + INTERVAL]
    for line in ("amend 9 xp=+5 --yes", "void 10 --yes", "undo", "rebuild", "backup", "verify"):
        gm(line)
    assert gm.stat("Mara", "xp") == INTERVAL + 4

    before = home.history()
    for statement in (
        "UPDATE stored_events SET state = ''",
        "DELETE FROM stored_events",
        "INSERT INTO stored_events VALUES ('long-haul', 2, '', '')"
        " ON CONFLICT (originator_id, originator_version) DO UPDATE SET state = ''",
        "TRUNCATE stored_events",
        "DROP TABLE stored_events",
        "ALTER TABLE stored_events RENAME TO old",
        "DROP SCHEMA downtime CASCADE",
        "UPDATE campaigns SET format = 2",
        "DELETE FROM campaigns",
    ):
        with pytest.raises(InsufficientPrivilege):
            home.server.sql(home.database, statement, **login)
    assert home.history() == before

    start = f"init Second --game r10 -c {url}#second"
    assert "closed to this role (permission denied for table campaigns)" in gm.fails(start, 3)
    home.sql(to_start)
    gm(start)


@on_postgres
def test_a_role_without_the_caches_still_plays(gm, home, monkeypatch):
    home.sql("CREATE ROLE guest LOGIN PASSWORD 'visit'")
    guest = home.server.url(home.database, "guest", "visit")
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", f"{guest}#long-haul")
    assert "closed to this role" in gm.fails("status", 3)
    home.sql(
        "GRANT USAGE ON SCHEMA downtime TO guest;"
        " GRANT SELECT, INSERT ON campaigns, stored_events TO guest"
    )
    for _ in range(2):
        gm("run - --key once", stdin=awards(INTERVAL))
    assert (gm.stat("Mara", "xp"), home.snapshots()) == (INTERVAL, [])


@on_postgres
def test_the_urls_options_reach_the_server(gm, home):
    assert "SSL" in gm.fails(f"status -c {home.url}?sslmode=require#long-haul", 3)
    gm(["status", "-c", f"{home.url.replace('postgresql', 'postgres')}?sslmode=disable#Long Haul"])
    read_only = f"{home.url}?options=-c%20default_transaction_read_only%3Don#long-haul"
    gm(f"verify -c {read_only}")
    assert "read-only" in gm.fails(f"note Hello -c {read_only}", 3)


@on_postgres
def test_no_output_holds_the_password(gm, home, monkeypatch):
    server, name = home.server, home.database
    bare = home.url.replace(f":{PASSWORD}", "")
    monkeypatch.setenv("PGPASSFILE", "none")
    for place, status in {
        f"{home.url}#new": 0,
        f"{bare}?password={PASSWORD}#newer": 0,
        home.location: 2,
        f"{server.url('absent')}#x": 3,
        f"{server.url(name, password=PASSWORD + '%40')}#x": 3,
        f"{server.url(name, user='stranger')}#x": 3,
        f"{home.url.replace('owner:', 'owner;')}#x": 3,
        f"{home.url.replace('owner:', 'owner;')}?password=wrong#x": 3,
        f"{home.url}?sslmode=sometimes#x": 3,
    }.items():
        result = gm.attempt(["init", "New", "--game", "r10", "--json", "-c", place])
        assert result.status == status, result.text
        assert "127.0.0.1" in result.text
        assert "hunter" not in result.text


@on_postgres
def test_a_failure_to_connect_points_at_its_cause(gm, home, monkeypatch):
    server, name = home.server, home.database
    monkeypatch.setenv("PGPASSFILE", "none")
    for url, advice in {
        server.url("absent"): "database's name",
        server.url(name, password="wrong"): "the user and the password",
        home.url.replace(f":{PASSWORD}", ""): "the user and the password",
        f"{home.url}?sslmode=sometimes": "URL's options",
        f"{home.url}?connect_timeout=soon": "URL's options",
        f"{home.url}?sslmode=require": "sslmode and certificates",
        home.url.replace(f":{server.port}/", ":99999/"): "host and port",
    }.items():
        said = gm.fails(["status", "-c", f"{url}#long-haul"], 3)
        assert advice in said
        assert ("password" in said) == ("password" in advice)


@on_postgres
def test_a_full_disk_on_the_server_loses_nothing(gm, home):
    home.sql(
        "CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS"
        " 'BEGIN RAISE disk_full; END';"
        " CREATE TRIGGER fill BEFORE INSERT ON stored_snapshots EXECUTE FUNCTION fill();"
        " CREATE TRIGGER fill BEFORE INSERT ON stored_events FOR EACH ROW"
        f" WHEN (NEW.originator_version > {INTERVAL + 5}) EXECUTE FUNCTION fill()"
    )
    gm.play(awards(INTERVAL))
    assert "disk is full" in gm.fails("run -", 3, stdin=awards(5))
    assert gm.json("verify")["entries"] == 3 + INTERVAL


def test_a_server_that_goes_away_and_comes_back(gm, programs, monkeypatch):
    with Server(programs) as server:
        place = f"{server.url('postgres')}#long-haul"
        monkeypatch.setenv("DOWNTIME_CAMPAIGN", place)
        gm(["run", "-", "-c", place], stdin=OPENING)
        with Ledger.open(place) as ledger, Ledger.open(place) as reader:
            with pytest.raises(StoreError, match="was lost"), ledger.writing():  # noqa: PT012
                ledger.decide("note", {"text": "Never stored"}, {"key": "once"})
                server.stop()
            with pytest.raises(StoreError, match="Cannot connect"):
                reader.keyed("once")
            for line in ("status", "note Hello", "backup", f"init New --game r10 -c {place}2"):
                said = gm.fails(line, 3)
                assert f"Cannot connect to postgresql://127.0.0.1:{server.port}/postgres" in said
                assert PASSWORD not in said
            with pytest.raises(StoreError, match="Cannot connect"):
                reader.keyed("once")
            server.start()
            assert ledger.decide("note", {"text": "Stored"}, {"key": "once"}).entry.number == 4
        assert gm.json("verify")["entries"] == 4
        assert "Never stored" not in gm("log").text


@on_postgres
def test_a_write_does_not_go_on_over_a_new_connection(gm, home):
    with Ledger.open(home.location) as ledger:
        with pytest.raises(StoreError, match="was lost"), ledger.writing():  # noqa: PT012
            ledger.decide("note", {"text": "One"})
            [(process,)] = ledger.store.sql("SELECT pg_backend_pid()")
            home.sql("SELECT pg_terminate_backend(?)", process)
            while home.sql("SELECT 1 FROM pg_stat_activity WHERE pid = ?", process):
                pass
            with pytest.raises(StoreError):
                ledger.decide("note", {"text": "Two"})
            ledger.decide("note", {"text": "Three"})
        assert gm.head() == 3


def test_without_the_extra_the_way_to_get_it_is_given(gm, monkeypatch):
    monkeypatch.setattr("psycopg.connect", lambda *_, **__: pytest.fail("It tried to connect."))
    for module in ("postgres", "postgres_connection"):
        monkeypatch.delitem(sys.modules, f"ledger.store.{module}", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    said = gm.fails("status -c postgresql://127.0.0.1/club#long-haul", 3)
    assert "extra `postgres`" in said
    assert "pip install" in said
