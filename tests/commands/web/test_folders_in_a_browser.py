"""The owner of a folder, and a campaign under its prefix, in a real browser."""

import json
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.browser import DESKTOP, PHONE, chromium, new_page, serious_faults, signed_in
from tests.commands.web.conftest import CREW
from tests.driver import PROGRAM

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")


@pytest.fixture
def printed(gm):
    gm.play(CREW)
    shutil.copy("crew.campaign", "quay.campaign")
    words = ["serve", ".", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen([*PROGRAM, *words], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.terminate()


def test_the_owner_enters_and_invites_and_the_player_stays_within(gm, printed):
    with chromium() as browser:
        owner = new_page(browser, DESKTOP)
        owner.goto(printed["link"])
        entrance = owner.get_by_role("button", name="Crew (crew)")
        entrance.wait_for()
        for size in (PHONE, DESKTOP):
            owner.set_viewport_size(size)
            assert serious_faults(owner) == []
        entrance.press("Enter")
        owner.wait_for_url(printed["campaigns"]["crew"] + "**")

        sam, fetched = signed_in(browser, gm.json("invite Sam -c crew.campaign")["link"]), []
        sam.on("request", lambda it: fetched.append(urlsplit(it.url).path))
        sam.get_by_role("link", name="Log", exact=True).click()
        sam.wait_for_url("**/c/crew/log")
        gm("note Driftwood -c crew.campaign")
        sam.get_by_text("Driftwood").first.wait_for()
        assert [it for it in fetched if not it.startswith("/c/crew/")] == []
        assert sam.goto(printed["campaigns"]["quay"]).status == 401
        assert sam.goto(printed["url"]).status == 401
        assert owner.problems + sam.problems == []
