import shutil

from tests.browser import chromium, new_page, running_server, serious_faults
from tests.commands.web.conftest import CREW


def test_from_a_link_to_being_removed(gm, unavailable):
    if not shutil.which("chromium"):
        unavailable("Chromium is not installed")
    gm.play(CREW)
    with running_server("crew.campaign") as (_, served), chromium() as browser:
        link, page, asked = gm.json("invite Sam")["link"], new_page(browser), []
        page.on("request", lambda it: asked.append(it.url.partition("#")[0]))
        page.goto(link)
        page.get_by_text("You are invited as Sam").wait_for()
        assert serious_faults(page) == []
        page.get_by_role("button", name="Join").dblclick(delay=15)
        page.get_by_text("What Mara can do").wait_for()
        assert page.url == f"{served['url']}/"

        page.go_back()
        page.goto(link)
        page.wait_for_url(f"{served['url']}/")
        assert not [it for it in asked if link.partition("#")[2] in it]

        page.get_by_text("What Mara can do").wait_for()
        gm("members remove Sam")
        page.get_by_role("heading", name="Sign in first").wait_for()
        page.goto(link)
        page.get_by_text("has been used").wait_for()
        assert page.problems == []
