import shutil

from tests.browser import chromium, new_page, running_server, serious_faults, signed_in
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
        # Opening the link while its page is on its way here would only cancel that.
        page.wait_for_url(f"{served['url']}/")
        page.goto(link)
        page.wait_for_url(f"{served['url']}/")
        assert not [it for it in asked if link.partition("#")[2] in it]

        page.get_by_text("What Mara can do").wait_for()
        gm("members remove Sam")
        page.get_by_role("heading", name="Sign in first").wait_for()
        page.goto(link)
        page.get_by_text("has been used").wait_for()
        assert page.problems == []


def test_opening_a_link_again_while_it_is_leaving_still_leads_home(gm, unavailable):
    if not shutil.which("chromium"):
        unavailable("Chromium is not installed")
    gm.play(CREW)
    with running_server("crew.campaign") as (_, served), chromium() as browser:
        link, home = gm.json("invite Sam")["link"], f"{served['url']}/"
        page = signed_in(browser, link)
        # The first try to get home is never answered, as on a slow line.
        page.route(home, lambda _: None, times=1)
        with page.expect_request(home):
            page.goto(link, wait_until="commit")
        page.goto(link, wait_until="commit")
        page.get_by_text("What Mara can do").wait_for()
