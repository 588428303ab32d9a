import pytest

from tests.browser import DESKTOP, PHONE, chromium, running_server, serious_faults, signed_in
from tests.commands.web.test_drawn_pages import TOWN

expect = pytest.importorskip("playwright.sync_api").expect
PAGES = ("/sheet?who=Bree", "/calendar", "/faction?name=Guild")


def test_the_keyboard_leads_from_a_faction_to_a_chart_and_the_pages_pass_axe(gm):
    gm.play(TOWN)
    with running_server("crew.campaign") as (_, served), chromium() as browser:
        page = signed_in(browser, served["link"], PHONE)
        page.goto(f"{served['url']}/party")
        page.get_by_role("link", name="Guild", exact=True).press("Enter")
        expect(page.get_by_role("img", name="Standing with Guild over time")).to_be_visible()
        page.get_by_role("link", name="Bree +3").press("Enter")
        expect(page.get_by_role("img", name="Bree, standing with Guild over time")).to_be_visible()
        for size, scheme in ((PHONE, "light"), (DESKTOP, "dark")):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            for address in PAGES:
                page.goto(served["url"] + address)
                assert serious_faults(page) == [], (address, scheme)
        assert page.problems == []
