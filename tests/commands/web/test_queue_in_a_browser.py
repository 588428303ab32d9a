from playwright.sync_api import expect

from tests.browser import chromium, running_server, serious_faults, signed_in
from tests.commands.web.conftest import CREW


def test_a_player_s_open_page_shows_what_the_gm_approves(gm):
    gm.play(CREW + "rules set dice=stand-in\nadjust Mara gold=+4\ntransfer Mara Odo gold=12")
    with running_server("crew.campaign") as (_, served), chromium() as browser:
        url = served["url"]
        kim = signed_in(browser, served["link"])
        sam = signed_in(browser, gm.json("invite Sam")["link"])

        def look(page):
            for scheme in ("dark", "light"):
                page.emulate_media(color_scheme=scheme)
                assert serious_faults(page) == [], (page.url, scheme)

        kim.goto(f"{url}/requests")
        sam.goto(f"{url}/query?entry=9")
        sam.get_by_label("What looks wrong?").fill("It was 2 gold")
        sam.get_by_role("button", name="Send to the GM").click()
        kim.get_by_label("Your answer").fill("Let me ch")

        sam.goto(f"{url}/form?command=do+heal&who=Mara&facility=2")
        sam.locator("main form button.primary").last.click()
        expect(kim.get_by_role("button", name="Approve and roll")).to_be_visible()
        expect(kim.get_by_label("Your answer")).to_have_value("Let me ch")
        sam.goto(f"{url}/requests")
        look(kim)

        kim.get_by_role("button", name="Approve and roll").click()
        expect(kim.get_by_text("Rolled by the ledger")).to_be_in_viewport()
        expect(sam.get_by_text("Rolled by the ledger")).to_be_visible()
        look(sam)

        for path in ("/correct?entry=8&how=void", "/correct?entry=9", "/reveal?entry=5"):
            kim.goto(url + path)
            look(kim)
        assert kim.problems + sam.problems == []
