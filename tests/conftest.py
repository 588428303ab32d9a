import os
import random
import shutil
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from tests.browser import chromium
from tests.driver import GM, ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def gm(tmp_path, monkeypatch):
    """A GM in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DOWNTIME_CAMPAIGN", raising=False)
    monkeypatch.setenv("DOWNTIME_USER", "GM")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    driver, spare = GM(), random.Random(0)

    def loaded_die(sides):
        return driver.faces.pop(0) if driver.faces else spare.randint(1, sides)

    monkeypatch.setattr("ledger.ledger.roll_die", loaded_die)
    return driver


@pytest.fixture(scope="session")
def unavailable():
    """For a test that needs a program which is not installed. CI installs them all."""

    def give_up(reason):
        (pytest.fail if os.environ.get("DOWNTIME_TEST_ALL") else pytest.skip)(reason)

    return give_up


@pytest.fixture(scope="module")
def browser(unavailable):
    if not (shutil.which("chromium") and find_spec("playwright")):
        unavailable("Chromium or Playwright is not installed")
    with chromium() as started:
        yield started
