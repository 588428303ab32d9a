import os
from importlib.util import find_spec

import pytest

from tests.ledger.store.homes import OPENING, FileHome, ServerHome
from tests.ledger.store.server import Server, find_programs


@pytest.fixture(scope="session")
def driver(unavailable):
    if not find_spec("psycopg"):
        unavailable("the extra `postgres` is not installed")


@pytest.fixture(scope="session")
def programs(driver, unavailable):
    if not (folder := find_programs()):
        unavailable("PostgreSQL is not installed")
    with pytest.MonkeyPatch.context() as patch:
        # These could send a test to somebody's real server.
        for name in [it for it in os.environ if it.startswith("PG")]:
            patch.delenv(name)
        yield folder


@pytest.fixture(scope="session")
def server(programs):
    with Server(programs) as started:
        yield started


@pytest.fixture(scope="session")
def shared_database(server):
    name = server.new_database()
    server.sql(name, f"ALTER DATABASE {name} SET search_path = downtime")
    return name


@pytest.fixture
def database(server, shared_database):
    """A database that Downtime has never seen. Emptying one is quicker than making one."""
    server.sql(shared_database, "DROP SCHEMA IF EXISTS downtime CASCADE")
    return ServerHome(server, shared_database)


@pytest.fixture(params=["sqlite", "postgres"])
def vacant(request, gm, monkeypatch):
    """Where the GM's campaign will be, on each back end in turn."""
    home = FileHome() if request.param == "sqlite" else request.getfixturevalue("database")
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", home.location)
    return home


@pytest.fixture
def home(gm, vacant):
    """The same, holding the three entries of OPENING."""
    gm(["run", "-", "-c", vacant.location], stdin=OPENING)
    return vacant
