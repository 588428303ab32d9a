"""A server that somebody else set up: a pooler, idle limits, an old encoding, hasty commits."""

import re
from contextlib import ExitStack, contextmanager

import pytest

from ledger.errors import StoreError
from ledger.ledger import Ledger
from ledger.store.snapshots import INTERVAL
from tests.driver import EXAMPLES
from tests.ledger.store.homes import OPENING, ServerHome, awards, on_postgres
from tests.ledger.store.server import Server, find_pooler
from tests.ledger.store.writers import at_once

SESSIONS = 3
SETTINGS = "SELECT current_setting('lock_timeout'), current_setting('synchronous_commit')"


@contextmanager
def every_session(url):
    import psycopg

    with ExitStack() as stack:
        held = [stack.enter_context(psycopg.connect(url)) for _ in range(SESSIONS)]
        assert len({it.execute("SELECT pg_backend_pid()").fetchone() for it in held}) == SESSIONS
        yield held


@pytest.fixture
def pooler(server, unavailable):
    if not find_pooler():
        unavailable("PgBouncer is not installed")
    return server.pooled


@pytest.fixture
def pooled(gm, server, pooler, monkeypatch):
    """A database behind a pooler, in which no two transactions in a row share a session."""
    name = server.new_database()
    server.sql(name, f"ALTER DATABASE {name} SET synchronous_commit = off")
    with pooler(name, f"default_pool_size = {SESSIONS}") as url:
        with every_session(url):
            monkeypatch.setenv("DOWNTIME_CAMPAIGN", f"{url}#long-haul")
        yield url


def test_a_campaign_behind_a_pooler_reads_as_in_a_file(gm, pooled):
    def tell(place):
        gm(["run", EXAMPLES / "r10.downtime", "-c", place])
        gm(["run", "-", "-c", place], stdin="note Again\n" * INTERVAL)
        assert gm.json(f"verify -c {place}")["snapshots"] > 0
        lines = ["undo", "redo", "void 26 --yes", "rebuild", "sheet", "why Mara wounds", "verify"]
        return [gm(f"{it} -c {place}").text for it in lines]

    assert tell(f"{pooled}#long-haul") == tell("file.db")


def test_settings_follow_each_write_and_are_left_in_no_session(gm, pooled):
    gm(["run", "-", "-c", f"{pooled}#long-haul"], stdin=OPENING)
    with Ledger.open(f"{pooled}#long-haul") as ledger:
        for _ in range(SESSIONS):
            assert ledger.store.sql("SHOW lock_timeout") == [("1min",)]
        for _ in range(SESSIONS):
            with ledger.writing():
                assert ledger.store.sql(SETTINGS) == [("1min", "on")]
    with every_session(pooled) as sessions:
        for session in sessions:
            assert session.execute(SETTINGS).fetchall() == [("0", "off")]
            for left in (
                "pg_prepared_statements",
                "pg_settings WHERE source = 'session' AND name ~ 'lock|commit|tcp'",
                "pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()",
            ):
                assert session.execute(f"SELECT * FROM {left}").fetchall() == []


def test_more_writers_than_sessions_lose_nothing(gm, pooled):
    gm(["run", "-", "-c", f"{pooled}#long-haul"], stdin=OPENING)
    with at_once(*[["adjust Mara xp=+1"] * 3] * (SESSIONS + 1)) as writers:
        assert {it.err for writer in writers for it in writer.rest()} == {""}
    assert gm.stat("Mara", "xp") == 3 * (SESSIONS + 1)


def test_options_that_a_pooler_refuses_are_named(gm, pooled):
    said = gm.fails(f"status -c {pooled}?options=-c%20geqo%3Doff#long-haul", 3)
    assert "ALTER ROLE" in said


def hang_up(home):
    """Ends every session of Downtime's, and waits until they have gone."""
    ours = "FROM pg_stat_activity WHERE application_name = 'downtime'"
    assert home.sql(f"SELECT pg_terminate_backend(pid) {ours}")
    while home.sql(f"SELECT 1 {ours}"):
        pass


@on_postgres
def test_a_connection_closed_while_idle_costs_the_shell_no_line(gm, home, monkeypatch):
    from ledger.store.postgres import PostgresStore

    locked = PostgresStore.locked

    @contextmanager
    def then_idle(store):
        with locked(store):
            yield
        hang_up(home)

    monkeypatch.setattr(PostgresStore, "locked", then_idle)
    lines = ["adjust Mara xp=+1", "adjust Mara xp=+2", "why Mara xp", "undo", "log", "note End"]
    result = gm("shell", stdin="\n".join(lines))
    assert not re.search("lost|connect", result.text)
    assert (gm.stat("Mara", "xp"), gm.head()) == (1, 7)


