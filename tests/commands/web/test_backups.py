"""Exports, backups and going back to one, on the site."""

import asyncio
import re
from datetime import date
from pathlib import Path

import pytest

from commands.service import Actor, Service, backups
from commands.web import backing_up, limits
from commands.web.site import Site
from tests.commands.web.conftest import URL
from tests.commands.web.test_roles import text_of

FOLDER = Path("backups/crew")
SPEND = {"command": "adjust", "fields": {"who": "Mara", "stats": {"gold": "-1"}}}


def kept():
    return sorted(it.name for it in FOLDER.iterdir())


def restore(browser, kind):
    [name] = [it for it in kept() if it.startswith(kind)]
    return browser.submit("/backups/restore", {"backup": name})


def daily(*days):
    with Service.open("crew.campaign", Actor("Alex")) as service:
        for day in days:
            backups.back_up_daily(service, date(2026, 1, day))


@pytest.mark.parametrize(("form", "ending"), [("page", ".html"), ("csv", ".zip")])
def test_an_export_has_secrets_only_if_a_gm_asks(site, form, ending):
    alex = site.browser("Alex", gm=True)
    usual, whole = (alex.get(f"/export?form={form}&gm={it}") for it in ("false", "true"))
    assert ("Refit" in text_of(usual), "Zzmutiny" in text_of(usual)) == (True, False)
    assert "Zzmutiny" in text_of(whole)
    assert usual.headers["content-disposition"] == f'attachment; filename="crew{ending}"'
    assert f"crew-with-secrets{ending}" in whole.headers["content-disposition"]


def test_going_back_keeps_what_it_replaces_and_everyone_signed_in(gm, site):
    alex, sam = site.browser("Alex", gm=True), site.browser("Sam")
    assert "Backed up" in alex.submit("/backups").text
    gm("note Afterwards")
    sam.post("/api/requests", json=SPEND)
    assert "the 1 entry made since" in alex.get(f"/backups/restore?backup={kept()[0]}").text
    assert "Restored." in restore(alex, "saved").text
    assert "Afterwards" not in sam.get("/log").text
    assert (gm.json("verify")["entries"], sam.get("/api/requests").json()) == (6, [])
    restore(alex, "replaced")
    assert "Afterwards" in sam.get("/log").text
    assert (gm.json("verify")["entries"], len(sam.get("/api/requests").json())) == (7, 1)


def test_a_download_is_uploaded_and_changes_nothing_until_it_is_restored(gm, site):
    alex = site.browser("Alex", gm=True)
    archive = alex.get("/export?form=archive").content
    gm("note Afterwards")
    asked = alex.submit("/backups/upload", files={"file": ("crew.jsonl", archive)})
    assert ("Go back to this backup?" in asked.text, gm.json("verify")["entries"]) == (True, 7)
    restore(alex, "uploaded")
    assert gm.json("verify")["entries"] == 6


def test_another_campaigns_file_is_named_as_such(gm, site):
    alex = site.browser("Alex", gm=True)
    gm("init Other --game blades -c other.campaign")
    sent = {"file": ("other.campaign", Path("other.campaign").read_bytes())}
    assert "another campaign" in alex.submit("/backups/upload", files=sent).text


def test_a_bad_upload_is_refused_in_plain_words(site):
    alex, whole = site.browser("Alex", gm=True), Path("crew.campaign").read_bytes()
    for content in (b"", b"name,gold", whole[:5000], whole.replace(b"Refit", b"Rafit")):
        refused = alex.submit("/backups/upload", files={"file": ("a", content)})
        assert (refused.status_code, "Nothing was changed" in refused.text) == (422, True)
    assert kept() == []
    length = {"content-length": str(limits.UPLOAD_BODY_BYTES + 1)}
    refused = alex.post("/backups/upload", headers=length)
    assert (refused.status_code, "50 MB" in refused.text) == (413, True)


def test_only_a_listed_backup_is_restored(site):
    asked = {"backup": "../../crew.campaign"}
    assert site.browser("Alex", gm=True).submit("/backups/restore", asked).status_code == 404


def test_only_old_daily_backups_of_this_history_are_deleted(gm, site):
    daily(1)
    gm(f"backup {FOLDER}/saved-20250101-120000.campaign")
    gm(f"backup {FOLDER}/mine.campaign")
    (FOLDER / ".daily-20260101.campaign.77.part").touch()
    gm("note Lost")
    daily(2)
    restore(site.browser("Alex", gm=True), "saved")
    daily(*range(3, 12))
    days = [int(it[12:14]) for it in kept() if it.startswith("daily")]
    assert days == [2, 5, 6, 7, 8, 9, 10, 11]
    assert len(kept()) == len(days) + 3


def test_a_served_file_is_backed_up_and_a_failure_is_shown(gm, site):
    served, alex = site.client.app.state.site, site.browser("Alex", gm=True)
    backing_up.failures[served] = ""
    Path("backups").write_text("In the way")
    asyncio.run(backing_up._back_up(served, FOLDER))
    assert "backup failed" in alex.get("/").text
    assert "cannot be made" in alex.get("/backups").text
    Path("backups").unlink()
    asyncio.run(backing_up._back_up(served, FOLDER))
    assert "backup failed" not in alex.get("/").text
    assert gm.json(f"verify -c {FOLDER / kept()[0]}")["entries"] == 6


def test_daily_backups_can_be_off(site):
    asyncio.run(backing_up.back_up_daily(Site("crew.campaign", URL)))
    assert not FOLDER.exists()
    assert "turned off" in site.browser("Alex", gm=True).get("/backups").text


def test_the_manifest_needs_no_sign_in_and_names_no_campaign(site):
    manifest = site.stranger().get("/manifest.webmanifest")
    assert not re.search("crew", manifest.text, re.IGNORECASE)
    for icon in manifest.json()["icons"]:
        width = int.from_bytes(site.stranger().get(icon["src"]).content[16:20])
        assert icon["sizes"] == f"{width}x{width}"
