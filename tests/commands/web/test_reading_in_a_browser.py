import pytest

from tests.browser import DESKTOP, PHONE, chromium, running_server, serious_faults, signed_in
from tests.commands.web.conftest import CREW

expect = pytest.importorskip("playwright.sync_api").expect
PAGES = ("/", "/party", "/log", "/why?who=Mara&stat=gold", "/entry?number=7")


def test_two_people_follow_the_command_line_and_keep_what_they_type(gm):
    gm.play(CREW)
    with running_server("crew.campaign") as (_, served), chromium() as browser:
        ann = signed_in(browser, served["link"], DESKTOP)
        sam = signed_in(browser, gm.json("invite Sam")["link"], PHONE, dark=True)
        ann.goto(f"{served['url']}/log")
        ann.get_by_label("Words to find").fill("half a thou")

        gm("adjust Mara gold=+5 --why Wages")
        expect(ann.get_by_text("Wages")).to_be_visible()
        expect(ann.get_by_label("Words to find")).to_have_value("half a thou")
        sam.get_by_role("link", name="Gold 15").click()
        expect(sam.get_by_text("makes 15")).to_be_visible()
        gm("amend 7 gold=+6 --why Bonus --yes")
        expect(sam.get_by_text("makes 16")).to_be_visible()

        # Each role's own page is seen all four ways, and each shared one in two that differ.
        ways = [(ann, DESKTOP, "light", PAGES), (sam, PHONE, "dark", PAGES)]
        ways += [(ann, PHONE, "dark", ["/"]), (sam, DESKTOP, "light", ["/"])]
        ways += [(ann, DESKTOP, "dark", ["/"]), (sam, PHONE, "light", ["/"])]
        ways += [(ann, PHONE, "light", ["/"]), (sam, DESKTOP, "dark", ["/"])]
        for page, size, scheme, addresses in ways:
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            for address in addresses:
                page.goto(served["url"] + address)
                assert serious_faults(page) == [], (address, size, scheme)
        assert ann.problems + sam.problems == []