@on_postgres
def test_anything_may_come_first_after_a_connection_was_closed(gm, home):
    with Ledger.open(home.location) as ledger:
        hang_up(home)
        assert ledger.store.head()[0] == 3
        hang_up(home)
        assert ledger.history.snapshots.numbers() == []
        hang_up(home)
        assert ledger.decide("note", {"text": "Once"}).entry.number == 4
    assert gm.head() == 4


def test_a_poolers_idle_limit_costs_nothing(gm, database, pooler):
    import select

    gm(["run", "-", "-c", database.location], stdin=OPENING)
    with (
        pooler(database.database, "client_idle_timeout = 1") as url,
        Ledger.open(f"{url}#long-haul") as ledger,
    ):
        for use in (ledger.store.head, lambda: ledger.decide("note", {"text": "Once"})):
            assert select.select([ledger.store._server.connection], [], [], 60)[0]
            use()
        assert ledger.store.head()[0] == 4


@on_postgres
def test_a_commit_that_got_no_answer_is_not_repeated(gm, home):
    home.sql(
        "CREATE SEQUENCE tries; CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql AS"
        " $$BEGIN PERFORM nextval('tries'), pg_terminate_backend(pg_backend_pid()), pg_sleep(9);"
        " RETURN NULL; END$$; CREATE CONSTRAINT TRIGGER die AFTER INSERT ON stored_events"
        " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION die()"
    )
    assert "was lost" in gm.fails("note Hello", 3)
    assert home.sql("SELECT last_value, is_called FROM tries") == [(1, True)]


@on_postgres
def test_an_open_ledger_writes_to_tables_that_were_made_again(gm, home):
    gm("export all.jsonl")
    with Ledger.open(home.location) as ledger:
        home.sql("DROP SCHEMA downtime CASCADE")
        gm(f"restore all.jsonl -c {home.location}")
        assert ledger.decide("note", {"text": "After"}).entry.number == 4


@on_postgres
def test_a_reader_does_not_wait_for_ever_on_a_locked_table(gm, home):
    with Ledger.open(home.location) as holder, holder.writing():
        place = f"{home.url}?options=-c%20lock_timeout%3D50ms#long-haul"
        holder.store.sql("LOCK TABLE stored_events")
        with pytest.raises(StoreError, match="kept busy"), Ledger.open(place) as reader:
            reader.store.head()


def test_an_entry_survives_a_crash_where_commits_do_not_wait_for_the_disk(gm, programs):
    with Server(programs) as server:
        place = f"{server.url('postgres')}#long-haul"
        gm(["run", "-", "-c", place], stdin=OPENING)
        server.stop()
        server.start("-c synchronous_commit=off -c wal_writer_delay=10s")
        gm(f"note Acknowledged -c {place}")
        server.stop()
        server.start()
        assert "Acknowledged" in gm(f"log -c {place}").text


@on_postgres
def test_a_stricter_kind_of_commit_is_kept(home):
    place = f"{home.url}?options=-c%20synchronous_commit%3Dremote_apply#long-haul"
    with Ledger.open(place) as ledger, ledger.writing():
        assert ledger.store.sql("SHOW synchronous_commit") == [("remote_apply",)]


def encoded_as(server, encoding):
    return ServerHome(server, server.new_database(f"ENCODING {encoding} TEMPLATE template0"))


@pytest.mark.parametrize("encoding", ["LATIN1", "WIN1251", "SQL_ASCII"])
def test_a_database_in_any_encoding_has_snapshots_and_an_index(gm, server, monkeypatch, encoding):
    home = encoded_as(server, encoding)
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", home.location)
    stats = {"þol": 1, "удача": 2, "気力": 3}
    changes = "".join(f"adjust Mara {name}=+{by} --why 'Gift {by}'\n" for name, by in stats.items())
    gm(["run", "-", "-c", home.location], stdin=OPENING.replace("r10", "blank") + changes)
    gm.play(awards(INTERVAL))
    for _ in range(2):
        assert gm.json("verify")["snapshots"] > 0
        with Ledger.open(home.location) as ledger:
            assert ledger.history.index.position() >= INTERVAL
        for name, by in stats.items():
            assert re.findall(r"Gift (\d)", gm(f"why Mara {name}").text) == [str(by)]
        gm("rebuild")
    if encoding == "LATIN1":
        # What the encoding can spell is stored as it always was.
        assert home.sql("SELECT entry FROM downtime.entry_index WHERE tag ~ '^c.*/þol$'") == [(4,)]


def test_a_campaigns_name_that_the_database_cannot_spell_is_refused(gm, server):
    url = encoded_as(server, "LATIN1").url
    assert 'LATIN1, which cannot spell "поход"' in gm.fails(f"init A --game r10 -c {url}#поход", 2)
    gm(f"init A --game r10 -c {url}#þol")
    assert "holds þol" in gm.fails(f"status -c {url}#поход", 3)
