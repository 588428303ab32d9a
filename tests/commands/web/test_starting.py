"""The page that starts a campaign in a served folder."""

import re
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from commands.web.folder import Folder
from tests.commands.web.conftest import CREW, URL, Browser

NEW = {"name": "Alder Ford", "gm": "Robin", "game": "blades", "freedom": "ask"}


@pytest.fixture
def start(gm):
    """Posts one of the page's forms as the owner."""
    Path("served").mkdir()
    folder = Folder(Path("served"), URL)
    with TestClient(folder, base_url=URL) as client:
        owner = Browser(client)
        owner.join(folder.key.invitation)
        token = re.search(r'name="token" value="(\w+)"', owner.get("/").text)[1]

        def post(path, fields, **options):
            return owner.post(path, data={"token": token, **fields}, **options)

        post.owner = owner
        yield post


def files():
    return sorted(it.name for it in Path("served").iterdir())


@pytest.mark.parametrize(("freedom", "waits"), [("ask", 2), ("routine", 1), ("trust", 0)])
def test_the_choice_says_what_waits_for_the_gm(gm, start, monkeypatch, freedom, waits):
    assert "Getting started" in start("/start", NEW | {"freedom": freedom}).text
    monkeypatch.setenv("DOWNTIME_CAMPAIGN", "served/alder-ford.campaign")
    assert {it["by"] for it in gm.json("log")} == {"Robin"}
    gm("character add Bree --player Sam")
    sam = {"authorization": f"Bearer {gm.json('invite Sam --token')['token']}"}
    for asked in (
        {"command": "note", "fields": {"text": "Rain", "who": "Bree"}},
        {"command": "adjust", "fields": {"who": "Bree", "stats": {"coin": "+1"}}},
    ):
        assert start.owner.post("/c/alder-ford/api/entries", json=asked, headers=sam).is_success
    assert gm.json("status")["requests"] == waits


@pytest.mark.parametrize("field", list(NEW))
def test_a_refused_form_is_kept_and_makes_nothing(start, field):
    refused = start("/start", NEW | {field: " "})
    assert (refused.status_code, files()) == (422, [])
    assert ('value="Robin"' in refused.text) == (field != "gm")


def test_a_backup_becomes_a_campaign_beside_one_of_its_name(gm, start):
    gm.play(CREW)
    gm("export crew.jsonl")
    start("/start", NEW | {"name": "Crew"})
    sent = {"file": ("crew.jsonl", Path("crew.jsonl").read_bytes())}
    assert "Mara" in start("/start/restore", {"gm": "Robin"}, files=sent).text
    assert sorted(gm.json(f"verify -c served/{it}")["entries"] for it in files()) == [1, 6]
    refused = start("/start/restore", {"gm": "Robin"}, files={"file": ("a.csv", b"a,b")})
    assert (refused.status_code, len(files())) == (422, 2)


def test_the_demo_is_a_campaign_under_way(gm, start):
    table = start("/start/demo", {"game": "nkog"})
    assert (table.status_code, "Getting started" in table.text) == (200, False)
    [file] = files()
    assert gm.json(f"verify -c served/{file}")["entries"] > 10


def test_a_double_tap_starts_one(start):
    for key, count in (("a", 1), ("a", 1), ("b", 2)):
        assert (start("/start", NEW | {"key": key}).status_code, len(files())) == (200, count)


def test_only_the_owner_starts_one(start):
    stranger = Browser(start.owner.client)
    for path in ("/start", "/start/restore", "/start/demo"):
        assert stranger.post(path, data=NEW).status_code == 401
        assert start(path, NEW | {"token": "stale"}).status_code == 403
    assert files() == []
